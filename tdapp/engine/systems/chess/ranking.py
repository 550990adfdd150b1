"""The standings of a chess Swiss."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial

from tdapp.engine.lots import tie_lots
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.standings import (
    UNDEFINED,
    PlaceStory,
    Standing,
    Standings,
    Sum,
    give_places,
    split_tier,
    verdicts,
)
from tdapp.engine.systems.chess.cards import cards, total
from tdapp.engine.systems.chess.criteria import SWISS, choose, merit
from tdapp.engine.systems.chess.numbers import Stage, in_order, seed_key
from tdapp.engine.systems.chess.settings import Edition
from tdapp.engine.systems.chess.tiebreaks import Rules, TieBreaks


def scores(snapshot: Stage, after_round: int) -> dict[int, Fraction]:
    return {player: total(card) for player, card in cards(snapshot, snapshot.settings.scale, after_round).items()}


class SwissRanking:
    def __init__(self, snapshot: Stage, after_round: int) -> None:
        settings = snapshot.settings
        self._snapshot, self._after = snapshot, after_round
        self._criteria = choose(SWISS, settings.tie_breaks)
        played = cards(snapshot, settings.scale, after_round)
        self._scores = {player: total(card) for player, card in played.items()}
        self._edition = settings.tiebreak_rules.on(snapshot.first_day)
        rules = Rules(settings.scale, after_round, True, self._edition is Edition.OF_2026, settings.unrated_rating)
        self._sums = TieBreaks(played, self._scores, snapshot.by_id, rules)
        self._values: dict[tuple[str, int], Fraction] = {}
        self._tied: dict[tuple[str, int], Sequence[int]] = {}
        self._listed = [entrant.id for entrant in in_order(snapshot)]
        self._places = self._rank() if after_round else self._starting_order()

    def value(self, code: str, player: int) -> Fraction:
        if (code, player) not in self._values:
            self._values[code, player] = self._work_out(code, player)
        return self._values[code, player]

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = choose(SWISS, by) if by else self._criteria
        rows = (
            Standing(place, player, {c.code: self.value(c.code, player) for c in criteria}, how)
            for place, player, how in self._places
        )
        return Standings(self._after, criteria, tuple(rows))

    def story(self, entrant: int) -> PlaceStory:
        place = next(place for place, player, _ in self._places if player == entrant)
        if not self._after:
            return PlaceStory(place, ("Before the first result, this is the starting order.",), ())
        told = verdicts(entrant, self._places, self._criteria, self.value, lambda who: self._snapshot.by_id[who].label)
        return PlaceStory(
            place,
            (*told, f"Tie-breaks follow FIDE's rules of {self._edition.value}."),
            tuple(Sum(c, self.value(c.code, entrant), self._terms(c.code, entrant)) for c in self._criteria),
        )

    def _starting_order(self) -> list[tuple[int, int, str]]:
        snapshot = self._snapshot
        expected = [e for e in snapshot.entrants if not e.spot and e.attendance is Attendance.EXPECTED]
        self._listed += (e.id for e in sorted(expected, key=lambda e: seed_key(e, snapshot.profile)))
        return give_places([[player] for player in self._listed])

    def _rank(self) -> list[tuple[int, int, str]]:
        tiers = [self._listed]
        for code in (criterion.code for criterion in self._criteria):
            key = partial(self._merit, code)
            for tier in tiers if code.startswith("DE") else ():
                self._meet(code, tier)
            tiers = [part for tier in tiers for part in (split_tier(tier, key) if len(tier) > 1 else [tier])]
        return give_places(tiers, self._snapshot.play_offs_after(self._after))

    def _meet(self, code: str, tied: Sequence[int]) -> None:
        for player, place in self._sums.direct(tied).items():
            self._values[code, player], self._tied[code, player] = place, tied

    def _merit(self, code: str, player: int) -> Fraction:
        return merit(code, self.value(code, player))

    def _work_out(self, code: str, player: int) -> Fraction:
        if code.startswith("DE"):
            # Where it is no criterion, it is shown among those on the same score.
            self._meet(code, [other for other in self._listed if self._scores[other] == self._scores[player]])
            return self._values[code, player]
        if code == "Rating":
            return self._snapshot.by_id[player].rating or UNDEFINED
        if code == "LOT":
            return Fraction(self._lots[player])
        return self._scores[player] if code == "PTS" else self._sums.value(code, player)

    @cached_property
    def _lots(self) -> dict[int, int]:
        return tie_lots(self._snapshot.settings.seed, self._listed)

    def _terms(self, code: str, player: int) -> tuple[tuple[str, str], ...]:
        if code.startswith("DE"):
            return self._sums.direct_terms(player, self._tied[code, player])
        return () if code in ("Rating", "LOT") else self._sums.terms(code, player)
