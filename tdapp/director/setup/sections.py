"""The tournaments of an event, and which players are in each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, or_, select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk, Work
from tdapp.director.core.presets import Preset
from tdapp.director.guards.admission import entry_name
from tdapp.director.people import registration
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import drawing, table_choice, tables
from tdapp.director.rounds.progress import Progress, progress
from tdapp.director.setup import event, stages
from tdapp.engine.entries.lifecycle import FROZEN, Status
from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import seat, write_tables
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, fold, listing, tidy
from tdapp.models.play import Match, Round, Side, SideEntry, SitOut, SitOutKind
from tdapp.models.tournament import ApartGroup, ApartMember, Entry, Member, Skip, Stage, Tournament


@dataclass(frozen=True)
class Section:
    id: int
    number: int
    """Counted from 1."""
    name: str
    stage_id: int
    """The current stage."""
    system: str
    entries: int
    tables: str
    progress: Progress
    status: Status


@dataclass(frozen=True)
class EntryRow:
    entry: int
    players: tuple[int, ...]
    name: str
    rank: str
    club: str
    """Or failing that, the school."""
    also_in: tuple[str, ...]


def sections(desk: Desk) -> list[Section]:
    with desk.reading() as session:
        heads = dict(session.execute(select(Entry.tournament_id, func.count()).group_by(Entry.tournament_id)).all())
        found = []
        for number, row in enumerate(session.scalars(select(Tournament).order_by(Tournament.id)).all(), 1):
            stage = event.find_stage(desk, number)
            system, state = read_rules(desk, stage).system.label, progress(desk, stage)
            found.append(
                Section(row.id, number, row.name, stage, system, heads.get(row.id, 0), row.tables, state, row.status)
            )
        return found


def entry_rows(desk: Desk, tournament_id: int) -> list[EntryRow]:
    with desk.reading() as session:
        scale = session.get_one(Tournament, tournament_id).profile
        elsewhere: dict[int, list[str]] = {}
        others = select(Member.player_id, Tournament.name).select_from(Member).join(Entry).join(Tournament)
        for player_id, name in session.execute(others.where(Tournament.id != tournament_id).order_by(Tournament.id)):
            elsewhere.setdefault(player_id, []).append(name)
        rows = []
        for entry in entries_of(session, tournament_id):
            people = [member.player for member in entry.members]
            ranks = (s.rank for person in people for s in person.strengths if s.scale == scale and s.rank)
            clubs = dict.fromkeys(filter(None, (person.club or person.school for person in people)))
            also_in = tuple(dict.fromkeys(name for person in people for name in elsewhere.get(person.id, ())))
            ids = tuple(person.id for person in people)
            rows.append(EntryRow(entry.id, ids, entry_name(entry), " / ".join(ranks), " / ".join(clubs), also_in))
        return rows


def add_section(desk: Desk, preset: Preset, name: str) -> int:
    """Returns the id of its first stage."""
    with desk.command() as work:
        return event.add_tournament(desk, preset, name=unused_name(work.session, name))


def rename(desk: Desk, tournament_id: int, name: str) -> None:
    with desk.command() as work:
        tournament = work.get(Tournament, tournament_id)
        work.label = f"Rename {tournament.name} to {tidy(name)}"
        tournament.name = unused_name(work.session, name, but=tournament_id)


def remove(desk: Desk, tournament_id: int) -> None:
    """Players who are in no other tournament go with it."""
    with desk.command() as work:
        session, name = work.session, work.get(Tournament, tournament_id).name
        if session.scalar(select(func.count()).select_from(Tournament)) == 1:
            raise Refusal(f"{name} is the event's only tournament. Add another first.")
        if has_started(session, tournament_id):
            raise Refusal(f"{name} has a published round, and so cannot be removed. Withdraw its rounds first.")
        members = select(Member.player_id).join(Entry)
        leaving = set(session.scalars(members.where(Entry.tournament_id == tournament_id)))
        leaving -= set(session.scalars(members.where(Entry.tournament_id != tournament_id)))
        session.execute(delete(Stage).filter_by(tournament_id=tournament_id))
        session.execute(delete(Tournament).filter_by(id=tournament_id))
        registration.delete_unentered(work, leaving)
        work.label = f"Remove the tournament {name}"
        if leaving:
            work.warnings.append(f"Removed with {name}: {count(len(leaving), 'player')} in no other tournament.")


def enter_also(desk: Desk, entries: Sequence[int], target_id: int) -> None:
    """Enter these in another tournament as well. Each stays one person, so a corrected name or rank holds in both."""
    with desk.command() as work:
        target, chosen = work.get(Tournament, target_id), _chosen(work, entries)
        there = _already_in(work.session, chosen, target_id)
        if there:
            work.warnings.append(f"Already in {target.name}: {listing(map(entry_name, there))}.")
        new = [entry for entry in chosen if entry not in there]
        copies = [_copy(entry, target_id) for entry in new]
        for copy in copies:
            # A side event is often for those who have left the main one.
            if copy.attendance is not Attendance.EXPECTED:
                copy.attendance = Attendance.HERE
        work.session.add_all(copies)
        work.session.flush()
        _warn_about(desk, work, target_id, copies)
        work.label = f"Enter {_who(new)} in {target.name} as well"


def move(desk: Desk, entries: Sequence[int], target_id: int) -> None:
    """Only those who have not played where they are. Check-in, rounds to skip and groups kept apart go with them."""
    with desk.command() as work:
        session, target, chosen = work.session, work.get(Tournament, target_id), _chosen(work, entries)
        source = work.get(Tournament, chosen[0].tournament_id)
        if there := _already_in(session, chosen, target_id):
            raise Refusal(f"Already in {target.name}: {listing(map(entry_name, there))}.")
        played = _played(session, source.id)
        if stuck := [entry_name(entry) for entry in chosen if entry.id in played]:
            raise Refusal(
                f"{listing(stuck)} cannot be moved, having had a game or a bye in a published round of {source.name}. "
                f"Enter them in {target.name} as well, and withdraw them from {source.name}."
            )
        registration.refuse_the_ruled(work, entries)
        work.label = f"Move {_who(chosen)} from {source.name} to {target.name}"
        copies = {entry.id: _copy(entry, target_id) for entry in chosen}
        last_stage = len(stages.chain(desk, first_stage(session, target_id)))
        for entry in chosen:
            copy = copies[entry.id]
            copy.event_rank, copy.correction, copy.standby = entry.event_rank, entry.correction, entry.standby
            copy.event_rating = entry.event_rating
            copy.origin, copy.start_stage = entry.origin, min(entry.start_stage, last_stage)
        session.add_all(copies.values())
        session.flush()
        _carry_wishes(desk, work, source.id, target_id, {old: new.id for old, new in copies.items()})
        _discard_schedule(desk, work, source.id)
        registration.remove_players(desk, first_stage(session, source.id), list(copies))
        if source.profile != target.profile:
            _warn_about(desk, work, target_id, list(copies.values()))


def share_tables(desk: Desk) -> None:
    """Give each tournament, in order, a run of as many tables as its entries need."""
    with desk.command("Share out the tables") as work:
        taken, texts = table_choice.closed_tables(work.session), {}
        for section in (section for section in sections(desk) if section.status not in FROZEN):
            data = read_stage(desk, section.stage_id)
            staying = sum(entrant.attendance is not Attendance.WITHDRAWN for entrant in data.snapshot.entrants)
            at_a_table = 4 if data.system.rotates else 2
            # Rounding up leaves a table for the latecomer who takes on the player with the bye.
            own = seat([()] * -(-staying // at_a_table), taken, ())
            taken.update(own)
            texts[section.id] = write_tables(own)
        tables.set_ranges(desk, texts)


def entries_of(session: Session, tournament_id: int) -> Sequence[Entry]:
    return session.scalars(select(Entry).filter_by(tournament_id=tournament_id).order_by(Entry.id)).all()


def first_stage(session: Session, tournament_id: int) -> int:
    return session.scalars(select(Stage.id).filter_by(tournament_id=tournament_id).order_by(Stage.position)).all()[0]


def has_started(session: Session, tournament_id: int) -> bool:
    published = select(Round.id).join(Stage).where(Stage.tournament_id == tournament_id, Round.published)
    return session.scalar(published) is not None or bool(_played(session, tournament_id))


def unused_name(session: Session, name: str, *, but: int | None = None) -> str:
    if not (name := tidy(name)):
        raise Refusal("A tournament needs a name.")
    if fold(name) in map(fold, session.scalars(select(Tournament.name).where(Tournament.id != but))):
        raise Refusal(f"There is already a tournament named {name}. Choose another name.")
    return name


def _chosen(work: Work, entries: Sequence[int]) -> list[Entry]:
    chosen = work.session.scalars(select(Entry).where(Entry.id.in_(entries)).order_by(Entry.id)).all()
    if len(chosen) != len(set(entries)) or len({entry.tournament_id for entry in chosen}) != 1:
        raise Refusal("Choose one or more players of one tournament.")
    return list(chosen)


def _who(entries: Sequence[Entry]) -> str:
    return entry_name(entries[0]) if len(entries) == 1 else count(len(entries), "player")


def _already_in(session: Session, entries: Sequence[Entry], tournament_id: int) -> list[Entry]:
    there = set(session.scalars(select(Member.player_id).join(Entry).filter_by(tournament_id=tournament_id)))
    return [entry for entry in entries if any(member.player_id in there for member in entry.members)]


def _played(session: Session, tournament_id: int) -> set[int]:
    own = select(Stage.id).filter_by(tournament_id=tournament_id)
    games = (
        select(SideEntry.entry_id)
        .join(Side)
        .join(Match, Match.id == Side.match_id)
        .outerjoin(Round)
        .where(Match.stage_id.in_(own), or_(Round.published, Match.round_id.is_(None)))
    )
    byes = select(SitOut.entry_id).join(Round).where(Round.stage_id.in_(own), Round.published)
    return {*session.scalars(games), *session.scalars(byes.where(SitOut.kind != SitOutKind.UNASSIGNED))}


def _copy(entry: Entry, tournament_id: int) -> Entry:
    return Entry(
        tournament_id=tournament_id,
        name=entry.name,
        attendance=entry.attendance,
        fixed_table=entry.fixed_table,
        members=[Member(player=member.player, position=member.position) for member in entry.members],
    )


def _carry_wishes(desk: Desk, work: Work, source_id: int, target_id: int, new_ids: Mapping[int, int]) -> None:
    session = work.session
    old_stage, new_stage = first_stage(session, source_id), first_stage(session, target_id)
    rules = read_rules(desk, new_stage)
    session.add_all(
        Skip(stage_id=new_stage, entry_id=new_ids[skip.entry_id], round_number=skip.round_number, points=skip.points)
        for skip in session.scalars(select(Skip).filter_by(stage_id=old_stage)).all()
        if skip.entry_id in new_ids and (rules.system.is_scheduled or skip.round_number <= rules.settings.rounds)
    )
    for group in session.scalars(select(ApartGroup).filter_by(tournament_id=source_id)).all():
        members = session.scalars(select(ApartMember.entry_id).filter_by(group_id=group.id)).all()
        moving = [new_ids[member] for member in members if member in new_ids]
        if len(moving) > 1:
            session.add(
                twin := ApartGroup(tournament_id=target_id, name=group.name, never=group.never, rounds=group.rounds)
            )
            session.flush()
            session.add_all(ApartMember(group_id=twin.id, entry_id=entry) for entry in moving)
        if len(moving) == len(members):
            session.delete(group)


def _discard_schedule(desk: Desk, work: Work, tournament_id: int) -> None:
    """The draft of pools or a bracket follows from all its spots, so it does not outlast one of them."""
    data = read_stage(desk, first_stage(work.session, tournament_id))
    if data.system.is_scheduled and data.snapshot.rounds and not data.snapshot.published:
        drawing.discard_draft(desk, data.rules.stage_id)
        work.warnings.append("The draft of round 1 was discarded.")


def _warn_about(desk: Desk, work: Work, tournament_id: int, entries: Sequence[Entry]) -> None:
    stage_id = first_stage(work.session, tournament_id)
    known = read_stage(desk, stage_id).labels
    registration.warn_about(desk, work, stage_id, [entry.id for entry in entries if entry.id in known])
