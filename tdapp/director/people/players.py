"""Questions about the players, and about who plays in which round."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.guards.admission import is_team, strength_of
from tdapp.director.people.player_fields import read_fields
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.game.ranks import pairing_rank
from tdapp.engine.stage.snapshot import Attendance, Entrant, Round
from tdapp.engine.words import full_name
from tdapp.models.tournament import Entry


@dataclass(frozen=True)
class PlayerRow:
    entry: int
    player: int
    name: str
    """With whatever tells twins apart."""
    fields: Mapping[str, str]
    rank_number: int
    rating: Fraction | None
    attendance: Attendance
    start_score: int | None
    skips: tuple[int, ...]
    band: int
    has_twin: bool
    apart: tuple[str, ...]
    state: EntryState
    event_rating: str
    """The rating in this event, on the event's scale."""
    plays_for: str = ""
    """The pair or the team, whose attendance, skips, start score and band these are."""
    position: int = 0
    """Their place in their team's board order, from 1."""
    number: int | None = None
    """The pairing number, in a Swiss that has them."""


class Presence(Enum):
    PLAYS = "plays"
    BYE = "bye"
    DUE = "due"
    """Will be drawn."""
    NO_GAME = "no game"
    ABSENT = "absent"
    AWAY = "away"
    """Not checked in, paused or withdrawn."""


@dataclass(frozen=True)
class PresenceRow:
    entry: int
    name: str
    latin_name: str
    rank: str
    club: str
    attendance: Attendance
    rounds: tuple[Presence, ...]


@dataclass(frozen=True)
class RoundRow:
    number: int
    state: str
    players: int
    games: int
    results: int


def players(desk: Desk, stage_id: int) -> list[PlayerRow]:
    """In the order of entry. A pair or a team has a row for each of its players, in board order."""
    with desk.reading() as session:
        data = read_stage(desk, stage_id)
        entries = {e.id: e for e in session.scalars(select(Entry).filter_by(tournament_id=data.rules.tournament_id))}
        start_scores, scale = data.system.start_scores(data.snapshot), data.rules.profile.name
        rows = []
        for entrant in data.everyone.values():
            entry = entries[entrant.id]
            for position, member in enumerate(entry.members, 1):
                row = PlayerRow(
                    entry=entrant.id,
                    player=member.player_id,
                    name=data.name(entrant.id),
                    fields=read_fields(entry, scale, member.player, data.rules.ratings),
                    rank_number=entrant.rank,
                    rating=entrant.rating,
                    state=entry.state,
                    event_rating=data.rules.ratings.text(entry.event_rating),
                    attendance=entrant.attendance,
                    start_score=start_scores.get(entrant.id),
                    skips=tuple(sorted(entrant.skips)),
                    band=data.band(entrant.id),
                    has_twin=entrant.id in data.twins,
                    number=entrant.spot.number if entrant.spot and data.system.has_numbers else None,
                    apart=tuple(group.name for group in data.snapshot.apart if entrant.id in group.members),
                )
                if is_team(entry):
                    rating = strength_of(member.player, scale).rating
                    row = replace(
                        row,
                        name=full_name(member.player.family_name, member.player.given_name),
                        rank_number=pairing_rank(row.fields["rank"], rating),
                        rating=rating,
                        plays_for=row.name,
                        position=position,
                    )
                rows.append(row)
        return rows


def separating_fields(desk: Desk, stage_id: int) -> set[str]:
    """Those of school and team that the draw keeps apart."""
    settings = read_rules(desk, stage_id).settings.as_text()
    return {key for key in ("school", "team") if settings.get(f"same_{key}", "allow") not in ("allow", "no")}


def presence(desk: Desk, stage_id: int) -> list[PresenceRow]:
    data = read_stage(desk, stage_id)
    rounds = _planned_rounds(data)
    return [
        PresenceRow(
            e.id,
            data.name(e.id),
            data.labels[e.id].latin_name,
            data.labels[e.id].rank,
            e.club,
            e.attendance,
            tuple(_presence(e, r) for r in rounds),
        )
        for e in data.snapshot.entrants
    ]


def schedule(desk: Desk, stage_id: int) -> list[RoundRow]:
    data = read_stage(desk, stage_id)
    rows = []
    for round_ in _planned_rounds(data):
        games, results = len(round_.matches), sum(match.is_over for match in round_.matches)
        state = "Draft" if round_.number <= len(data.snapshot.rounds) else "Not drawn"
        taking_part = (
            len(round_.placed)
            + len(data.snapshot.free(round_.number))
            - len(data.system.resting(data.snapshot, round_.number))
        )
        if round_.published:
            state, taking_part = "Finished" if results == games else "In play", len(round_.placed)
        rows.append(RoundRow(round_.number, state, taking_part, games, results))
    return rows


def _planned_rounds(data: StageData) -> list[Round]:
    return [data.snapshot.round(number) for number in range(1, data.snapshot.settings.rounds + 1)]


def _presence(entrant: Entrant, round_: Round) -> Presence:
    if entrant.id in round_.placed:
        return Presence.PLAYS if entrant.id in round_.playing else Presence.BYE
    if round_.published:
        return Presence.NO_GAME if entrant.id in round_.unassigned else Presence.ABSENT
    if round_.number in entrant.skips:
        return Presence.ABSENT
    return Presence.DUE if entrant.attendance is Attendance.HERE else Presence.AWAY
