"""A round as the director sees it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Self

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import Rules, StageData, read_stage
from tdapp.director.rounds.matches import read_explanation
from tdapp.director.rounds.staleness import OVERTAKEN, as_drawn, is_overtaken
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.results import Result
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import Tie, pool_name
from tdapp.engine.stage.matchplay import Format, verdict
from tdapp.engine.stage.proposal import Compromise, Flag
from tdapp.engine.stage.round_system import Review
from tdapp.engine.stage.snapshot import Attendance, Game
from tdapp.engine.stage.system import View
from tdapp.engine.systems.chess.crosstable import bye_name
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing
from tdapp.models.play import Match, Round, SitOut


@dataclass(frozen=True)
class Seat:
    """An entry as it appears in one round."""

    entry: int
    players: tuple[int, ...]
    name: str
    latin_name: str
    rank: str
    club: str
    score: Fraction
    """Before the round."""
    fixed_table: int | None
    standby: bool
    is_away: bool = False
    """Paused or withdrawn."""
    members: tuple["Seat", ...] = ()
    """Where partners rotate, a side's seat stands for all of these."""
    lives: int | None = None
    """Before the round, where a system counts them."""

    @property
    def each(self) -> tuple["Seat", ...]:
        return self.members or (self,)


@dataclass(frozen=True)
class Seen:
    """A match as the sender of a result saw it."""

    sides: tuple[tuple[int, ...], ...]
    results: tuple[Result | None, ...]

    @classmethod
    def of(cls, match: snap.Match) -> Self:
        return cls(match.sides, tuple(game.result for game in match.games))


@dataclass(frozen=True)
class MatchRow:
    id: int
    table: int | None
    seats: tuple[Seat, ...]
    """One for each side."""
    games: tuple[Game, ...]
    komi: Fraction | None
    reasons: tuple[str, ...]
    flags: tuple[Flag, ...]
    amended: bool
    form: Format
    slot: str
    where: str = ""
    """Its pool, if there are several, or its round of the bracket."""
    faults: tuple[str, ...] = ()
    """A sentence for each program for which the referee had to move."""

    @property
    def game(self) -> Game:
        """The first, whose colours and handicap are those of the sides."""
        return self.games[0]

    @property
    def results(self) -> list[Result | None]:
        return [game.result for game in self.games]

    @property
    def seen(self) -> Seen:
        return Seen(tuple(tuple(seat.entry for seat in side.each) for side in self.seats), tuple(self.results))

    @property
    def is_over(self) -> bool:
        return all(self.results)

    def is_won_by(self, side: int, rules: Rules) -> bool:
        decided = verdict(self.results, rules.profile, rules.settings.boards, knock_out=bool(self.slot))
        return decided is not None and side in decided.winners

    @property
    def is_provisional(self) -> bool:
        return any(game.provisional for game in self.games)


@dataclass(frozen=True)
class ByeRow:
    seat: Seat
    reasons: tuple[str, ...]
    flags: tuple[Flag, ...]


@dataclass(frozen=True)
class RoundView:
    number: int
    published: bool
    is_open: bool
    """Games can still be drawn into it."""
    matches: tuple[MatchRow, ...]
    byes: tuple[ByeRow, ...]
    waiting: tuple[Seat, ...]
    """Here, with neither game nor bye."""
    absent: tuple[Seat, ...]
    notes: tuple[str, ...]
    asked_byes: tuple[tuple[Seat, str], ...] = ()
    """Those who miss the round and earn points for it, each with what that bye is called."""
    has_drawn_partners: bool = False
    """Each side is a team that the draw made for this round, and such a round starts with no draft."""
    has_two_sides: bool = True
    """Otherwise a match has as many as its game has roles, and no one winner."""
    can_draw: bool = False
    """Enough wait for the system to make another game."""

    def side_names(self, profile: Profile) -> tuple[str, ...]:
        sides = max((len(match.seats) for match in self.matches), default=2)
        return (
            profile.sides
            if sides == 2
            else tuple(say("Program {number}", number=n + 1) if sides > 1 else say("Program") for n in range(sides))
        )

    @cached_property
    def compromises(self) -> list[tuple[Compromise, int]]:
        """How many games or byes make each kind of compromise, the most serious first."""
        rows: tuple[MatchRow | ByeRow, ...] = (*self.matches, *self.byes)
        totals = Counter(kind for row in rows for kind in {flag.kind for flag in row.flags})
        return [(kind, totals[kind]) for kind in Compromise if totals[kind]]


