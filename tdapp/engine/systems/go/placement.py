"""The standings of a Swiss or McMahon stage, and why each player stands where they do."""

from collections.abc import Sequence
from fractions import Fraction

from tdapp.engine.stage.history import Status, Turn
from tdapp.engine.stage.snapshot import Attendance, Snapshot
from tdapp.engine.stage.standings import (
    PlaceStory,
    Standing,
    Standings,
    Sum,
    chosen_criteria,
    give_places,
    on_scale,
    split_tier,
    verdicts,
)
from tdapp.engine.systems.go.confrontation import confrontation, simple_confrontation, who_beats
from tdapp.engine.systems.go.criteria import CRITERIA
from tdapp.engine.systems.go.scores import POINT, ScoreSheet
from tdapp.engine.systems.go.settings import GoSettings
from tdapp.engine.words import fold, points

_DIRECT = ("DC", "SDC")
_NO_GAME = {Status.BYE: "bye", Status.ABSENT: "absent", Status.UNASSIGNED: "no game"}


class Placement:
    """The order after one round."""

    def __init__(self, snapshot: Snapshot[GoSettings], after_round: int) -> None:
        self.snapshot = snapshot
        self.sheet = ScoreSheet(snapshot, after_round)
        self.codes = snapshot.settings.placement
        self._known = on_scale(CRITERIA, snapshot.settings.rating_scale)
        self._direct: dict[int, int] = {}
        self._unconfronted: set[int] = set()
        tiers = [self._listed()]
        for index, code in enumerate(self.codes):
            if code in _DIRECT:
                for tier in tiers:
                    self._confront(tier, code, self.codes[index + 1 :])
            tiers = [part for tier in tiers for part in self._split(tier, code)]
        self.places = give_places(tiers, snapshot.play_offs_after(after_round))

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = chosen_criteria(self._known, by or self.codes)
        rows = (
            Standing(place, entrant, {c.code: self._value(c.code, entrant) for c in criteria}, settled_by)
            for place, entrant, settled_by in self.places
        )
        return Standings(self.sheet.after_round, criteria, tuple(rows))

    def story(self, entrant: int) -> PlaceStory:
        criteria = chosen_criteria(self._known, self.codes)
        # Where no tied player beat another, DC only echoes the criteria after it.
        telling = [c for c in criteria if c.code != "DC" or entrant not in self._unconfronted]
        return PlaceStory(
            next(place for place, who, _ in self.places if who == entrant),
            verdicts(entrant, self.places, telling, self._value, self._name),
            tuple(Sum(c, self._value(c.code, entrant), self._terms(c.code, entrant)) for c in criteria),
        )

    def _listed(self) -> list[int]:
        snapshot = self.snapshot
        everyone = snapshot.settings.list_no_shows or not snapshot.published
        came = frozenset[int]().union(*(round_.placed for round_ in snapshot.rounds))
        listed = [e for e in snapshot.entrants if everyone or e.attendance is not Attendance.EXPECTED or e.id in came]
        return [e.id for e in sorted(listed, key=lambda e: (fold(e.family_name), fold(e.given_name)))]

    def _confront(self, tier: list[int], code: str, later: Sequence[str]) -> None:
        beats = who_beats(tier, self.sheet.turns)
        if not any(beats.values()):
            self._unconfronted.update(tier)
        if code == "SDC":
            self._direct |= simple_confrontation(beats)
        else:
            self._direct |= confrontation(beats, lambda who: [self.sheet.merit(c, who) for c in later])

    def _split(self, tier: list[int], code: str) -> list[list[int]]:
        def merit(entrant: int) -> Fraction | int:
            return self._direct[entrant] if code in _DIRECT else self.sheet.merit(code, entrant)

        return split_tier(tier, merit)

    def _value(self, code: str, entrant: int) -> Fraction:
        if code in _DIRECT and code in self.codes:
            return Fraction(self._direct[entrant])
        return self.sheet.value(code, entrant)

    def _name(self, entrant: int) -> str:
        return self.snapshot.by_id[entrant].label

    def _terms(self, code: str, entrant: int) -> tuple[tuple[str, str], ...]:
        turns = self.sheet.turns[entrant]
        if code in _DIRECT:
            earlier = self.codes[: self.codes.index(code)]
            return tuple(
                (self._round(number, turn), "")
                for number, turn in enumerate(turns, 1)
                if turn.opponent is not None
                and all(self._value(c, turn.opponent) == self._value(c, entrant) for c in earlier)
            )
        terms = [("Start score", points(self.sheet.value("SMMS", entrant)))] if code == "MMS" else []
        for number, (part, turn) in enumerate(zip(self.sheet.parts(code, entrant), turns, strict=False), 1):
            text = self._round(number, turn)
            if code.startswith(("SOSM", "SODOSM")) and turn.handicap:
                text += f" (handicap {turn.stones_given:+})"
            elif code.startswith(("SOSM", "SOSOSM")) and turn.opponent is None:
                text += " (own start score)"
            terms.append((text, points(Fraction(part, POINT))))
        return tuple(terms)

    def _round(self, number: int, turn: Turn) -> str:
        if turn.opponent is None:
            return f"R{number} {_NO_GAME[turn.status]}"
        return (
            f"R{number} {turn.verb} {self._name(turn.opponent)}{' by forfeit' if turn.status is Status.FORFEIT else ''}"
        )
