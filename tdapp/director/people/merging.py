"""Make one player of two entries, as when someone has signed up twice."""

import re
from fractions import Fraction
from typing import Any

from sqlalchemy import delete, select, update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards.admission import is_team
from tdapp.director.people.player_fields import read_fields, write_fields
from tdapp.director.people.registration import delete_entries, release
from tdapp.director.play.attendance import set_attendance
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds.matches import fix_placements
from tdapp.director.setup import stages
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance, Snapshot
from tdapp.engine.words import listing
from tdapp.models.play import Game, GameSide, LineUp, Round, Side, SideEntry, SitOut, SitOutKind
from tdapp.models.rulings import Incident, Ruling
from tdapp.models.tournament import ActionEntry, ApartMember, Entry, Member, Placement, Skip, Stage, Tournament


def merge_players(desk: Desk, stage_id: int, *, keep: int, drop: int) -> None:
    """The kept entry gains the other's games, and whatever it left blank."""
    with desk.command() as work:
        data, chain = read_stage(desk, stage_id), stages.chain(desk, stage_id)
        work.label = f"Merge {data.name(drop)} into {data.name(keep)}"
        if keep == drop:
            raise Refusal("Choose two different entries to merge.")
        for stage in (read_stage(desk, each) for each in chain):
            for round_ in stage.snapshot.rounds:
                if {keep, drop} <= round_.placed and round_.published:
                    where = f"round {round_.number}" + (f" of {stage.rules.name}" if len(chain) > 1 else "")
                    raise Refusal(f"Both entries have a game or a bye in {where}. Unpair one of them first.")
        release(desk, work, stage_id, [drop], "Keep that entry, or withdraw it.")
        kept, dropped = work.get(Entry, keep), work.get(Entry, drop)
        if is_team(kept) or is_team(dropped):
            raise Refusal("Pairs and teams cannot be merged. Drop the player from theirs first.")
        if dropped.attendance is Attendance.HERE:
            kept.attendance = Attendance.HERE
        for stage_of_chain in chain:
            snapshot = read_stage(desk, stage_of_chain).snapshot
            if {keep, drop} <= snapshot.round(snapshot.published + 1).placed:
                set_attendance(desk, stage_of_chain, [drop], Attendance.WITHDRAWN)
        if any(drop in round_.placed for round_ in read_stage(desk, chain[0]).snapshot.rounds):
            kept.start_stage = 1
        _fill_blanks(kept, dropped, data.rules.profile.name)
        for stage_of_chain in chain:
            _clear_rounds(work, stage_of_chain, read_stage(desk, stage_of_chain).snapshot, keep, drop)
        _merge_desk_records(work, kept, dropped)
        _hand_over(work, kept, dropped)
        _warn_of_other_tournaments(work, dropped)
        delete_entries(work, [drop])
        for stage_of_chain in chain:
            fix_placements(desk, stage_of_chain)


def _fill_blanks(kept: Entry, dropped: Entry, scale: str) -> None:
    own, other = read_fields(kept, scale), read_fields(dropped, scale)
    write_fields(kept, scale, {key: text for key, text in other.items() if text and not own[key]})
    kept.event_rating = dropped.event_rating if kept.event_rating is None else kept.event_rating
    player = kept.members[0].player
    player.custom = {**dropped.members[0].player.custom, **player.custom}


def _clear_rounds(work: Work, stage_id: int, snapshot: Snapshot[Any], keep: int, drop: int) -> None:
    """Where either of the two has played, the other was neither away nor left without a game."""
    both = [keep, drop]
    seated = [round_.number for round_ in snapshot.rounds if round_.placed.intersection(both)]
    work.session.execute(
        delete(Skip).filter_by(stage_id=stage_id).where(Skip.entry_id.in_(both), Skip.round_number.in_(seated))
    )
    for round_ in snapshot.rounds:
        needless = both if round_.number in seated else ([drop] if keep in round_.unassigned else [])
        of_round = select(Round.id).filter_by(stage_id=stage_id, number=round_.number)
        work.session.execute(
            delete(SitOut)
            .filter_by(kind=SitOutKind.UNASSIGNED)
            .where(SitOut.entry_id.in_(needless), SitOut.round_id.in_(of_round))
        )


def _hand_over(work: Work, kept: Entry, dropped: Entry) -> None:
    session, keep, drop = work.session, kept.id, dropped.id
    own_sides = select(GameSide.id).join(Game).join(Side, Side.match_id == Game.match_id).join(SideEntry)
    session.execute(
        update(LineUp)
        .filter_by(player_id=dropped.members[0].player_id)
        .where(LineUp.game_side_id.in_(own_sides.where(SideEntry.entry_id == drop)))
        .values(player_id=kept.members[0].player_id)
    )
    for ruling in session.scalars(select(Ruling).where(Ruling.sides != "")):
        ruling.sides = re.sub(rf"\b{drop}\b", str(keep), ruling.sides)
    for table in (SideEntry, SitOut, Ruling):
        session.execute(update(table).filter_by(entry_id=drop).values(entry_id=keep))
    # Where both have a row, the kept entry's stays and the other goes with its entry.
    for shared in (Skip, Placement, ApartMember):
        session.execute(update(shared).prefix_with("OR IGNORE").filter_by(entry_id=drop).values(entry_id=keep))
    for stage in session.scalars(select(Stage).filter_by(tournament_id=kept.tournament_id)):
        picks = {key: stage.source_rule.get(key, []) for key in ("added", "dropped")}
        if not any(keep in picked for picked in picks.values()):
            theirs = {key: picked for key, picked in picks.items() if drop in picked}
            stage.source_rule = stage.source_rule | {k: [keep if e == drop else e for e in theirs[k]] for k in theirs}
    in_play_off = select(ActionEntry.action_id).filter_by(entry_id=keep)
    session.execute(
        update(ActionEntry)
        .where(ActionEntry.entry_id == drop, ActionEntry.action_id.not_in(in_play_off))
        .values(entry_id=keep)
    )


def _warn_of_other_tournaments(work: Work, dropped: Entry) -> None:
    others = select(Tournament.name).join(Entry).join(Member).where(Member.player_id == dropped.members[0].player_id)
    if names := work.session.scalars(others.where(Entry.id != dropped.id)).all():
        work.warnings.append(f"The player of the dropped entry is also in {listing(names)}, and is not merged there.")


def _merge_desk_records(work: Work, kept: Entry, dropped: Entry) -> None:
    """The earlier time and the better state hold, and no payment or note is lost."""
    own, other = kept.members[0].player, dropped.members[0].player
    own.fee_paid, other.fee_paid = own.fee_paid + other.fee_paid, Fraction(0)
    own.fee_waived, own.fee_due = (
        own.fee_waived or other.fee_waived,
        other.fee_due if own.fee_due is None else own.fee_due,
    )
    if dropped.state is EntryState.REGISTERED or kept.state is EntryState.WAITING:
        kept.state, kept.waits_as = dropped.state, dropped.waits_as
    kept.entered_at = min(filter(None, (kept.entered_at, dropped.entered_at)), default=None)
    kept.comment, kept.note = f"{kept.comment} {dropped.comment}".strip(), f"{kept.note} {dropped.note}".strip()
    work.session.execute(update(Incident).filter_by(player_id=other.id).values(player_id=own.id))
