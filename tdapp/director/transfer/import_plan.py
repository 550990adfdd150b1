"""What importing a list would do, line by line."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.people.player_matching import changes_to, entries_by_player, match_players
from tdapp.director.reading.stage import read_rules
from tdapp.director.transfer.earlier_event import players_of
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import filed_name, fold
from tdapp.exchange.base.records import PlayerList, PlayerRecord
from tdapp.exchange.lists.player_list import ListReading
from tdapp.models.event import Player
from tdapp.models.tournament import Entry


class Outcome(Enum):
    ADD = "add"
    UPDATE = "update"
    SKIP = "skip"
    BAD = "bad"


@dataclass(frozen=True)
class PlannedLine:
    line: int
    outcome: Outcome
    player: PlayerRecord
    note: str = ""


def plan_import(desk: Desk, stage_id: int, source: PlayerList) -> list[PlannedLine]:
    """Changes nothing."""
    faults, skipped = (source.faults, source.skipped) if isinstance(source, ListReading) else ({}, {})
    with desk.reading() as session:
        rules = read_rules(desk, stage_id)
        records = players_of(source, rules.profile.name)
        found, doubts = match_players(session, records)
        entries = entries_by_player(session, rules.tournament_id)
        names = Counter(
            fold(filed_name(*name)) for name in session.execute(select(Player.family_name, Player.given_name))
        )
        names.update(fold(record.name) for record, known in zip(records, found, strict=True) if known is None)
        plan = [PlannedLine(n, Outcome.SKIP, PlayerRecord(""), f"No player: {text}") for n, text in skipped.items()]
        for position, (record, known) in enumerate(zip(records, found, strict=True)):
            if record.line in faults or position in doubts:
                outcome, note = Outcome.BAD, " ".join(faults.get(record.line) or [doubts[position]])
            elif known is None:
                outcome, note = Outcome.ADD, "Another player has the same name." if names[fold(record.name)] > 1 else ""
            elif known.id not in entries:
                outcome, note = Outcome.ADD, "Also plays in another tournament of this event."
            elif changes := [
                *changes_to(known, record, rules.profile.name, rules.ratings),
                *entry_changes(entries[known.id], record),
            ]:
                outcome, note = Outcome.UPDATE, "; ".join(changes)
            else:
                outcome, note = Outcome.SKIP, "Entered already."
            plan.append(PlannedLine(record.line, outcome, record, note))
    return sorted(plan, key=lambda planned: planned.line)


def entry_changes(entry: Entry, record: PlayerRecord) -> list[str]:
    """A list can check a player in, but never out: the desk knows better than last night's sheet."""
    changes = ["Checked in"] if record.checked_in and entry.attendance is Attendance.EXPECTED else []
    if record.correction and record.correction != entry.correction:
        changes.append(f"Start correction {entry.correction} → {record.correction}")
    return changes
