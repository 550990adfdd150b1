"""Apply the entry rules: the state of a new entry, the caps, and the waiting list.

`settle` runs at the end of every command, so the rules hold however an entry came to be made or changed.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from sqlalchemy import func, select
from sqlalchemy.orm import Session, object_session

from tdapp.director.core import actors
from tdapp.director.core.work import Work
from tdapp.director.guards.rating_scale import scale_of
from tdapp.engine.entries.entry_rules import BOUNDS, Candidate, EntryRules, Scope
from tdapp.engine.entries.lifecycle import SETTLED_FIRST, EntryState, Status
from tdapp.engine.errors import Refusal
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import count, full_name, listing
from tdapp.models import journal
from tdapp.models.base import Json
from tdapp.models.event import Player, Strength
from tdapp.models.rulings import Ruling, RulingKind
from tdapp.models.tournament import Entry, Member, Stage, Tournament

HOLDS_A_PLACE = (Entry.state != EntryState.WAITING) & (Entry.attendance != Attendance.WITHDRAWN)


def rules_of(tournament: Tournament) -> EntryRules:
    stored, session = tournament.entry_rules or {}, object_session(tournament)
    # This is asked for every entry, so the scale is looked up only where it matters.
    ratings = scale_of(session, tournament) if session and stored.keys() & set(BOUNDS) else RatingScale.EGF
    return _rules(tuple(stored.items()), ratings)


def entry_name(entry: Entry) -> str:
    return entry.name or " / ".join(full_name(m.player.family_name, m.player.given_name) for m in entry.members)


def is_team(entry: Entry) -> bool:
    """A pair counts, and so does a named team that has only one player."""
    return bool(entry.name) or len(entry.members) > 1


def strength_of(player: Player, scale: str) -> Strength:
    """Blank, and not stored, if the player has none in this game."""
    return next((strength for strength in player.strengths if strength.scale == scale), None) or Strength(rank="")


def candidates(entry: Entry, scale: str) -> list[Candidate]:
    """One for each of its players. An event rank or rating stands in for both of their own."""
    found, is_custom = [], bool(entry.event_rank) or entry.event_rating is not None
    for member in entry.members:
        own = strength_of(member.player, scale)
        rank, rating = (entry.event_rank, entry.event_rating) if is_custom else (own.rank, own.rating)
        day = (entry.entered_at or datetime.datetime.now()).date()
        found.append(Candidate(day, rank or "", rating, own.games, own.rated_games, own.last_played))
    return found


def unmet(entry: Entry, tournament: Tournament) -> list[str]:
    """The requirements that it misses, waived or not."""
    rules = rules_of(tournament)
    missed = (text for who in candidates(entry, tournament.profile) for text in rules.unmet(who))
    return list(dict.fromkeys(missed)) if tournament.entry_rules else []


def missed_requirements(entries: Sequence[Entry], tournament: Tournament) -> list[str]:
    """A sentence for each entry that misses any, and has no waiver."""
    return [f"{entry_name(e)} {listing(missed)}." for e in entries if not e.waived and (missed := unmet(e, tournament))]


def lacks_rating(entry: Entry, tournament: Tournament) -> bool:
    return rules_of(tournament).needs_rating and not all(c.has_strength for c in candidates(entry, tournament.profile))


def refuse_without_rating(entries: Sequence[Entry], tournament: Tournament) -> None:
    if names := [entry_name(entry) for entry in entries if lacks_rating(entry, tournament)]:
        raise Refusal(f"{tournament.title} needs a rank or rating, and there is none for {listing(names)}.")


def places_taken(session: Session, tournament_id: int) -> Counter[int]:
    """How many entries hold a place, by the stage in which they start."""
    held = select(Entry.start_stage, func.count()).where(Entry.tournament_id == tournament_id, HOLDS_A_PLACE)
    return Counter(dict(session.execute(held.group_by(Entry.start_stage)).all()))


def waiting_list(session: Session, tournament_id: int) -> Sequence[Entry]:
    waiting = select(Entry).filter_by(tournament_id=tournament_id, state=EntryState.WAITING)
    return session.scalars(waiting.order_by(Entry.entered_at, Entry.id)).all()


def full(tournament: Tournament, stage: int) -> Refusal:
    rules = rules_of(tournament)
    if not (most := rules.cap(stage)):
        return Refusal(f"With at most {rules.maximum} entrants, nobody can start as late as stage {stage}.")
    where = tournament.title if stage == 1 else f"The start in stage {stage}"
    return Refusal(
        f"{where} is full, with {count(most, 'place')}. Those who have applied or are invited each hold one. "
        "Settle those entries, or raise the maximum in the entry rules."
    )


def by_invitation_only(tournament: Tournament) -> Refusal:
    return Refusal(f"{tournament.title} is by invitation only, so nobody can apply. Invite them instead.")


def would_move_up(session: Session, tournament: Tournament, entries: Sequence[Entry]) -> bool:
    """Whether any of these, who are on the waiting list, would leave it at once."""
    moving = _moving_up(session, tournament) if _takes_from_waiting_list(session, tournament) else []
    return any(entry in moving for entry in entries)


def admit(work: Work, entries: Sequence[Entry], state: EntryState | None = None) -> None:
    """New entries of one tournament, in the order that they came. Without ``state``, the rules choose it.

    Those that are not yet in the session are added, which spares a long list from being written twice.
    """
    tournament = work.session.get_one(Tournament, entries[0].tournament_id)
    rules = rules_of(tournament)
    if tournament.registration_closed:
        raise actors.locked(work.session, f"The registration for {tournament.title} is closed.")
    if rules.scope is Scope.INVITATION and state is EntryState.APPLIED:
        raise by_invitation_only(tournament)
    refuse_without_rating(entries, tournament)
    state = state or rules.first_state
    stamp(work, tournament, entries, state)
    work.session.add_all(entries)
    work.session.flush()
    seat(work, tournament, entries, may_wait=rules.waiting_list and state is not EntryState.INVITED)
    if state is not EntryState.REGISTERED and (seated := [entry_name(e) for e in entries if e.state is state]):
        work.effects.append(f"{state.label}: {listing(seated)}.")
    work.warnings += missed_requirements(entries, tournament)


def stamp(work: Work, tournament: Tournament, entries: Sequence[Entry], state: EntryState) -> None:
    """Note the time of entry, and each player's strength then."""
    for entry in entries:
        entry.state, entry.entered_at = state, entry.entered_at or work.at
        for member in entry.members:
            own = strength_of(member.player, tournament.profile)
            member.entry_rank, member.entry_rating = own.rank, own.rating


