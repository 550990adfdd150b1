"""Start a new event from an old one's settings and players. Nothing that happened there comes along."""

import datetime
import secrets
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards import admission
from tdapp.director.opening.desks import create_desk, open_desk
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.reading.tournament_rows import entries_of, first_stage
from tdapp.director.setup import event, stages
from tdapp.director.setup.copying import columns, copy_chosen_games, copy_tournament
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count
from tdapp.models.event import ClosedTable, Director, Player, Strength
from tdapp.models.play import Ending, Game, Match, Side, SideEntry
from tdapp.models.programs import LibraryGame
from tdapp.models.tournament import ApartGroup, ApartMember, Entry, Member, Stage, Tournament


def copy_event(path: Path, source: Path, *, name: str = "", players: bool = True) -> Desk:
    """The old file is only read, so it may be open elsewhere. Its players are entered, and not yet checked in."""
    with open_desk(source, write=False) as old, old.reading() as before:
        kept = before.scalars(
            select(Tournament).where(Tournament.status != Status.DELETED).order_by(Tournament.id)
        ).all()
        if not kept:
            raise Refusal(f"Every tournament of {source.name} is deleted. Restore one first.")

        def fill(desk: Desk) -> None:
            with desk.command() as work:
                event.set_details(desk, event.Details(name or path.stem, event.details(old).venue))
                for table in (Director, ClosedTable, LibraryGame):
                    work.session.add_all(table(id=row.id, **columns(row)) for row in before.scalars(select(table)))
                people = _People(before, event.details(old).end_date)
                for tournament in kept:
                    copy = _copy_settings(old, before, work, tournament)
                    if players:
                        _copy_entries(before, work, tournament, copy, people)
                what = f"the settings and {count(len(people.copies), 'player')}" if players else "the settings"
                work.label = f"Create the event from {what} of {event.details(old).name}"

        return create_desk(path, fill)


class _People:
    """Each player is copied once, with the games of the old event added to their record."""

    def __init__(self, session: Session, last_day: datetime.date | None) -> None:
        self.copies: dict[int, Player] = {}
        self._played: Counter[tuple[int, str]] = Counter()
        self._rated: Counter[tuple[int, str]] = Counter()
        self._last: dict[tuple[int, str], datetime.date] = {}
        played = (
            select(Member.player_id, Tournament.profile, Match.id, Match.ended_at, Game.unrated | Tournament.unrated)
            .join_from(Game, Match)
            .join(Side, Side.match_id == Match.id)
            .join(SideEntry)
            .join(Member, Member.entry_id == SideEntry.entry_id)
            .join(Entry, Entry.id == Member.entry_id)
            .join(Tournament)
            .where(Game.ending.in_((Ending.PLAYED, Ending.TIME)), Game.number == 1)
        )
        for player, scale, _, ended, unrated in session.execute(played):
            self._played[player, scale] += 1
            self._rated[player, scale] += not unrated
            if day := last_day or (ended and ended.date()):
                self._last[player, scale] = max(day, self._last.get((player, scale), day))

    def copy_of(self, player: Player, scale: str) -> Player:
        if player.id not in self.copies:
            strengths = [Strength(**columns(strength, "player_id")) for strength in player.strengths]
            self.copies[player.id] = Player(**columns(player, "fee_due", "fee_paid", "fee_waived"), strengths=strengths)
        copy, key = self.copies[player.id], (player.id, scale)
        if games := self._played.pop(key, 0):
            record = copy.strength(scale)
            record.games, record.rated_games = (record.games or 0) + games, (record.rated_games or 0) + self._rated[key]
            record.last_played = self._last.get(key, record.last_played)
        return copy


def _copy_settings(old: Desk, before: Session, work: Work, tournament: Tournament) -> Tournament:
    chain = stages.chain(old, first_stage(before, tournament.id))
    # Further seasons, and pools that regroup, are made as play reaches them.
    planned = next((n for n, stage in enumerate(chain, 1) if _makes_its_next(old, stage)), len(chain))
    rows = [before.get_one(Stage, stage) for stage in chain[:planned]]
    rules = {key: text for key, text in tournament.entry_rules.items() if key != "deadline"}
    twins = copy_tournament(work.session, tournament, rows, entry_rules=rules)
    copy, seed = twins[0].tournament, str(secrets.randbelow(10**9))
    copy.status, copy.resumes_as, copy.registration_closed, copy.no_challenges = Status.NEW, None, False, False
    for row, twin in zip(rows, twins, strict=True):
        twin.settings = {**row.settings, "seed": seed}
        copy_chosen_games(before, work.session, row, twin)
    return copy


def _makes_its_next(desk: Desk, stage_id: int) -> bool:
    rules = read_rules(desk, stage_id)
    if rules.follower is None or read_rules(desk, rules.follower).system is not rules.system:
        return False
    return rules.system.makes_its_next(read_stage(desk, stage_id).snapshot)


def _copy_entries(before: Session, work: Work, original: Tournament, copy: Tournament, people: _People) -> None:
    new: dict[int, Entry] = {}
    # Partners who were drawn for one evening are entered alone again.
    were_drawn = before.get_one(Stage, first_stage(before, original.id)).settings.get("partners", "own") != "own"
    entries = []
    for entry in entries_of(before, original.id):
        team = [people.copy_of(member.player, original.profile) for member in entry.members]
        parts = [[person] for person in team] if were_drawn else [team]
        for part in parts:
            members = [Member(player=person, position=position) for position, person in enumerate(part)]
            twin = Entry(tournament_id=copy.id, attendance=Attendance.EXPECTED, members=members)
            if len(parts) == 1:
                twin.name, twin.fixed_table, new[entry.id] = entry.name, entry.fixed_table, twin
            entries.append(twin)
    work.session.add_all(entries)
    admission.stamp(work, copy, entries, admission.rules_of(copy).first_state)
    work.session.flush()
    admission.seat(work, copy, entries, may_wait=True)
    _copy_groups(before, work.session, original, copy, new)


def _copy_groups(
    before: Session, session: Session, old: Tournament, new: Tournament, twins: Mapping[int, Entry]
) -> None:
    for group in before.scalars(select(ApartGroup).filter_by(tournament_id=old.id)).all():
        session.add(twin := ApartGroup(**columns(group) | {"tournament_id": new.id}))
        session.flush()
        members = before.scalars(select(ApartMember.entry_id).filter_by(group_id=group.id))
        session.add_all(ApartMember(group_id=twin.id, entry_id=twins[entry].id) for entry in members if entry in twins)
