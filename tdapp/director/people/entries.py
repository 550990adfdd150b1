"""Apply, invite, accept, refuse and edit entries. The director records both sides of each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import delete, select, union

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards import admission, first_draw_checks
from tdapp.director.guards.admission import entry_name, rules_of
from tdapp.director.guards.locks import open_tournament
from tdapp.director.guards.rating_scale import scale_of
from tdapp.director.people import registration
from tdapp.director.people.entry_terms import CUSTOM, TERMS, parse_terms, write_terms
from tdapp.director.people.registration import release
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.setup import stages
from tdapp.engine.entries.entry_rules import Bound, EntryRules, Scope
from tdapp.engine.entries.lifecycle import PENDING, Asker, EntryState, after_change_of_terms
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, listing
from tdapp.models.play import SideEntry, SitOut
from tdapp.models.tournament import ActionEntry, Entry, Placement, Tournament


def change_rules(desk: Desk, stage_id: int, changes: Mapping[str, str], *, override: bool = False) -> None:
    """Nobody who is entered loses their place by it. Objects once play has begun."""
    with desk.command() as work:
        tournament = open_tournament(work.session, stage_id)
        old = replace(rules_of(tournament), ratings=scale_of(work.session, tournament))
        new, about = old.changed(changes), old.described()
        before, after, defaults = old.as_text(), new.as_text(), EntryRules().as_text()
        if before == after:
            return
        if first_draw_checks.has_begun(work.session, stages.chain(desk, stage_id)[0]):
            work.object(
                [f"{tournament.title} has begun, and its players entered under the old rules."], override=override
            )
        tournament.entry_rules = {key: text for key, text in after.items() if text != defaults[key]}
        told = (f"{about[k].label.lower()} {text or 'none'}" for k, text in after.items() if text != before[k])
        work.label = f"Entry rules of {tournament.title}: {listing(told, most=20)}"
        work.warnings += first_draw_checks.over_the_caps(work.session, tournament)


def enter(
    desk: Desk,
    stage_id: int,
    player: Mapping[str, str],
    terms: Mapping[str, str] | None = None,
    *,
    asker: Asker = Asker.BOTH,
    checked_in: bool = False,
) -> int:
    """A new player. The director invites, and a player who asks for their own terms has applied. Returns the entry."""
    with desk.command() as work:
        tournament, values = (
            open_tournament(work.session, stage_id),
            parse_terms(terms or {}, read_rules(desk, stage_id).ratings),
        )
        entry = work.get(Entry, registration.add_player(desk, stage_id, player, checked_in=checked_in))
        rules, is_custom = rules_of(tournament), _write(desk, work, stage_id, [entry], values, asker)
        state = rules.first_state
        if asker is Asker.DIRECTOR:
            state = EntryState.INVITED
        elif asker is Asker.PLAYER and (is_custom or rules.scope is Scope.INVITATION):
            state = EntryState.APPLIED
        admission.admit(work, [entry], state)
        work.label = f"{'Invite' if asker is Asker.DIRECTOR else 'Enter'} {entry_name(entry)}"
        return entry.id


def accept(desk: Desk, stage_id: int, entries: Sequence[int], *, override: bool = False) -> None:
    """Register them. Objects to a missed requirement, which an override waives, and to passing the waiting list."""
    with desk.command() as work:
        tournament, chosen = _chosen(desk, work, stage_id, entries)
        chosen = [entry for entry in chosen if entry.state is not EntryState.REGISTERED]
        if (no_room := _without_room(work, tournament, chosen)) and len(no_room) < len(chosen):
            chosen = [entry for entry in chosen if entry not in no_room]
            work.warnings.append(f"{tournament.title} is full. Still waiting: {listing(map(entry_name, no_room))}.")
        admission.refuse_without_rating(chosen, tournament)
        objections = admission.missed_requirements(chosen, tournament) + _passed_over(work, tournament, chosen)
        for entry in chosen:
            entry.waived = entry.waived or bool(admission.unmet(entry, tournament))
            entry.accepted = next((state for state in (entry.state, entry.waits_as) if state in PENDING), None)
            entry.state, entry.waits_as = EntryState.REGISTERED, None
        _refuse_past_the_cap(work, tournament, chosen)
        work.object(objections, override=override)
        registration.warn_of_no_room(desk, work, stage_id, [entry.id for entry in chosen])
        work.label = f"Accept {_who(chosen)}"


def set_state(desk: Desk, stage_id: int, entries: Sequence[int], state: EntryState) -> None:
    """Invite them, record that they have applied, or put them on the waiting list."""
    assert state is not EntryState.REGISTERED
    with desk.command() as work:
        tournament, chosen = _chosen(desk, work, stage_id, entries)
        chosen, rules = [entry for entry in chosen if entry.state is not state], rules_of(tournament)
        if state is EntryState.APPLIED and rules.scope is Scope.INVITATION:
            raise admission.by_invitation_only(tournament)
        _unsettle(desk, work, stage_id, chosen, state)
        if state is not EntryState.WAITING:
            _refuse_past_the_cap(work, tournament, chosen)
        elif admission.would_move_up(work.session, tournament, chosen):
            raise Refusal("There would be a free place, and so nothing to wait for. Lower the maximum first.")
        labels = {EntryState.INVITED: "Invite {}", EntryState.APPLIED: "Record the application of {}"}
        work.label = labels.get(state, "Put {} on the waiting list").format(_who(chosen))


def refuse(desk: Desk, stage_id: int, entries: Sequence[int]) -> None:
    """The director refuses or removes them, or they decline or cancel. Their places are free again."""
    with desk.command() as work:
        _, chosen = _chosen(desk, work, stage_id, entries)
        verbs = {EntryState.APPLIED: "Refuse the application of", EntryState.INVITED: "Drop the invitation of"}
        verb = verbs.get(chosen[0].state, "Remove") if len({entry.state for entry in chosen}) == 1 else "Remove"
        work.label = f"{verb} {_who(chosen)}"
        registration.remove_players(desk, stage_id, [entry.id for entry in chosen])


def edit(
    desk: Desk, stage_id: int, entries: Sequence[int], texts: Mapping[str, str], asker: Asker = Asker.BOTH
) -> None:
    """A rank, rating or start stage that one side asks for leaves the entry pending until the other accepts."""
    with desk.command() as work:
        (tournament, chosen), values = (
            _chosen(desk, work, stage_id, entries),
            parse_terms(texts, read_rules(desk, stage_id).ratings),
        )
        altered = _write(desk, work, stage_id, chosen, values, asker)
        for entry in altered:
            if entry.state is EntryState.WAITING:
                entry.waits_as = after_change_of_terms(entry.waits_as or EntryState.REGISTERED, asker)
            elif (state := after_change_of_terms(entry.state, asker)) is not entry.state:
                _unsettle(desk, work, stage_id, [entry], state)
                work.effects.append(f"{state.label}: {entry_name(entry)}.")
        _refuse_past_the_cap(work, tournament, altered)
        admission.refuse_without_rating(altered, tournament)
        if values.keys() - {"comment", "note"}:
            work.warnings += admission.missed_requirements(chosen, tournament)
        # The log is printed and passed around, so it names a private note without its text.
        told = (TERMS[k].label.lower() + ("" if k == "note" else f" {v or 'none'}") for k, v in texts.items())
        work.label = f"Entry of {_who(chosen)}: {listing(told)}"


def waive(desk: Desk, stage_id: int, entries: Sequence[int], *, waived: bool = True) -> None:
    with desk.command() as work:
        tournament, chosen = _chosen(desk, work, stage_id, entries)
        chosen = [e for e in chosen if e.waived != waived and (e.waived or admission.unmet(e, tournament))]
        work.effects += admission.missed_requirements(chosen, tournament)
        for entry in chosen:
            entry.waived = waived
        work.label = f"{'Waive' if waived else 'No longer waive'} the requirements for {_who(chosen)}"


def _chosen(desk: Desk, work: Work, stage_id: int, entries: Sequence[int]) -> tuple[Tournament, list[Entry]]:
    tournament, data = open_tournament(work.session, stage_id), read_stage(desk, stage_id)
    if not entries:
        raise Refusal("Choose one or more entries first.")
    return tournament, [work.get(Entry, data.entrant(entry).id) for entry in dict.fromkeys(entries)]


def _who(entries: Sequence[Entry]) -> str:
    return listing(map(entry_name, entries)) if len(entries) < 4 else count(len(entries), "entry", "entries")


def _write(
    desk: Desk, work: Work, stage_id: int, entries: Sequence[Entry], values: Mapping[str, object], asker: Asker
) -> list[Entry]:
    """Returns those whose rank, rating or start stage has changed."""
    tournament, chain = open_tournament(work.session, stage_id), stages.chain(desk, stage_id)
    altered = [e for e in entries if any(key in values and values[key] != getattr(e, key) for key in CUSTOM)]
    start, rules = values.get("start_stage"), rules_of(tournament)
    if isinstance(start, int) and (moving := [entry for entry in entries if entry.start_stage != start]):
        if start > len(chain):
            raise Refusal(f"{tournament.title} has {count(len(chain), 'stage')}, so nobody can start in stage {start}.")
        for entry in moving if asker is Asker.PLAYER and start > 1 and rules.late_start_from is not None else ():
            # This goes before the new terms are written, so that asking for a rank cannot earn a later start.
            if not all(map(rules.may_ask_to_start_late, admission.candidates(entry, tournament.profile))):
                raise Refusal(
                    f"Players may ask for a later start from {Bound().write(rules.late_start_from or '')} up, and "
                    f"{entry_name(entry)} is not that strong. A director can still grant it."
                )
        stages.set_start_stage(desk, chain[start - 1], [entry.id for entry in moving])
    for entry in entries:
        write_terms(entry, tournament.profile, values)
    return altered


def _unsettle(desk: Desk, work: Work, stage_id: int, entries: Sequence[Entry], state: EntryState) -> None:
    ids = [entry.id for entry in entries]
    release(desk, work, stage_id, ids, "They stay registered, unless you withdraw them.")
    used = union(*(select(t.entry_id).where(t.entry_id.in_(ids)) for t in (SideEntry, SitOut, ActionEntry)))
    drawn = set(work.session.scalars(used))
    if names := [entry_name(entry) for entry in entries if entry.id in drawn]:
        raise Refusal(
            f"Already drawn or placed, and so registered for good: {listing(names)}. "
            "Discard the draft if that is all there is, or withdraw them."
        )
    work.session.execute(delete(Placement).where(Placement.entry_id.in_(ids)))
    for entry in entries:
        entry.state, entry.waits_as = state, entry.state if state is EntryState.WAITING else None
        entry.accepted = None


def _refuse_past_the_cap(work: Work, tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Each counts once, so a tournament that is exactly full still allows this."""
    rules, taken = rules_of(tournament), admission.places_taken(work.session, tournament.id)
    for entry in entries:
        most, holds = rules.cap(entry.start_stage), entry.state is not EntryState.WAITING
        if most is not None and (not most or (holds and taken[entry.start_stage] > most)):
            raise admission.full(tournament, entry.start_stage)


def _without_room(work: Work, tournament: Tournament, chosen: Sequence[Entry]) -> list[Entry]:
    """Those on the waiting list for whom no place is left, once the earlier ones have theirs."""
    rules, taken, left = rules_of(tournament), admission.places_taken(work.session, tournament.id), []
    for entry in (e for e in admission.waiting_list(work.session, tournament.id) if e in chosen):
        most = rules.cap(entry.start_stage)
        if most is not None and taken[entry.start_stage] >= most:
            left.append(entry)
        taken[entry.start_stage] += 1
    return left


def _passed_over(work: Work, tournament: Tournament, chosen: Sequence[Entry]) -> list[str]:
    waiting = [
        e for e in admission.waiting_list(work.session, tournament.id) if e.attendance is not Attendance.WITHDRAWN
    ]
    ahead = [
        entry_name(entry)
        for index, entry in enumerate(waiting)
        if entry not in chosen and any(e in chosen and e.start_stage == entry.start_stage for e in waiting[index:])
    ]
    return [f"Earlier on the waiting list: {listing(ahead)}."] if ahead else []
