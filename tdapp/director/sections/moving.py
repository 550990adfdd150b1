"""Move players to another tournament of the event, or enter them there as well."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards.admission import entry_name
from tdapp.director.people import registration
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.reading.tournament_rows import first_stage, having_played
from tdapp.director.rounds import drawing
from tdapp.director.setup import stages
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, listing
from tdapp.models.tournament import ApartGroup, ApartMember, Entry, Member, Skip, Tournament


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
        played = having_played(session, source.id)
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
        if skip.entry_id in new_ids and (Action.ARRANGE in rules.actions or skip.round_number <= rules.settings.rounds)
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
    if Action.ARRANGE in data.rules.actions and data.snapshot.rounds and not data.snapshot.published:
        drawing.discard_draft(desk, data.rules.stage_id)
        work.warnings.append("The draft of round 1 was discarded.")


def _warn_about(desk: Desk, work: Work, tournament_id: int, entries: Sequence[Entry]) -> None:
    stage_id = first_stage(work.session, tournament_id)
    known = read_stage(desk, stage_id).labels
    registration.warn_about(desk, work, stage_id, [entry.id for entry in entries if entry.id in known])
