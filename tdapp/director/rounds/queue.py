"""The table queue: the first waiting match whose players are free takes the next free table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.reading.stage import Rules, StageData, read_rules, read_stage
from tdapp.director.rounds import table_choice
from tdapp.director.rounds.clashes import unfinished
from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import HIGHEST_TABLE, read_tables
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.matchplay import shown
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.text import say
from tdapp.engine.words import against, listing
from tdapp.models.play import Match, Round, Side, SideEntry
from tdapp.models.tournament import Member, Tournament


@dataclass(frozen=True)
class Queued:
    id: int
    round: int
    table: int | None
    sides: tuple[str, ...]
    """Their names."""
    players: tuple[tuple[int, ...], ...]
    waits_for: str = ""
    """Why it could not be called even to a free table."""
    is_held: bool = False
    """It waits for someone who is away."""
    so_far: str = ""
    """The games of it that are over."""


@dataclass(frozen=True)
class QueueView:
    tables: tuple[int, ...]
    """Those that are in use or free."""
    playing: tuple[Queued, ...]
    waiting: tuple[Queued, ...]
    """Those that can be called come first, in the order in which they will be."""
    free: tuple[int, ...]
    """The tables that a match could be called to."""


def queue_view(desk: Desk, stage_id: int) -> QueueView:
    """The matches that are on and those that wait. The view is empty if the stage has no queue."""
    if not read_rules(desk, stage_id).queues:
        return QueueView((), (), (), ())
    with desk.reading() as session:
        data = read_stage(desk, stage_id)
        busy, taken = _on_tables(session)
        held = set(session.scalars(select(Match.id).filter_by(stage_id=stage_id, held=True)))
        open_ = _open_matches(data)
        usable = _usable_tables(session, data.rules, len(open_) + len(taken))
    playing, waiting = [], []
    for number, match in open_:
        names, players = tuple(map(data.side_name, match.sides)), data.players_by_side(match.sides)
        if match.table is not None:
            so_far = shown([game.result for game in match.games], data.rules.profile) if match.has_result else ""
            playing.append(Queued(match.id, number, match.table, names, players, so_far=so_far))
            continue
        away = [data.name(e) for e in match.entrants if _holds_up(data.entrant(e), match.id in held)]
        on = [data.name(e) for e in match.entrants if not busy.keys().isdisjoint(data.labels[e].players)]
        why = (
            say("Away: {names}", names=listing(away))
            if away
            else say("Still playing: {names}", names=listing(on))
            if on
            else ""
        )
        waiting.append(Queued(match.id, number, None, names, players, why, bool(away)))
    in_use = {match.table for match in playing if match.table}
    return QueueView(
        tuple(sorted(in_use.union(usable if data.rules.settings.tables else ()))),
        tuple(sorted(playing, key=lambda match: match.table or 0)),
        tuple(sorted(waiting, key=lambda match: (match.is_held, bool(match.waits_for)))),
        tuple(table for table in usable if table not in taken),
    )


def call_next(desk: Desk, stage_id: int) -> list[Queued]:
    """Fill the free tables. Returns the matches that were called."""
    with desk.command() as work:
        _part_clashing(work.session, stage_id)
        data, view = read_stage(desk, stage_id), queue_view(desk, stage_id)
        entrants = {match.id: match.entrants for _, match in _open_matches(data)}
        free, busy, called = list(view.free), set[int](), []
        for match in (match for match in view.waiting if not match.waits_for):
            wished = {data.entrant(entry).fixed_table for entry in entrants[match.id]} & {*view.tables, *view.free}
            table = next((table for table in free if table in wished or not wished), None)
            if table is not None and busy.isdisjoint(entrants[match.id]):
                free.remove(table)
                busy.update(entrants[match.id])
                _seat(work.get(Match, match.id), table)
                called.append(Queued(match.id, match.round, table, match.sides, match.players))
        return called


def call_to(desk: Desk, match_id: int, table: int, *, override: bool = False) -> None:
    """Call a match out of turn. A match that is on at that table changes places with this one."""
    with desk.command() as work:
        match = work.get(Match, match_id)
        view = queue_view(desk, match.stage_id)
        own = next((each for each in (*view.playing, *view.waiting) if each.id == match_id), None)
        if own is None:
            raise Refusal(say("Only a match that is on, or in the queue, can be called to a table."))
        if own.waits_for:
            raise Refusal(say("That match cannot start yet. {reason}.", reason=own.waits_for))
        for other in (other for other in view.playing if other.table == table):
            work.object([_displaced(table, own.table)], override=override)
            _seat(work.get(Match, other.id), own.table)
        _seat(match, table)
        work.label = say("Call {game} to table {table}", game=against(own.sides), table=table)


def hold(desk: Desk, stage_id: int, entries: Sequence[int]) -> list[int]:
    """Take these players' matches off their tables and out of the queue while they are away. Returns the matches."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        if not data.rules.queues:
            raise Refusal(say("This stage has no table queue. Set the number of tables under Settings to have one."))
        own = [m.id for _, m in _open_matches(data) if set(data.with_partners(m.entrants)) & set(entries)]
        for row in (work.get(Match, match_id) for match_id in own):
            _seat(row, None)
            row.held = True
        return own


