"""A round as the director sees it."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from sqlalchemy import select

from tdapp.director.desk import Desk
from tdapp.director.drawing import digest
from tdapp.director.matches import read_explanation
from tdapp.director.stage import read_stage
from tdapp.engine.proposal import Compromise, Flag
from tdapp.engine.snapshot import Attendance, Game
from tdapp.engine.systems.base import Review
from tdapp.engine.words import count, listing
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


@dataclass(frozen=True)
class MatchRow:
    id: int
    table: int | None
    seats: tuple[Seat, ...]
    game: Game
    komi: Fraction | None
    reasons: tuple[str, ...]
    flags: tuple[Flag, ...]
    amended: bool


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

    def seat(entry: int) -> Seat:
        entrant, label = data.entrant(entry), data.labels[entry]
        return Seat(
            entry,
            label.players,
            data.name(entry),
            label.latin_name,
            label.rank,
            entrant.club,
            scores[entry],
            entrant.fixed_table,
            entrant.standby,
        )

    @cache
    def review() -> Review:
        return data.system.review(snapshot, number)

    matches = []
    for match in round_.matches:
        game = match.games[0]
        reasons, flags = read_explanation(stored[match.id].explanation)
        if not reasons:
            # An imported game brings no reasons, so it is held against the rules as they are now.
            explained = review().explain(match.entrants[0], match.entrants[1], game.handicap)
            reasons, flags = explained.reasons, explained.flags
        matches.append(
            MatchRow(
                match.id,
                match.table,
                tuple(map(seat, match.entrants)),
                game,
                data.komi(game),
                reasons,
                flags,
                stored[match.id].amended,
            )
        )

    # Someone who arrives after the last result is waiting for the next round, not for this one.
    is_open = number >= snapshot.published and not (round_.matches and all(m.has_result for m in round_.matches))
    waiting = [entrant.id for entrant in snapshot.free(number)] if is_open else sorted(round_.unassigned)
    not_absent = {*round_.placed, *waiting}
    notes = list(row.explanation.get("notes", ()))
    if not round_.published:
        if row.drawn_from and row.drawn_from != digest(data, number):
            notes.insert(0, "Players, results or settings have changed since this draft was drawn.")
        if expected := [data.name(e.id) for e in snapshot.entrants if e.attendance is Attendance.EXPECTED]:
            notes.append(
                f"{count(len(expected), 'player')} not checked in, and not drawn: {listing(expected, most=4)}."
            )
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
    )
