"""Prize bands as a director reads and types them: in ranks where the game has them, and otherwise in ratings."""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, pairwise

from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import aga_strength, read_rank
from tdapp.engine.words import decimal, letter_of, read_number

_MOST_BARS = 40


@dataclass(frozen=True)
class Bar:
    """One column of a histogram of the field."""

    weakest: Fraction
    """The break that would end a band with this bar."""
    label: str
    players: int


def band_letter(band: int) -> str:
    """Bands go by letters, since "2nd in band 3" is easily misheard."""
    return letter_of(band)


def read_band(text: str, bands: int) -> int:
    letters = [band_letter(band) for band in range(bands)]
    if text.strip().upper() not in letters:
        known = f"The bands are A to {letters[-1]}." if bands > 1 else "No bands have been set."
        raise Refusal(f'There is no band "{text}". {known}')
    return letters.index(text.strip().upper())


class Scale(ABC):
    unit: str
    example: str

    def read_breaks(self, text: str) -> list[Fraction]:
        """The strongest first, from a list in any order."""
        joined = re.sub(r"(?<=\d)\s+(?=[^\W\d])", "", text)
        # A comma between digits is a decimal comma only before one or two last digits: 2000,1600 is two breaks.
        words = re.split(r"[;\s]+|,(?!\d{1,2}(?![\w.]))|(?<!\d),", joined)
        return sorted({self._read(word) for word in words if word}, reverse=True)

    def write_breaks(self, breaks: Sequence[Fraction]) -> str:
        return " ".join(map(self.text, breaks))

    def ranges(self, breaks: Sequence[Fraction]) -> list[str]:
        """Whom each band takes."""
        if not breaks:
            return ["everyone"]
        spans = (self._between(above, weakest) for above, weakest in pairwise(breaks))
        return [self._from(breaks[0]), *spans, self._below(breaks[-1])]

    @abstractmethod
    def text(self, value: Fraction) -> str: ...

    @abstractmethod
    def histogram(self, strengths: Sequence[Fraction], breaks: Sequence[Fraction]) -> list[Bar]:
        """The strongest first, without gaps, and wide enough to show every break."""

    @abstractmethod
    def position(self, weakest: Fraction, bars: Sequence[Bar]) -> float:
        """How many bars of its histogram lie before a break."""

    @abstractmethod
    def _read(self, word: str) -> Fraction: ...

    @abstractmethod
    def _from(self, weakest: Fraction) -> str: ...

    @abstractmethod
    def _between(self, above: Fraction, weakest: Fraction) -> str: ...

    @abstractmethod
    def _below(self, above: Fraction) -> str: ...


class PlainScale(Scale):
    unit = "rating"
    example = "2000 1600"

    def text(self, value: Fraction) -> str:
        return decimal(value)

    def histogram(self, strengths: Sequence[Fraction], breaks: Sequence[Fraction]) -> list[Bar]:
        values = [*strengths, *breaks]
        if not values:
            return []
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if (max(values) - min(values)) / step < _MOST_BARS)
        players = Counter(strength // step for strength in strengths)
        lowest = min([*players, *(weakest // step - 1 for weakest in breaks)])
        return [Bar(Fraction(n * step), str(n * step), players[n]) for n in range(max(values) // step, lowest - 1, -1)]

    def position(self, weakest: Fraction, bars: Sequence[Bar]) -> float:
        return float(1 + (bars[0].weakest - weakest) / (bars[0].weakest - bars[1].weakest))

    def _read(self, word: str) -> Fraction:
        number = read_number(word)
        if number is None or number < 0:
            raise Refusal(f'"{word}" is not a rating. Write the breaks like {self.example}.')
        return number

    def _from(self, weakest: Fraction) -> str:
        return f"{self.text(weakest)} and above"

    def _between(self, above: Fraction, weakest: Fraction) -> str:
        return f"{self.text(weakest)} to under {self.text(above)}"

    def _below(self, above: Fraction) -> str:
        return f"under {self.text(above)}"


class RankScale(Scale):
    """The AGA's scale, on which a whole number is a rank and there is nothing between 1k and 1d."""

    unit = "rank"
    example = "1d 5k 10k"

    def text(self, value: Fraction) -> str:
        return decimal(value) if value.denominator > 1 else f"{abs(value)}{'d' if value > 0 else 'k'}"

    def histogram(self, strengths: Sequence[Fraction], breaks: Sequence[Fraction]) -> list[Bar]:
        players = Counter(int(strength) for strength in strengths)
        ranks = [*players, *(int(end) for weakest in breaks for end in (weakest, _next_weaker(weakest)))]
        shown = range(max(ranks), min(ranks) - 1, -1) if ranks else ()
        return [Bar(Fraction(rank), self.text(Fraction(rank)), players[rank]) for rank in shown if rank]

    def position(self, weakest: Fraction, bars: Sequence[Bar]) -> float:
        return sum(bar.weakest > int(weakest) for bar in bars) + float(math.ceil(weakest) - weakest or 1)

    def _read(self, word: str) -> Fraction:
        number = read_number(word)
        if number is None:
            return Fraction(int(aga_strength(read_rank(word), None) or 0))
        if not (1 <= number < 10 or -100 < number <= -1):
            raise Refusal(f'"{word}" is neither a rank nor an AGA rating. Write the breaks like {self.example}.')
        return number

    def _from(self, weakest: Fraction) -> str:
        return f"{self.text(weakest)} and stronger"

    def _between(self, above: Fraction, weakest: Fraction) -> str:
        if above.denominator > 1:
            return f"below {self.text(above)} to {self.text(weakest)}"
        return " to ".join(dict.fromkeys(map(self.text, (_next_weaker(above), weakest))))

    def _below(self, above: Fraction) -> str:
        return f"below {self.text(above)}" if above.denominator > 1 else f"{self.text(_next_weaker(above))} and weaker"


def scale_of(has_ranks: bool) -> Scale:
    return RankScale() if has_ranks else PlainScale()


def _next_weaker(rank: Fraction) -> Fraction:
    return Fraction(int(rank) - 1 or -1)