def switch(desk: Desk, stage_id: int) -> None:
    """Follow a change of the settings that has started or ended the queue, or taken tables from it."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        usable = _usable_tables(work.session, data.rules, 0)
        for row in work.session.scalars(
            select(Match).join(Round).where(Match.stage_id == stage_id, unfinished())
        ).all():
            assert row.round is not None
            if data.rules.queues and not (row.round.published and row.table_number in usable):
                _seat(row, None)
            elif not data.rules.queues and row.table_number is None:
                entries = [held.entry_id for side in row.sides for held in side.entries]
                [row.table_number] = table_choice.free_tables(work.session, data, row.round, [entries])


def _displaced(table: int, new_table: int | None) -> str:
    if new_table:
        return say(
            "A game is on at table {table}. It would move to table {new_table}.", table=table, new_table=new_table
        )
    return say("A game is on at table {table}. It would go back to the queue.", table=table)


def _open_matches(data: StageData) -> list[tuple[int, snap.Match]]:
    """The published matches that are not over, each with its round's number, in the order of the draw."""
    rounds = data.snapshot.rounds[: data.snapshot.published]
    return [(r.number, m) for r in rounds for m in sorted(r.matches, key=lambda m: m.id) if not m.is_over]


def _holds_up(entrant: snap.Entrant, is_held: bool) -> bool:
    return entrant.attendance is Attendance.WITHDRAWN or (is_held and entrant.attendance is not Attendance.HERE)


def _usable_tables(session: Session, rules: Rules, enough: int) -> list[int]:
    """The queue's tables, less those out of use. If the settings give no number, there are ``enough``."""
    own, closed = (
        read_tables(session.get_one(Tournament, rules.tournament_id).tables),
        table_choice.closed_tables(session),
    )
    foreign = table_choice.foreign_tables(session, rules.tournament_id)
    numbers = (table for table in sorted(own) or range(1, HIGHEST_TABLE + 1) if table not in foreign)
    return [table for table in islice(numbers, rules.settings.tables or enough + len(closed)) if table not in closed]


def _on_tables(session: Session) -> tuple[dict[int, list[Match]], set[int | None]]:
    """Over the whole event: each player's matches that are on, the earliest called first, and their tables."""
    rows = session.execute(
        select(Member.player_id, Match)
        .select_from(Match)
        .outerjoin(Round, Round.id == Match.round_id)
        .join(Side, Side.match_id == Match.id)
        .join(SideEntry)
        .join(Member, Member.entry_id == SideEntry.entry_id)
        .where(unfinished(), Match.table_number.is_not(None), Round.published.is_not(False))
        .order_by(Match.started_at, Match.id)
    )
    busy = defaultdict(list)
    for player, match in rows:
        busy[player].append(match)
    return busy, {match.table_number for own in busy.values() for match in own}


def _part_clashing(session: Session, stage_id: int) -> None:
    """A swap or a substitute can put one player at two tables. The match that was called later then waits."""
    for own in _on_tables(session)[0].values():
        for match in [match for match in own if match.table_number][1:]:
            if match.stage_id == stage_id:
                _seat(match, None)


def _seat(match: Match, table: int | None) -> None:
    match.started_at = None if table is None else match.started_at if match.table_number else now()
    match.table_number, match.held = table, False
