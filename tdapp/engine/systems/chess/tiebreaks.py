"""FIDE's tie-breaks (Handbook C.07), each with the terms that it is made of."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from tdapp.engine.stage.snapshot import Entrant
from tdapp.engine.stage.standings import UNDEFINED
from tdapp.engine.systems.chess.cards import Kind, Outing, Scale
from tdapp.engine.systems.chess.criteria import BY_RATING
from tdapp.engine.systems.chess.direct import direct_places
from tdapp.engine.words import decimal, points

_ZERO, _HALF = Fraction(0), Fraction(1, 2)
# The rating difference that a score of 50, 51 ... 100 per cent stands for (B.02, 8.1.1).
_DIFFERENCE = (
    *(0, 7, 14, 21, 29, 36, 43, 50, 57, 65, 72, 80, 87, 95, 102, 110, 117, 125, 133, 141),
    *(149, 158, 166, 175, 184, 193, 202, 211, 220, 230, 240, 251, 262, 273, 284, 296, 309, 322, 336, 351),
    *(366, 383, 401, 422, 444, 470, 501, 538, 589, 677, 800),
)
_NO_GAME = {Kind.PAIRING_BYE: "pairing bye", Kind.ABSENT: "absent"}


@dataclass(frozen=True)
class Rules:
    scale: Scale
    rounds: int
    """How many the standings are after."""
    is_swiss: bool
    capped: bool = True
    """The 2026 edition limits what an unplayed round is worth."""
    unrated_as: int = 0
    """With 0, one unrated player drops the rating tie-breaks for all."""


@dataclass(slots=True)
class _Term:
    round: int
    outing: Outing
    value: Fraction
    opposition: Fraction = _ZERO
    """The score of the opponent, or of the dummy that stands for one."""
    is_cut: bool = False


class TieBreaks:
    def __init__(
        self,
        cards: Mapping[int, Sequence[Outing]],
        scores: Mapping[int, Fraction],
        entrants: Mapping[int, Entrant],
        rules: Rules,
    ) -> None:
        self._cards, self._scores, self._entrants, self._rules = cards, scores, entrants, rules
        self._direct: dict[tuple[int, ...], dict[int, Fraction]] = {}

    def value(self, code: str, player: int) -> Fraction:
        if code == "TPN":
            return Fraction(spot.number if (spot := self._entrants[player].spot) else len(self._cards))
        if code.startswith("FB"):
            return self._with_last_round_drawn.value(f"BH{code[2:]}", player)
        values = [term.value for term in self._terms(code, player) if not term.is_cut]
        if not code.startswith((*BY_RATING, "AOB")):
            return sum(values, _ZERO)
        if not values:
            return UNDEFINED
        mean = sum(values, _ZERO) / len(values)
        if code == "AOB":
            return mean
        return Fraction(_half_up(mean) + (self._performance(player)[1] if code == "TPR" else 0))

    def terms(self, code: str, player: int) -> tuple[tuple[str, str], ...]:
        """What each part is, and what it adds."""
        if code.startswith("FB"):
            return self._with_last_round_drawn.terms(f"BH{code[2:]}", player)
        terms = self._terms(code, player) if code != "TPN" else []
        if code.startswith(BY_RATING) and self._ratings is None:
            return (("Dropped, since not all players have a rating", ""),)
        lines = []
        for term in terms:
            text, value = self._about(term.round, term.outing), points(term.value)
            if code[:2] in ("BH", "SB") and self._is_dummy(term.outing):
                text += f", as a dummy on {points(term.opposition)}"
            elif code[:2] in ("BH", "SB") and term.opposition != self._scores[term.outing.opponent or player]:
                text += ", whose last missed rounds count as draws"
            if code[:2] == "SB":
                value = f"{points(term.opposition)} × {points(term.outing.points)} = {value}"
            lines.append((f"{text} (cut)", f"({value})") if term.is_cut else (text, value))
        if code == "TPR" and terms:
            percent, difference = self._performance(player)
            lines = [("Average rating of the opponents", decimal(self.value("ARO", player)))]
            lines.append((f"For a score of {percent}%", f"{difference:+}"))
        return tuple(lines)

    def direct(self, tied: Sequence[int]) -> dict[int, Fraction]:
        def games(player: int) -> Iterator[tuple[int, Fraction]]:
            return ((o.opponent, o.points) for o in self._cards[player] if o.opponent and self._counts_as_game(o))

        if (key := tuple(tied)) not in self._direct:
            self._direct[key] = direct_places(tied, games, self._rules.scale.win)
        return self._direct[key]

    def direct_terms(self, player: int, tied: Sequence[int]) -> tuple[tuple[str, str], ...]:
        games = [(n, o) for n, o in enumerate(self._cards[player], 1) if o.opponent in tied and self._counts_as_game(o)]
        lines = [(self._about(number, outing), points(outing.points)) for number, outing in games]
        if unmet := len(tied) - 1 - len({outing.opponent for _, outing in games}):
            lines.append((f"No game with {unmet} of the {len(tied)} who are tied", ""))
        return tuple(lines)

    def _terms(self, code: str, player: int) -> list[_Term]:
        name, _, modifier = code.partition("/")
        rounds, win = list(enumerate(self._cards[player], 1)), self._rules.scale.win
        if name in ("BH", "SB"):
            return self._opposition(player, modifier, weighted=name == "SB")
        if name == "PTS":
            return [_Term(number, outing, outing.points) for number, outing in rounds]
        if name == "PS":
            running = zip(rounds[: self._rules.rounds], accumulate(outing.points for _, outing in rounds), strict=False)
            return [_Term(n, outing, score, is_cut=n == 1 and bool(modifier)) for (n, outing), score in running]
        if name == "KS":
            limit = win * self._most_games / 2 + Fraction(int(modifier[1:] or 0), 2)
            return [_Term(n, o, o.points) for n, o in rounds if o.opponent and self._scores[o.opponent] >= limit]
        played = [(n, o, o.opponent) for n, o in rounds if o.opponent and o.kind is Kind.PLAYED]
        if name in ("AOB", "APRO"):
            theirs = (_Term(n, o, self.value("BH" if name == "AOB" else "TPR", opponent)) for n, o, opponent in played)
            return [term for term in theirs if term.value != UNDEFINED]
        if name in ("ARO", "TPR"):
            ratings = self._ratings
            terms = [_Term(number, outing, ratings[opponent]) for number, outing, opponent in played if ratings]
            if modifier and terms:
                min(terms, key=lambda term: term.value).is_cut = True
            return terms
        counts: dict[str, Callable[[Outing], bool]] = {
            "WIN": lambda outing: outing.points == win and outing.share > 0,
            "REP": lambda outing: not outing.is_voluntary,
            "WON": lambda outing: self._is_own_game(outing) and outing.share == 1,
            "BPG": lambda outing: self._is_own_game(outing) and not outing.white,
            "BWG": lambda outing: self._is_own_game(outing) and not outing.white and outing.share == 1,
        }
        return [_Term(number, outing, Fraction(1)) for number, outing in rounds if counts[name](outing)]

    def _opposition(self, player: int, modifier: str, *, weighted: bool) -> list[_Term]:
        rules, terms = self._rules, []
        for number, outing in enumerate(self._cards[player], 1):
            if self._is_dummy(outing):
                # 16.4: the dummy has the player's own score, since 2026 within a limit.
                cap = self._adjusted[outing.opponent] if outing.opponent else rules.scale.draw * rules.rounds
                score = min(self._scores[player], cap) if rules.capped else self._scores[player]
            elif outing.opponent:
                score = self._adjusted[outing.opponent]
            else:
                continue
            terms.append(_Term(number, outing, score * outing.points if weighted else score, score))
        cuts = int(modifier[1:] or 0)
        for _ in range(min(cuts, len(terms))):
            left = [term for term in terms if not term.is_cut]
            lowest = min(left, key=lambda term: (term.opposition, term.value))
            # 16.5: a voluntary unplayed round goes first, unless it brought less than the least significant game.
            chosen = [term for term in left if rules.is_swiss and term.outing.is_voluntary]
            voluntary = min(chosen, key=lambda term: (term.value, term.opposition), default=lowest)
            (lowest if lowest.value > voluntary.value else voluntary).is_cut = True
        if modifier.startswith("M"):
            for term in sorted((term for term in terms if not term.is_cut), key=lambda term: -term.value)[:cuts]:
                term.is_cut = True
        return terms

    @cached_property
    def _with_last_round_drawn(self) -> "TieBreaks":
        cards, scores, draw = dict(self._cards), dict(self._scores), self._rules.scale.draw
        for player, card in self._cards.items():
            if card and card[-1].opponent:
                cards[player] = [*card[:-1], replace(card[-1], kind=Kind.PLAYED, share=_HALF, points=draw)]
                scores[player] += draw - card[-1].points
        return TieBreaks(cards, scores, self._entrants, self._rules)

    @cached_property
    def _adjusted(self) -> Mapping[int, Fraction]:
        """What each player is worth to opponents (16.3): rounds missed at the end count as draws."""
        adjusted = dict(self._scores)
        for player, card in self._cards.items() if self._rules.is_swiss else ():
            for outing in reversed(card):
                if not outing.is_voluntary:
                    break
                if outing.opponent is None:
                    adjusted[player] += self._rules.scale.draw - outing.points
        return adjusted

    @cached_property
    def _ratings(self) -> Mapping[int, Fraction] | None:
        playing = (player for player, card in self._cards.items() if any(outing.is_game for outing in card))
        ratings = {player: self._entrants[player].rating or Fraction(self._rules.unrated_as) for player in playing}
        return ratings if all(ratings.values()) else None

    @cached_property
    def _most_games(self) -> int:
        return max(sum(outing.opponent is not None for outing in card) for card in self._cards.values())

    def _performance(self, player: int) -> tuple[int, int]:
        """The percentage scored over the board, and the rating difference that it stands for."""
        shares = [outing.share for outing in self._cards[player] if outing.kind is Kind.PLAYED]
        percent = _half_up(100 * sum(shares, _ZERO) / len(shares))
        return percent, _DIFFERENCE[percent - 50] if percent >= 50 else -_DIFFERENCE[50 - percent]

    def _is_dummy(self, outing: Outing) -> bool:
        return self._rules.is_swiss and not outing.is_game

    def _counts_as_game(self, outing: Outing) -> bool:
        return outing.kind is Kind.PLAYED or (outing.kind is Kind.FORFEIT and not self._rules.is_swiss)

    def _is_own_game(self, outing: Outing) -> bool:
        """15.2: even in a round robin, a game that the player forfeited was not played."""
        return self._counts_as_game(outing) and not outing.is_voluntary

    def _about(self, number: int, outing: Outing) -> str:
        when = f"R{number} " if number <= self._rules.rounds else ""
        if outing.opponent is None:
            asked = f"{'full' if outing.share == 1 else 'half'}-point bye"
            return when + (_NO_GAME.get(outing.kind, asked) if self._rules.is_swiss else "no game")
        verb = "beat" if outing.share == 1 else "drew with" if outing.share else "lost to"
        verb = "is playing" if outing.kind is Kind.PENDING else verb
        how = " by forfeit" if outing.kind is Kind.FORFEIT else ""
        return f"{when}{verb} {self._entrants[outing.opponent].label}{how}"


def _half_up(value: Fraction) -> int:
    return math.floor(value + _HALF)
