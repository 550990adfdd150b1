"""Questions about a tournament's entries: their states and terms, the places, and the rules."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import func, select

from tdapp.director.core.desk import Desk
from tdapp.director.guards import admission
from tdapp.director.guards.locks import tournament_of
from tdapp.director.people.entry_terms import read_terms
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.reading.tournament_rows import entries_of
from tdapp.engine.entries.entry_rules import EntryRules
from tdapp.engine.entries.lifecycle import PENDING, SETTLED_FIRST, EntryState
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import both_names, count, listing, ordinal
from tdapp.models.tournament import Entry, Stage


@dataclass(frozen=True)
class EntryView:
    entry: int
    players: tuple[int, ...]
    name: str
    club: str
    state: EntryState
    attendance: Attendance
    entered_at: datetime.datetime
    waiting_place: int | None
    accepted: EntryState | None
    strength: str
    """The official rank and rating."""
    strength_at_entry: str
    terms: Mapping[str, str]
    unmet: tuple[str, ...]
    waived: bool

    @property
    def standing(self) -> str:
        """The state, in words."""
        if self.attendance is Attendance.WITHDRAWN:
            return "Withdrawn"
        return f"Waiting, {ordinal(self.waiting_place)}" if self.waiting_place else self.state.label

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING and self.attendance is not Attendance.WITHDRAWN

    @property
    def event_strength(self) -> str:
        return " ".join(filter(None, (self.terms["event_rank"], self.terms["event_rating"])))

    @property
    def late_start(self) -> str:
        return "" if self.terms["start_stage"] == "1" else f"Stage {self.terms['start_stage']}"

    @property
    def requirements(self) -> str:
        return f"{'Waived: ' if self.waived else ''}{listing(self.unmet)}" if self.unmet else ""


@dataclass(frozen=True)
class Places:
    """The places for those who start in one stage."""

    stage: int
    taken: int
    cap: int | None


def entry_rules(desk: Desk, stage_id: int) -> EntryRules:
    with desk.reading() as session:
        return admission.rules_of(tournament_of(session, stage_id))


def entry_views(desk: Desk, stage_id: int) -> list[EntryView]:
    """First come, first listed."""
    with desk.reading() as session:
        data, tournament = read_stage(desk, stage_id), tournament_of(session, stage_id)
        entries = sorted(entries_of(session, tournament.id), key=lambda entry: (entry.entered_at, entry.id))
        waiting = (e.id for e in entries if e.state is EntryState.WAITING and e.attendance is not Attendance.WITHDRAWN)
        queue = {entry: place for place, entry in enumerate(waiting, 1)}

        def shown(strengths: Sequence[tuple[str, Fraction | None]]) -> str:
            texts = (
                (rank * data.rules.profile.has_ranks, data.rules.ratings.text(rating, rank))
                for rank, rating in strengths
            )
            return " / ".join(filter(None, (" ".join(parts).strip() for parts in texts)))

        views = []
        for entry in entries:
            official = [admission.strength_of(member.player, tournament.profile) for member in entry.members]
            name = data.name(entry.id) if entry.id in data.twins else admission.entry_name(entry)
            assert entry.entered_at is not None
            views.append(
                EntryView(
                    entry=entry.id,
                    players=tuple(member.player_id for member in entry.members),
                    name=both_names(name, data.labels[entry.id].latin_name),
                    club=" / ".join(dict.fromkeys(m.player.club for m in entry.members if m.player.club)),
                    state=entry.state,
                    attendance=entry.attendance,
                    entered_at=entry.entered_at,
                    waiting_place=queue.get(entry.id),
                    accepted=entry.accepted,
                    strength=shown([(own.rank, own.rating) for own in official]),
                    strength_at_entry=shown([(member.entry_rank, member.entry_rating) for member in entry.members]),
                    terms=read_terms(entry, tournament.profile, data.rules.ratings),
                    unmet=tuple(admission.unmet(entry, tournament)),
                    waived=entry.waived,
                )
            )
        return views


def places(desk: Desk, stage_id: int) -> list[Places]:
    """One for each stage of the tournament."""
    with desk.reading() as session:
        tournament = tournament_of(session, stage_id)
        rules, taken = admission.rules_of(tournament), admission.places_taken(session, tournament.id)
        positions = select(Stage.position).filter_by(tournament_id=tournament.id).order_by(Stage.position)
        return [Places(stage, taken[stage], rules.cap(stage)) for stage in session.scalars(positions)]


def head_count(desk: Desk, stage_id: int) -> Counter[EntryState]:
    """Without those who have withdrawn."""
    with desk.reading() as session:
        own = select(Entry.state, func.count()).filter_by(tournament_id=tournament_of(session, stage_id).id)
        staying = own.where(Entry.attendance != Attendance.WITHDRAWN).group_by(Entry.state)
        return Counter(dict(session.execute(staying).all()))


def holding_up(desk: Desk, stage_id: int) -> int:
    """How many applications and invitations must be settled before the stage can start."""
    if not read_rules(desk, stage_id).system.waits_for_entries:
        return 0
    heads = head_count(desk, stage_id)
    return sum(heads[state] for state in PENDING)


def places_in_words(desk: Desk, stage_id: int) -> str:
    heads, (first, *later) = head_count(desk, stage_id), places(desk, stage_id)
    parts = [
        f"{heads[state]} {state.value}" for state in SETTLED_FIRST if heads[state] or state is EntryState.REGISTERED
    ]
    if first.cap:
        parts.append(f"{first.taken} of {count(first.cap, 'place')} taken")
        parts += (f"{each.taken} of {each.cap} from stage {each.stage}" for each in later if each.cap)
    return " · ".join(parts)
