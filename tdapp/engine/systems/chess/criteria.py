"""FIDE's tie-breaks by the codes of TRF26, and a setting that orders them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.settings import Choice, Option, Several
from tdapp.engine.stage.standings import UNDEFINED, Criterion, chosen_criteria
from tdapp.engine.words import decimal, listing, ordinal, points

_FROM_TRF = {"RTNG": "Rating", "RND": "LOT"}
BY_RATING = ("ARO", "TPR", "APRO")


def _rating(value: Fraction) -> str:
    return "–" if value == UNDEFINED else decimal(value)


def _mean(value: Fraction) -> str:
    return "–" if value == UNDEFINED else f"{float(value):.2f}"


def _place(value: Fraction) -> str:
    return ordinal(int(value)) if value else "–"


def _by_code(*criteria: Criterion) -> dict[str, Criterion]:
    return {criterion.code: criterion for criterion in criteria}


def _headed(code: str, meaning: str) -> Criterion:
    return Criterion(code, code.replace("/", "-"), meaning, _rating if code.startswith(BY_RATING) else points)


DIRECT = Criterion("DE", "DE", "direct encounter, the place by the games among those still tied", _place)
EVERYWHERE = _by_code(
    _headed("SB", "Sonneborn-Berger, each opponent's score times the points won against them"),
    _headed("SB/C1", "Sonneborn-Berger without the least significant game"),
    _headed("WIN", "rounds that brought a win's points, played or not"),
    _headed("WON", "games won over the board"),
    _headed("BPG", "games played with Black"),
    _headed("BWG", "games won with Black"),
    _headed("PS", "progressive score, the sum of the scores after each round"),
    _headed("PS/C1", "progressive score without round 1"),
    _headed("ARO", "average rating of the opponents played"),
    _headed("ARO/C1", "average rating of the opponents without the lowest"),
    _headed("TPR", "tournament performance rating"),
    _headed("APRO", "average performance rating of the opponents played"),
    _headed("TPN", "the pairing number, the lowest first"),
)
BUCHHOLZ = _by_code(
    _headed("BH", "Buchholz, the sum of the opponents' scores"),
    _headed("BH/C1", "Buchholz without the least significant opponent"),
    _headed("BH/C2", "Buchholz without the two least significant opponents"),
    _headed("BH/M1", "median Buchholz, without the least and the most significant opponent"),
    _headed("BH/M2", "Buchholz without the two least and the two most significant opponents"),
    _headed("FB", "Fore Buchholz, as if every game of the last round were drawn"),
    _headed("FB/C1", "Fore Buchholz without the least significant opponent"),
    _headed("REP", "rounds that the player chose to play"),
    Criterion("AOB", "AOB", "average Buchholz of the opponents played", _mean),
)
KOYA = _by_code(
    _headed("KS", "Koya, the points won against those with at least half the greatest possible score"),
    *(
        Criterion(
            f"KS/L{step:+}",
            f"KS{step:+}",
            f"Koya with its limit {points(Fraction(abs(step), 2))} {'higher' if step > 0 else 'lower'}",
        )
        for step in (1, 2, -1, -2)
    ),
)
SWISS = {
    **_by_code(Criterion("PTS", "Points", "the score"), DIRECT),
    **BUCHHOLZ,
    **EVERYWHERE,
    **_by_code(
        Criterion("Rating", "Rating", "the player's own rating", _rating),
        Criterion("LOT", "Lot", "a lot, the highest first"),
    ),
}


def usual_spelling(code: str) -> str:
    """The Handbook writes BH-C1, and TRF BH/C1."""
    code = re.sub(r"-(?=[CML][-+]?\d)", "/", code.strip().upper())
    return _FROM_TRF.get(code, code)


def merit(code: str, value: Fraction) -> Fraction:
    """Higher for the better value. A place in the direct encounter and a pairing number are better when low."""
    return -value if code.startswith(("DE", "TPN")) else value


def trf_spelling(code: str) -> str:
    return next((theirs for theirs, own in _FROM_TRF.items() if own == code), code)


def choose(known: Mapping[str, Criterion], codes: Sequence[str]) -> tuple[Criterion, ...]:
    """Each direct encounter after the first has a code of its own, since it gives another order."""
    codes = [usual_spelling(code) for code in codes]
    for family, only in ((BUCHHOLZ, "a Swiss"), (KOYA, "a round robin")):
        if misplaced := [code for code in codes if code in family and code not in known]:
            raise Refusal(f"FIDE allows {listing(misplaced)} only in {only}. There are: {', '.join(known)}.")
    chosen: list[Criterion] = []
    for index, code in enumerate(codes):
        [criterion], times = chosen_criteria(known, [code]), codes[: index + 1].count(code)
        if times == 1:
            chosen.append(criterion)
        elif code == "DE":
            chosen.append(replace(criterion, code=f"DE/{times}", heading=f"{criterion.heading} {times}"))
    return tuple(chosen)


@dataclass(frozen=True)
class Order(Several):
    """Criteria in either spelling, of which the direct encounter may come more than once."""

    @classmethod
    def of(cls, criteria: Mapping[str, Criterion]) -> "Order":
        return cls(Choice(tuple(Option(c.code, c.code, f"{c.code}: {c.meaning}") for c in criteria.values())))

    def read(self, text: str) -> tuple[str, ...]:
        codes = [self.choice.read(usual_spelling(part)) for part in re.split(r"[,;\s]+", text) if part]
        return tuple(code for index, code in enumerate(codes) if code == "DE" or code not in codes[:index])
