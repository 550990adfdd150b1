"""What stands between a stage's entries and its first draw."""

from collections.abc import Iterator

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from tdapp.director.core import actors
from tdapp.director.guards import admission
from tdapp.director.guards.fee_accounts import debtors
from tdapp.engine.entries.entry_rules import Scope
from tdapp.engine.entries.lifecycle import Blocked, EntryState, Finding, Fix, Weight
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import system_named
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing
from tdapp.models.play import Match, Round
from tdapp.models.tournament import Entry, Stage, Tournament


def has_begun(session: Session, stage_id: int) -> bool:
    """Whether the stage has a published round, or a match outside any round."""
    matches = select(Match.id).outerjoin(Round, Round.id == Match.round_id).where(Match.stage_id == stage_id)
    return session.scalar(matches.where(or_(Round.published, Match.round_id.is_(None))).limit(1)) is not None


def is_drawn(session: Session, stage_id: int) -> bool:
    """Whether the stage has begun, or has a draft."""
    return any(session.scalar(select(table.id).filter_by(stage_id=stage_id).limit(1)) for table in (Round, Match))


def before_pairing(session: Session, stage: Stage) -> list[Finding]:
    debts = of_fees(session, stage.tournament_id) if stage.position == 1 else ()
    return [*of_any_step(session, stage.tournament), *_of_entries(session, stage), *debts]


def pass_or_refuse(opening: str, findings: list[Finding]) -> list[str]:
    """Raises `Blocked` with all that is in the way, and otherwise returns the warnings."""
    if blocking := tuple(finding for finding in findings if finding.blocks):
        raise Blocked(opening, blocking)
    return [finding.text for finding in findings if finding.weight is Weight.WARNS]


def let_pair(session: Session, stage: Stage) -> list[str]:
    return pass_or_refuse(
        say("{tournament} cannot be paired yet:", tournament=stage.tournament.title), before_pairing(session, stage)
    )


def of_any_step(session: Session, tournament: Tournament) -> Iterator[Finding]:
    if admission.rules_of(tournament).scope is Scope.OFFICIAL and actors.director_at_keyboard(session) is None:
        yield Finding(say("An official tournament needs a named director."), Fix.DIRECTORS)


def over_the_caps(session: Session, tournament: Tournament) -> Iterator[str]:
    """A sentence for each stage with more entries than places, which can only come of lowering the maximum."""
    rules = admission.rules_of(tournament)
    for stage, taken in sorted(admission.places_taken(session, tournament.id).items()):
        if (most := rules.cap(stage)) is not None and taken > most:
            if stage == 1:
                yield say_n(
                    "{tournament} has {n} entry, and room for {most}.",
                    "{tournament} has {n} entries, and room for {most}.",
                    taken,
                    tournament=tournament.title,
                    most=most,
                )
            else:
                yield say_n(
                    "The start in stage {stage} has {n} entry, and room for {most}.",
                    "The start in stage {stage} has {n} entries, and room for {most}.",
                    taken,
                    stage=stage,
                    most=most,
                )


def _of_entries(session: Session, stage: Stage) -> Iterator[Finding]:
    tournament, rules = stage.tournament, admission.rules_of(stage.tournament)
    staying = select(Entry).where(Entry.tournament_id == tournament.id, Entry.attendance != Attendance.WITHDRAWN)
    if not tournament.entry_rules:
        # With nothing to ask of them, the plain entries of a large field need not be loaded.
        staying = staying.where((Entry.state != EntryState.REGISTERED) | (Entry.start_stage > 1))
    entries = session.scalars(staying.order_by(Entry.id)).all()

    def names(chosen: Iterator[Entry]) -> str:
        return listing(map(admission.entry_name, chosen))

    in_rounds = system_named(stage.system).in_rounds
    weight = Weight.BLOCKS if system_named(stage.system).waits_for_entries else Weight.NOTES
    if applied := names(e for e in entries if e.state is EntryState.APPLIED):
        yield Finding(say("Applied, and not yet accepted: {applied}.", applied=applied), Fix.ENTRIES, weight)
    if invited := names(e for e in entries if e.state is EntryState.INVITED):
        yield Finding(say("Invited, with no answer yet: {invited}.", invited=invited), Fix.ENTRIES, weight)
    starting = [e for e in entries if e.state is EntryState.REGISTERED and e.start_stage == stage.position]
    if stage.position == 1:
        yield from (Finding(text, Fix.ENTRIES) for text in over_the_caps(session, tournament))
        if len(starting) < rules.minimum:
            text = say_n(
                "It needs {n} entrant, and {registered} registered to start in stage 1.",
                "It needs {n} entrants, and {registered} registered to start in stage 1.",
                rules.minimum,
                registered=len(starting),
            )
            yield Finding(text, Fix.ENTRY_RULES)
        elif (here := sum(e.attendance is Attendance.HERE for e in starting)) < rules.minimum and in_rounds:
            text = say_n(
                "It needs {n} entrant, and only {here} of those registered checked in.",
                "It needs {n} entrants, and only {here} of those registered checked in.",
                rules.minimum,
                here=here,
            )
            yield Finding(text, Fix.CHECK_IN, Weight.WARNS)
        if waiting := names(e for e in entries if e.state is EntryState.WAITING):
            yield Finding(
                say("On the waiting list, and so not drawn: {waiting}.", waiting=waiting), Fix.ENTRIES, Weight.WARNS
            )
    if unrated := names(e for e in starting if admission.lacks_rating(e, tournament)):
        yield Finding(say("A rank or rating is needed for {unrated}.", unrated=unrated), Fix.ENTRIES)
    if missing := names(e for e in starting if not e.waived and admission.unmet(e, tournament)):
        yield Finding(
            say("A requirement is neither met nor waived for {missing}.", missing=missing), Fix.ENTRIES, Weight.WARNS
        )
    if later := names(e for e in entries if e.state is EntryState.REGISTERED and e.start_stage > stage.position):
        yield Finding(say("Starting in a later stage: {later}.", later=later), Fix.ENTRIES, Weight.NOTES)


def of_fees(session: Session, tournament_id: int) -> Iterator[Finding]:
    if owing := debtors(session, tournament_id):
        yield Finding(say("Fees are still owed by {names}.", names=listing(owing)), Fix.FEES, Weight.WARNS)
