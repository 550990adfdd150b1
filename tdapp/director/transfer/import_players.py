"""Add a list of players to a tournament, all or nothing."""

from tdapp.director.core.desk import Desk
from tdapp.director.guards.admission import admit
from tdapp.director.people.player_matching import changes_to, entries_by_player, fill_player, recognise
from tdapp.director.people.registration import RankEffect, correcting_rank, new_entry, warn_about, warn_of_no_room
from tdapp.director.reading.stage import read_rules
from tdapp.director.setup import event
from tdapp.director.transfer.earlier_event import players_of
from tdapp.director.transfer.import_plan import entry_changes
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, fold, listing
from tdapp.exchange.base.records import PlayerList
from tdapp.exchange.lists.player_list import ListReading
from tdapp.models.event import Player


def import_players(desk: Desk, stage_id: int, source: PlayerList, name: str, *, checked_in: bool = True) -> None:
    """Add the list's players, and update those who are there already. Rows of one list never merge."""
    if isinstance(source, ListReading):
        source = source.checked()
    with desk.command() as work:
        rules = read_rules(desk, stage_id)
        scale = rules.profile.name
        records = players_of(source, scale)
        found = recognise(work, records, name)
        entries = entries_by_player(work.session, rules.tournament_id)
        added, reranked, updated = [], [], 0
        for record, known in zip(records, found, strict=True):
            player = known or Player()
            entry = entries.get(player.id)
            updated += bool(entry and (changes_to(player, record, scale) or entry_changes(entry, record)))
            if known is None:
                fill_player(player, record, scale)
            else:
                with correcting_rank(desk, work, player, scale, RankEffect(False, False)) as touched:
                    fill_player(player, record, scale)
                if touched:
                    reranked.append(record.name)
            if entry is None:
                entry = new_entry(
                    rules.tournament_id,
                    player,
                    checked_in=checked_in if record.checked_in is None else record.checked_in,
                )
                added.append(entry)
            elif record.checked_in and entry.attendance is Attendance.EXPECTED:
                entry.attendance = Attendance.HERE
            entry.correction = record.correction or entry.correction or 0
        if added:
            admit(work, added)
        work.session.flush()
        work.warnings += source.notices
        if reranked:
            work.warnings.append(
                f"New ranks for {listing(reranked)}, who have already played. Their start scores and handicaps stay."
            )
        if added and (formed := {fold(entry.name) for entry in entries.values()} - {""}):
            late = [r.name for r, known in zip(records, found, strict=True) if not known and fold(r.team) in formed]
            if late:
                work.warnings.append(
                    f"Entered alone for now: {listing(late)}. "
                    "Form teams from the Team column to add them to their teams."
                )
        warn_about(desk, work, stage_id, [entry.id for entry in added])
        work.warnings += event.cautions(desk, stage_id) if added else []
        warn_of_no_room(desk, work, stage_id, [entry.id for entry in added])
        work.label = f"Import {name}: {count(len(added), 'player')} added, {len(found) - len(added)} already entered"
        if updated:
            work.label += f", {updated} of them updated"