def seat(work: Work, tournament: Tournament, entries: Sequence[Entry], *, may_wait: bool) -> None:
    """Those for whom there is no place join the waiting list."""
    rules = rules_of(tournament)
    if not rules.maximum:
        return
    new = [entry for entry in entries if entry.attendance is not Attendance.WITHDRAWN]
    taken = places_taken(work.session, tournament.id) - Counter(entry.start_stage for entry in new)
    for entry in new:
        most = rules.cap(entry.start_stage)
        if most and taken[entry.start_stage] < most:
            taken[entry.start_stage] += 1
        elif may_wait and most:
            entry.state, entry.waits_as = EntryState.WAITING, entry.state
        else:
            raise full(tournament, entry.start_stage)
    if waiting := [entry_name(entry) for entry in new if entry.state is EntryState.WAITING]:
        work.warnings.append(f"{tournament.title} is full. On the waiting list: {listing(waiting)}.")


def settle(work: Work, step: journal.Step) -> None:
    session = work.session
    _admit_the_rest(work, step)
    gained: Counter[tuple[int, int]] = Counter()
    changes = journal.changes_to(session, step, Entry.__tablename__)
    for change in changes.values():
        for row, sign in ((change.old, -1), (change.new, 1)):
            if row and row["state"] != EntryState.WAITING.value and row["attendance"] != Attendance.WITHDRAWN.value:
                gained[row["tournament_id"], row["start_stage"]] += sign
    for tournament in session.scalars(select(Tournament)).all():
        rules = rules_of(tournament)
        for stage, taken in places_taken(session, tournament.id).items() if rules.maximum else ():
            if gained[tournament.id, stage] > 0 and taken > (rules.cap(stage) or 0):
                raise full(tournament, stage)
        if _takes_from_waiting_list(session, tournament):
            _fill_free_places(work, tournament)
    _warn_of_vain_check_ins(work, changes)
    barred = select(Entry).join(Ruling).where(Ruling.kind == RulingKind.DISQUALIFICATION)
    if back := session.scalar(barred.where(Entry.attendance != Attendance.WITHDRAWN).limit(1)):
        raise Refusal(f"{entry_name(back)} is disqualified. Take that back first, under Desk > Rulings.")


def _takes_from_waiting_list(session: Session, tournament: Tournament) -> bool:
    """Until the first draw, and for good where people join at any time. Later the director chooses the moment."""
    if tournament.status is not Status.PLAY:
        return tournament.status in (Status.NEW, Status.REGISTRATION)
    systems = session.scalars(select(Stage.system).filter_by(tournament_id=tournament.id, position=1))
    return Action.JOIN_DURING_PLAY in system_named(systems.one()).actions


