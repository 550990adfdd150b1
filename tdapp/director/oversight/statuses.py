"""Take a tournament from status to status, and lock it. Drawing and publishing take the first steps by themselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.guards import first_draw_checks
from tdapp.director.guards.admission import rules_of
from tdapp.director.guards.locks import open_tournament, tournament_of
from tdapp.director.oversight import closing
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds.clashes import clashes
from tdapp.director.rounds.progress import missing_results
from tdapp.director.setup import stages
from tdapp.engine.entries.entry_rules import Scope
from tdapp.engine.entries.lifecycle import FLOW, FROZEN, Finding, Fix, Status
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, listing, tidy
from tdapp.models.tournament import Stage

_NEXT = dict(pairwise(FLOW))
VERBS = {
    Status.REGISTRATION: "Open the registration",
    Status.PAIRING: "Go on to pairing",
    Status.PLAY: "Start play",
    Status.CLOSED: "Close the tournament",
}


@dataclass(frozen=True)
class Situation:
    """Where a tournament stands, as far as that can be read without loading a stage."""

    name: str
    status: Status
    scope: Scope
    registration_closed: bool
    no_challenges: bool
    read_only: bool
    lock_note: str
    unrated: bool

    @property
    def locks(self) -> list[str]:
        on = {"registration closed": self.registration_closed, "no new challenges": self.no_challenges}
        return [name for name, is_on in (on | {"read-only": self.read_only}).items() if is_on]


def situation(desk: Desk, stage_id: int) -> Situation:
    def load(session: Session) -> Situation:
        t, row = tournament_of(session, stage_id), actors.keyboard_row(session)
        locks = t.registration_closed, t.no_challenges, row.read_only
        return Situation(t.title, t.status, rules_of(t).scope, *locks, row.lock_note, t.unrated)

    return desk.remember(("situation", stage_id), load)


def next_status(desk: Desk, stage_id: int) -> Status | None:
    """From play it goes back to pairing while there is a stage to come."""
    status = situation(desk, stage_id).status
    return Status.PAIRING if status is Status.PLAY and _stage_to_pair(desk, stage_id) else _NEXT.get(status)


def findings(desk: Desk, stage_id: int, target: Status) -> list[Finding]:
    """The checks of the step to this status, those that block it first."""
    with desk.reading() as session:
        tournament = tournament_of(session, stage_id)
        coming = read_stage(desk, _stage_to_pair(desk, stage_id) or stages.chain(desk, stage_id)[-1])
        found = list(first_draw_checks.of_any_step(session, tournament)) if target in FLOW else []
        if target is Status.PAIRING:
            found = [*first_draw_checks.before_pairing(session, session.get_one(Stage, coming.rules.stage_id))]
            found += _of_the_field(desk, coming)
        elif target is Status.PLAY:
            found += _before_play(coming)
        elif target is Status.CLOSED:
            found += closing.before_closing(desk, stage_id)
        elif target is Status.DELETED:
            found += (f for stage in stages.chain(desk, stage_id) for f in closing.open_games(read_stage(desk, stage)))
        return sorted(found, key=lambda finding: finding.weight.value)


def go_to(desk: Desk, stage_id: int, target: Status) -> None:
    """Forward through every step between, back while nothing is drawn, or aside. Raises `Blocked` with the causes."""
    with desk.command() as work:
        tournament = tournament_of(work.session, stage_id)
        name, status = tournament.title, tournament.status
        if target is status:
            return
        if target in (Status.PARKED, Status.DELETED):
            work.warnings += _pass(desk, stage_id, target)
            tournament.resumes_as = tournament.resumes_as if status in (Status.PARKED, Status.DELETED) else status
            tournament.status, work.label = target, f"{'Park' if target is Status.PARKED else 'Delete'} {name}"
            return
        open_tournament(work.session, stage_id)
        if FLOW.index(target) < FLOW.index(status) and target is not next_status(desk, stage_id):
            if first_draw_checks.is_drawn(work.session, stages.chain(desk, stage_id)[0]):
                raise Refusal(f"{name} has been drawn. Take its rounds back first, and the status follows.")
            tournament.status, work.label = target, f"Take {name} back to {target.value}"
            return
        while tournament.status is not target:
            step = target if tournament.status is Status.PLAY else _NEXT[tournament.status]
            work.warnings += _pass(desk, stage_id, step)
            tournament.status = step
        work.label = f"{name}: {VERBS[target].lower()}"
        if target is Status.CLOSED:
            winners = closing.store_results(desk, work, stage_id)
            work.label = f"Close {name}" + (f". {winners}" if winners else "")
            work.backup = "closed"


def resume(desk: Desk, stage_id: int, reason: str = "") -> None:
    """Reopen a closed tournament, or bring a parked or deleted one back to the status that it had."""
    with desk.command() as work:
        tournament = tournament_of(work.session, stage_id)
        if tournament.status not in FROZEN:
            raise Refusal(f"{tournament.title} is not closed, parked or deleted.")
        work.label = f"{tournament.status.way_back} {tournament.title}" + (f": {tidy(reason)}" if tidy(reason) else "")
        tournament.status, tournament.resumes_as = tournament.resumes_as or Status.PLAY, None
        # Its people and tables were free for others meanwhile.
        for stage in stages.chain(desk, stage_id):
            for number in missing_results(desk, stage):
                work.warnings += clashes(desk, stage, number)


def set_locks(
    desk: Desk, stage_id: int, *, registration_closed: bool | None = None, no_challenges: bool | None = None
) -> None:
    with desk.command() as work:
        tournament, told = tournament_of(work.session, stage_id), []
        if registration_closed not in (None, tournament.registration_closed):
            tournament.registration_closed = bool(registration_closed)
            told.append(f"{'close' if registration_closed else 'reopen'} the registration")
        if no_challenges not in (None, tournament.no_challenges):
            tournament.no_challenges = bool(no_challenges)
            told.append(f"{'stop' if no_challenges else 'allow'} new challenges")
        work.label = f"{tournament.title}: {listing(told)}"


def set_read_only(desk: Desk, read_only: bool | None = None, note: str | None = None) -> None:
    """For the whole event. It stops Undo too, and so is no undo step itself. The note is shown by every lock."""
    with desk.logged() as work:
        row, told = actors.keyboard_row(work.session), []
        if read_only not in (None, row.read_only):
            row.read_only = bool(read_only)
            told.append("Make the event read-only" if read_only else "Lift the read-only lock")
        if note is not None and tidy(note) != row.lock_note:
            row.lock_note = tidy(note)
            told.append(f"Note on the locks: {row.lock_note or 'none'}")
        work.session.add(row)
        work.label = ". ".join(told)


def _pass(desk: Desk, stage_id: int, target: Status) -> list[str]:
    cannot = {Status.REGISTRATION: "take entries", Status.PAIRING: "be paired", Status.PLAY: "start play"}
    opening = f"{situation(desk, stage_id).name} cannot {cannot.get(target, f'be {target.value}')} yet:"
    return first_draw_checks.pass_or_refuse(opening, findings(desk, stage_id, target))


def _stage_to_pair(desk: Desk, stage_id: int) -> int | None:
    """The first that has not begun. Where games come one by one, a stage is under way once the status says so."""
    with desk.reading() as session:
        chain, in_play = stages.chain(desk, stage_id), tournament_of(session, stage_id).status is Status.PLAY
        return next((stage for stage in chain[in_play:] if not first_draw_checks.has_begun(session, stage)), None)


def _of_the_field(desk: Desk, data: StageData) -> Iterator[Finding]:
    if data.rules.source is not None:
        if unfinished := list(closing.unfinished(desk, data.rules.source)):
            yield from unfinished
        elif (entrants := len(data.snapshot.entrants)) < 2:
            yield Finding(f"{data.rules.name} would have {count(entrants, 'entrant')}, and needs two.", Fix.STAGES)
        return
    staying = [entrant for entrant in data.snapshot.entrants if entrant.attendance is not Attendance.WITHDRAWN]
    here, needed = sum(entrant.attendance is Attendance.HERE for entrant in staying), data.system.per_table
    if len(staying) < needed:
        text = f"A draw needs {needed} entrants, and {len(staying)} registered."
        yield Finding(text, Fix.ENTRIES if data.unregistered else Fix.PLAYERS)
    elif here < needed and Action.JOIN_DURING_PLAY not in data.rules.actions:
        yield Finding(f"A draw needs {needed} entrants, and {here} checked in.", Fix.CHECK_IN)


def _before_play(data: StageData) -> Iterator[Finding]:
    stage_id = data.rules.stage_id
    if data.system.in_rounds and not data.snapshot.published:
        state = "is still a draft" if data.snapshot.rounds else "has not been drawn"
        yield Finding(f"Round 1 {state}. Play starts when it is published.", Fix.PAIRINGS, stage_id=stage_id)
    yield from (Finding(fault, Fix.PAIRINGS, stage_id=stage_id) for fault in data.system.faults(data.snapshot))