def round_view(desk: Desk, stage_id: int, number: int) -> RoundView:
    """A round that has not been drawn comes back as an empty draft."""
    with desk.reading() as session:
        data = read_stage(desk, stage_id)
        snapshot, round_ = data.snapshot, data.snapshot.round(number)
        row = session.scalar(select(Round).filter_by(stage_id=stage_id, number=number)) or Round(id=0, explanation={})
        stored = {
            m.id: m
            for m in session.execute(select(Match.id, Match.explanation, Match.amended).filter_by(round_id=row.id))
        }
        stored_byes = dict(
            session.execute(select(SitOut.entry_id, SitOut.explanation).filter_by(round_id=row.id)).all()
        )
        scores = data.system.scores(snapshot, min(number - 1, snapshot.published))
        faults = data.rules.kind.match_notes(number)
    lives = data.system.lives(snapshot, number - 1)
    # A published round shows what it was drawn on, whatever has been corrected since.
    drawn_on = as_drawn(row) if round_.published else {}

    def seat(entry: int) -> Seat:
        entrant, label = data.entrant(entry), data.labels[entry]
        rank, score = drawn_on.get(entry, (label.rank, scores[entry]))
        # In a bracket the wins so far say nothing, and a correction would leave them wrong.
        score = Fraction(0) if data.system.view is View.BRACKET else score
        return Seat(
            entry,
            label.players,
            data.name(entry),
            label.latin_name,
            rank,
            entrant.club,
            score,
            entrant.fixed_table,
            entrant.standby,
            entrant.attendance is not Attendance.HERE,
            lives=lives.get(entry),
        )

    def side_seat(side: tuple[int, ...]) -> Seat:
        first, *others = members = tuple(map(seat, side))
        if not others:
            return first
        return Seat(
            first.entry,
            tuple(player for member in members for player in member.players),
            data.side_name(side),
            " / ".join(m.latin_name or m.name for m in members) * any(m.latin_name for m in members),
            "",
            "",
            sum((member.score for member in members), Fraction(0)),
            min(filter(None, (member.fixed_table for member in members)), default=None),
            standby=False,
            members=members,
        )

    @cache
    def review() -> Review:
        return data.round_system.review(snapshot, number)

    overtaken = not round_.published and is_overtaken(data, row)
    places = _places(data)
    matches = []
    # In a queue the tables come and go, so the order of the draw is the one that stays put.
    for match in sorted(round_.matches, key=lambda match: match.id) if data.rules.queues else round_.matches:
        game = match.games[0]
        reasons, flags = read_explanation(stored[match.id].explanation)
        if not reasons or not round_.published:
            # An imported game brings no reasons, and a draft must show what a rule made since would say.
            now = review().explain_match(match.sides, game.handicap)
            reasons, flags = reasons if reasons and not overtaken else now.reasons, now.flags
        seats, form = tuple(map(side_seat, match.sides)), data.system.match_format(snapshot, match.slot)
        amended = stored[match.id].amended
        matches.append(
            MatchRow(
                match.id,
                match.table,
                seats,
                match.games,
                data.komi(game),
                reasons,
                flags,
                amended,
                form,
                match.slot,
                places.get(match.id, ""),
                faults.get(match.id, ()),
            )
        )

    # Someone who arrives after the last result is waiting for the next round, not for this one.
    is_open = number >= snapshot.published and not (round_.matches and all(m.is_over for m in round_.matches))
    waiting = (
        [entrant.id for entrant in data.system.waiting(snapshot, number)] if is_open else sorted(round_.unassigned)
    )
    not_absent = {*round_.placed, *waiting, *(e.id for e in data.system.resting(snapshot, number))}
    not_absent.update(e.id for e in snapshot.entrants if number in dict(e.asked_byes))
    notes = [*([OVERTAKEN] if overtaken else []), *row.explanation.get("notes", ()), *row.explanation.get("waived", ())]
    notes += (
        say(
            "{name} has fixed table {fixed}, and is at table {table}.",
            name=seat.name,
            fixed=seat.fixed_table,
            table=match.table,
        )
        for match in matches
        for side in match.seats
        for seat in side.each
        if seat.fixed_table and match.table not in (None, seat.fixed_table) and not match.is_over
    )
    expected = [data.name(e.id) for e in snapshot.entrants if e.attendance is Attendance.EXPECTED]
    if expected and not round_.published:
        notes.append(
            say_n(
                "{n} player not checked in, and not drawn: {names}.",
                "{n} players not checked in, and not drawn: {names}.",
                len(expected),
                names=listing(expected, most=4),
            )
        )
    regulars, rotates = sum(not data.entrant(entry).standby for entry in waiting), data.system.rotates
    # Rotating partners cannot make a further match of fewer, even with those who have a bye.
    too_few = rotates and bool(matches) and regulars + len(round_.byes) < data.system.per_table
    return RoundView(
        number=number,
        published=round_.published,
        is_open=is_open,
        matches=tuple(matches),
        byes=tuple(ByeRow(seat(entry), *read_explanation(stored_byes[entry])) for entry in round_.byes),
        waiting=tuple(map(seat, waiting)),
        absent=tuple(
            seat(e.id) for e in snapshot.entrants if e.id not in not_absent and e.attendance is Attendance.HERE
        ),
        notes=tuple(notes),
        has_drawn_partners=rotates,
        has_two_sides=not data.system.seats(3),
        can_draw=Action.DRAW in data.rules.actions and is_open and regulars > 0 and not too_few,
        asked_byes=tuple(
            (seat(e.id), bye_name(share))
            for e in snapshot.entrants
            for asked, share in e.asked_byes
            if asked == number and e.id not in round_.placed
        ),
    )


def _places(data: StageData) -> dict[int, str]:
    chart = data.system.chart(data.snapshot)
    places: dict[int, str] = {}
    for part in chart:
        if isinstance(part, Tie):
            places |= {part.match.id: part.slot.title} if part.match else {}
        elif len(chart) > 1:
            places |= {
                game.match.id: say("Pool {pool}", pool=pool_name(part.number)) for game in part.games if game.match
            }
    return places