def _warn_of_vain_check_ins(work: Work, changes: Mapping[int, journal.NetChange]) -> None:
    here = Attendance.HERE.value
    came = (key for key, c in changes.items() if c.old and c.new and c.old["attendance"] != here == c.new["attendance"])
    pending = select(Entry).where(Entry.id.in_(list(came)), Entry.state != EntryState.REGISTERED)
    if names := [f"{entry_name(e)} ({e.state.label.lower()})" for e in work.session.scalars(pending)]:
        work.warnings.append(f"Checked in, but not drawn until accepted under Desk > Entries: {listing(names)}.")


def _moving_up(session: Session, tournament: Tournament) -> list[Entry]:
    if not (waiting := waiting_list(session, tournament.id)):
        return []
    rules, taken, moving = rules_of(tournament), places_taken(session, tournament.id), []
    for entry in waiting:
        most = rules.cap(entry.start_stage)
        if entry.attendance is not Attendance.WITHDRAWN and (most is None or taken[entry.start_stage] < most):
            taken[entry.start_stage] += 1
            moving.append(entry)
    return moving


def _fill_free_places(work: Work, tournament: Tournament) -> None:
    moving = _moving_up(work.session, tournament)
    for entry in moving:
        entry.state, entry.waits_as = entry.waits_as or EntryState.REGISTERED, None
    if moved := [entry_name(entry) for entry in moving]:
        work.effects.append(f"From the waiting list: {listing(moved, most=len(moved))}.")
        work.warnings.append(f"Tell those who move up from the waiting list: {listing(moved, most=len(moved))}.")


def _admit_the_rest(work: Work, step: journal.Step) -> None:
    """Entries that the command made and did not admit. One that replaces others, as a team does, takes their state."""
    session = work.session
    if not (new := session.scalars(select(Entry).filter_by(entered_at=None).order_by(Entry.id)).all()):
        return
    entries, left = journal.changes_to(session, step, Entry.__tablename__), {}
    for change in journal.changes_to(session, step, Member.__tablename__).values():
        if change.old and not change.new:
            left[change.old["player_id"]] = change.old, _as_it_was(session, entries, change.old["entry_id"])
    fresh, heirs = defaultdict(list), defaultdict(list)
    admitted = select(Entry.tournament_id, Member.player_id).join(Member).where(Entry.entered_at.is_not(None))
    inside = {(tournament, player) for tournament, player in session.execute(admitted)}
    for entry in new:
        if all(member.player_id in left for member in entry.members):
            _inherit(session, entry, [left[member.player_id] for member in entry.members])
            heirs[entry.tournament_id].append(entry)
        elif all((entry.tournament_id, member.player_id) in inside for member in entry.members):
            # A team that is formed for a later stage, of players who were let in one by one.
            entry.entered_at, entry.waived = work.at, True
        else:
            fresh[entry.tournament_id].append(entry)
    for tournament_id, own in heirs.items():
        seat(work, session.get_one(Tournament, tournament_id), own, may_wait=True)
    for own in fresh.values():
        admit(work, own)


def _as_it_was(session: Session, changes: Mapping[int, journal.NetChange], entry_id: int) -> Json:
    if entry_id in changes and (old := changes[entry_id].old):
        return old
    stored = session.connection().exec_driver_sql("SELECT * FROM entry WHERE id = ?", (entry_id,))
    return dict(stored.mappings().one())


def _inherit(session: Session, entry: Entry, sources: Sequence[tuple[Json, Json]]) -> None:
    """``sources`` has, for each of its players, the rows of their old membership and their old entry."""
    tournament, olds = session.get_one(Tournament, entry.tournament_id), [old for _, old in sources]
    states = {EntryState(old["waits_as"] or old["state"]) for old in olds}
    if any(old["tournament_id"] != tournament.id for old in olds):
        refuse_without_rating([entry], tournament)
    else:
        entry.waived = all(old["waived"] for old in olds)
    entry.state = max(states, key=SETTLED_FIRST.index)
    entry.entered_at = min(datetime.datetime.fromisoformat(old["entered_at"]) for old in olds)
    entry.comment, entry.note = (" ".join(dict.fromkeys(o[key] for o in olds if o[key])) for key in ("comment", "note"))
    for member, (old, _) in zip(entry.members, sources, strict=True):
        member.entry_rank, member.entry_rating = (
            old["entry_rank"],
            old["entry_rating"] and Fraction(old["entry_rating"]),
        )


@lru_cache(maxsize=32)
def _rules(stored: tuple[tuple[str, str], ...], ratings: RatingScale) -> EntryRules:
    return EntryRules(ratings=ratings).changed(dict(stored))
