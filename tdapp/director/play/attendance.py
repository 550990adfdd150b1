"""Who is here, and who plays in which round."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.play.corrections import clear_outdated
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds import matches, queue
from tdapp.director.rounds.drawing import release_absent
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import at_table, count, listing
from tdapp.models.play import Round
from tdapp.models.tournament import Entry, Placement, Skip, Stage

_VERBS = {
    Attendance.HERE: "Check in",
    Attendance.EXPECTED: "Take back the check-in of",
    Attendance.PAUSED: "Pause",
    Attendance.WITHDRAWN: "Withdraw",
}


def set_attendance(desk: Desk, stage_id: int, entries: Sequence[int], attendance: Attendance) -> None:
    """This decides the rounds to come. Games already published, and their results, stay."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        others = select(Entry.id).where(Entry.attendance != attendance)
        changing = work.session.scalars(others.where(Entry.id.in_([data.entrant(e).id for e in entries]))).all()
        # The stage on show need not be the one that is being played.
        touched = [read_stage(desk, each) for each in dict.fromkeys((stage_id, _stage_in_play(work, data)))]
        work.session.execute(update(Entry).where(Entry.id.in_(changing)).values(attendance=attendance))
        for stage in touched:
            _follow_attendance(desk, work, stage, changing, attendance)
        work.label = (
            f"{_VERBS[attendance]} {data.name(changing[0]) if len(changing) == 1 else count(len(changing), 'player')}"
        )


def send_back(desk: Desk, stage_id: int, entries: Sequence[int]) -> list[int]:
    """Pause them, and hold their matches until they return or are replaced. Returns those matches."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        held = queue.hold(desk, stage_id, entries)
        set_attendance(desk, stage_id, entries, Attendance.PAUSED)
        work.warnings.clear()
        work.label = f"Pause {listing(map(data.name, entries), most=3)}" + (", and send the match back" if held else "")
        return held


def set_skip(desk: Desk, stage_id: int, entries: Sequence[int], round_number: int, *, skip: bool) -> None:
    """In a published round, this says whether someone with no game was absent, or here and unassigned."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        snapshot, round_ = data.snapshot, data.snapshot.round(round_number)
        who = listing(map(data.name, entries), most=3)
        data.rules.require(Action.SKIP_ROUND)
        if round_number < 1 or (
            round_number > snapshot.settings.rounds and not data.system.is_open_ended(data.rules.settings)
        ):
            raise Refusal(f"There is no round {round_number}. The plan has {snapshot.settings.rounds}.")
        if round_.published and skip and (placed := [data.name(e) for e in entries if e in round_.placed]):
            raise Refusal(
                f"{listing(placed)} already has a game or a bye in round {round_number}, which is published. "
                "Enter a forfeit, or unpair the game first."
            )
        if skip:
            new = [entry for entry in entries if round_number not in data.entrant(entry).skips]
            work.session.add_all(Skip(stage_id=stage_id, entry_id=entry, round_number=round_number) for entry in new)
            release_absent(desk, stage_id)
        else:
            skips = delete(Skip).filter_by(stage_id=stage_id, round_number=round_number)
            work.session.execute(skips.where(Skip.entry_id.in_(entries)))
        if round_.published:
            row = matches.round_row(work.session, stage_id, round_number)
            if skip:
                matches.clear_sit_outs(work.session, row, entries)
            else:
                matches.leave_waiting(work.session, row, set(entries) - round_.placed - round_.unassigned)
        work.label = f"Mark {who} as {'absent from' if skip else 'present for'} round {round_number}"


def _stage_in_play(work: Work, data: StageData) -> int:
    own = select(Stage.id).filter_by(tournament_id=data.rules.tournament_id).order_by(Stage.position.desc())
    return work.session.scalar(own.where(Stage.arranged | Stage.id.in_(select(Round.stage_id)))) or data.rules.stage_id


def _follow_attendance(
    desk: Desk, work: Work, data: StageData, changing: Sequence[int], attendance: Attendance
) -> None:
    """``data`` is the stage as it was before."""
    stage_id = data.rules.stage_id
    if attendance in (Attendance.WITHDRAWN, Attendance.EXPECTED) and data.system.in_rounds:
        _leave_before_the_start(desk, work, data, changing)
    if attendance is Attendance.WITHDRAWN:
        # A bye that was asked for in a round to come earns nothing after a withdrawal.
        to_come = Skip.entry_id.in_(changing), Skip.round_number > data.snapshot.published
        work.session.execute(delete(Skip).filter_by(stage_id=stage_id).where(Skip.points.is_not(None), *to_come))
    clear_outdated(desk, work, stage_id, override=False)
    if attendance is not Attendance.HERE:
        release_absent(desk, stage_id)
        remedy = (
            "Enter its result, or put in a substitute."
            if Action.SUBSTITUTE in data.rules.actions
            else "Enter its result or a forfeit."
        )
        gone = set(changing)
        work.warnings += (
            f"{data.name(entry)} still has a game {at_table(match.table)} of round {round_.number}. {remedy}"
            for round_ in data.snapshot.rounds[: data.snapshot.published]
            for match in round_.matches
            for entry in match.entrants
            if not (match.is_over or gone.isdisjoint(data.with_partners([entry])))
        )


def _leave_before_the_start(desk: Desk, work: Work, data: StageData, entries: Sequence[int]) -> None:
    """Until round 1 is published they simply lose their spot, and leave no forfeits behind."""
    stage_id = data.rules.stage_id
    entries = [*entries, *(leader for leader, partner in data.partners.items() if partner in entries)]
    if data.snapshot.published or not any(data.entrant(entry).spot for entry in entries):
        return
    work.session.execute(delete(Placement).where(Placement.stage_id == stage_id, Placement.entry_id.in_(entries)))
    if data.snapshot.rounds:
        work.session.execute(delete(Round).filter_by(stage_id=stage_id))
        matches.fix_placements(desk, stage_id)
        work.warnings.append("The draft of round 1 is discarded, since the field has changed. Draw it again.")
