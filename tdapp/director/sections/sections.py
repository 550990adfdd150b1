"""The tournaments of an event, and which players are in each."""

from dataclasses import dataclass

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.guards.admission import entry_name
from tdapp.director.people import registration
from tdapp.director.reading.next_step import Progress
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.reading.tournament_rows import entries_of, has_started
from tdapp.director.rounds import table_choice, tables
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.engine.entries.lifecycle import FROZEN, Status
from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import seat, write_tables
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, fold, tidy
from tdapp.models.tournament import Entry, Member, Stage, Tournament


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
    """The school stands in for a player with no club."""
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


def share_tables(desk: Desk) -> None:
    """Give each tournament, in order, a run of as many tables as its entries need."""
    with desk.command("Share out the tables") as work:
        taken, texts = table_choice.closed_tables(work.session), {}
        for section in (section for section in sections(desk) if section.status not in FROZEN):
            data = read_stage(desk, section.stage_id)
            staying = sum(entrant.attendance is not Attendance.WITHDRAWN for entrant in data.snapshot.entrants)
            # Rounding up leaves a table for the latecomer who takes on the player with the bye.
            own = seat([()] * -(-staying // data.system.per_table), taken, ())
            taken.update(own)
            texts[section.id] = write_tables(own)
        tables.set_ranges(desk, texts)


def unused_name(session: Session, name: str, *, but: int | None = None) -> str:
    if not (name := tidy(name)):
        raise Refusal("A tournament needs a name.")
    if fold(name) in map(fold, session.scalars(select(Tournament.name).where(Tournament.id != but))):
        raise Refusal(f"There is already a tournament named {name}. Choose another name.")
    return name
