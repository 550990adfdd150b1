"""The standings of a Swiss or McMahon stage, and why each player stands where they do."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from tdapp.engine.errors import Refusal
from tdapp.engine.go.confrontation import confrontation, simple_confrontation, who_beats
from tdapp.engine.go.criteria import CRITERIA
from tdapp.engine.go.scores import POINT, ScoreSheet
from tdapp.engine.go.settings import GoSettings
from tdapp.engine.history import Status, Turn
from tdapp.engine.snapshot import Attendance, Snapshot
from tdapp.engine.standings import Criterion, PlaceStory, Standing, Standings, Sum, give_places
from tdapp.engine.words import fold, listing, points

_DIRECT = ("DC", "SDC")
_NO_GAME = {Status.BYE: "bye", Status.ABSENT: "absent", Status.UNASSIGNED: "no game"}


class Placement:
    """The order after one round."""

    def __init__(self, snapshot: Snapshot[GoSettings], after_round: int) -> None:
        self.snapshot = snapshot
        self.sheet = ScoreSheet(snapshot, after_round)
        self.codes = snapshot.settings.placement
        self._direct: dict[int, int] = {}
        self._unconfronted: set[int] = set()
        tiers = [self._listed()]
        for index, code in enumerate(self.codes):
            if code in _DIRECT:
                for tier in tiers:
                    self._confront(tier, code, self.codes[index + 1 :])
            tiers = [part for tier in tiers for part in self._split(tier, code)]
        # A play-off settles the latest standings, not those of an earlier round.
        self.places = give_places(tiers, snapshot.play_offs if after_round >= snapshot.last_scored else ())

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = _criteria(by or self.codes)
        rows = (
            Standing(place, entrant, {c.code: self._value(c.code, entrant) for c in criteria}, settled_by)
            for place, entrant, settled_by in self.places
        )
        return Standings(self.sheet.after_round, criteria, tuple(rows))

    def story(self, entrant: int) -> PlaceStory:
        place, settled_by = next((place, how) for place, who, how in self.places if who == entrant)
        above = [who for other, who, _ in self.places if other < place][-1:]
        level = [who for other, who, _ in self.places if other == place and who != entrant]
        below = [who for other, who, _ in self.places if other > place][:1]
        verdicts = [self._verdict("Behind", entrant, other) for other in above]
        if level:
            verdicts.append(f"Level with {listing(map(self._name, level))} on every criterion.")
        verdicts += [self._verdict("Ahead of", entrant, other) for other in below]
        if settled_by:
            verdicts.insert(0, f"This place was settled by {settled_by}.")
        sums = (Sum(c, self._value(c.code, entrant), self._terms(c.code, entrant)) for c in _criteria(self.codes))
        return PlaceStory(place, tuple(verdicts), tuple(sums))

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

        return [list(equals) for _, equals in groupby(sorted(tier, key=merit, reverse=True), key=merit)]

    def _value(self, code: str, entrant: int) -> Fraction:
        if code in _DIRECT and code in self.codes:
            return Fraction(self._direct[entrant])
        return self.sheet.value(code, entrant)

    def _name(self, entrant: int) -> str:
        return self.snapshot.by_id[entrant].name

    def _verdict(self, relation: str, entrant: int, other: int) -> str:
        opening = f"{relation} {self._name(other)}"
        settled = {who: how for _, who, how in self.places if how}
        if entrant in settled and other in settled:
            return f"{opening} by {settled[entrant]}."
        equal: list[str] = []
        for criterion in _criteria(self.codes):
            own, theirs = self._value(criterion.code, entrant), self._value(criterion.code, other)
            # Where no tied player beat another, DC only echoes the criteria after it.
            if own != theirs and not (criterion.code == "DC" and entrant in self._unconfronted):
                tie = f"equal on {listing(equal)}, then " if equal else ""
                return f"{opening}: {tie}{criterion.heading} {criterion.show(own)} against {criterion.show(theirs)}."
            equal.append(criterion.heading)
        return f"{opening}: equal on every criterion, and parted by {settled.get(entrant) or settled[other]}."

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
        verb = "beat" if turn.score == 1 else "drew with" if turn.score else "lost to"
        if turn.status is Status.PENDING:
            verb = "is playing"
        return f"R{number} {verb} {self._name(turn.opponent)}{' by forfeit' * (turn.status is Status.FORFEIT)}"


def _criteria(codes: Sequence[str]) -> tuple[Criterion, ...]:
    known = {code.upper(): criterion for code, criterion in CRITERIA.items()}
    if unknown := [code for code in codes if code.upper() not in known]:
        raise Refusal(f"There is no criterion {listing(unknown)}. There are: {', '.join(CRITERIA)}.")
    chosen = [known[code.upper()] for code in codes]
    headings = [criterion.heading for criterion in chosen]
    # SOSM and SOSW are both headed SOS, unless they stand side by side.
    return tuple(replace(c, heading=c.code) if headings.count(c.heading) > 1 else c for c in chosen)
