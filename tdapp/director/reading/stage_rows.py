"""Turn a stage's rows into the records of a snapshot."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from sqlalchemy import Executable, select
from sqlalchemy.orm import Session

from tdapp.director.reading.decision_rows import strength_basis, strength_columns
from tdapp.director.reading.parameters import STAGE, TOURNAMENT
from tdapp.engine.entries.entry_rules import Basis
from tdapp.engine.game.countries import one_spelling
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.ranks import pairing_rank
from tdapp.engine.game.results import Result
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.words import decimal, fold, full_name
from tdapp.models.event import Player, Strength
from tdapp.models.play import Ending, Game, GameSide, Match, Round, Side, SideEntry, SitOut, SitOutKind
from tdapp.models.tournament import ActionEntry, ApartGroup, ApartMember, Entry, Member, Placement, Skip, StageAction

PLAY_OFF = "play-off"

_SKIPS = select(Skip.entry_id, Skip.round_number, Skip.points).filter_by(stage_id=STAGE).order_by(Skip.round_number)
_START_RANKS = select(Placement.entry_id, Placement.start_rank).filter_by(stage_id=STAGE)
_ENTRIES = select(*Entry.__table__.columns).filter_by(tournament_id=TOURNAMENT).order_by(Entry.id)
_SIDES = (
    select(Side.match_id, Side.position, SideEntry.entry_id)
    .join(Match, Match.id == Side.match_id)
    .outerjoin(SideEntry)
    .where(Match.stage_id == STAGE)
    .order_by(Side.match_id, Side.position, SideEntry.id)
)
_SCORES = (
    select(GameSide.game_id, GameSide.score)
    .join(Game)
    .join(Match)
    .where(Match.stage_id == STAGE)
    .order_by(GameSide.game_id, GameSide.position)
)
_GAMES = (
    select(Game.id, Game.match_id, Game.handicap, Game.ending, Game.margin, Game.provisional, Game.komi, Game.unrated)
    .join(Match)
    .where(Match.stage_id == STAGE)
    .order_by(Game.match_id, Game.number)
)
_MATCHES = (
    select(Match.id, Match.round_id, Match.table_number, Match.slot)
    .filter_by(stage_id=STAGE)
    .order_by(Match.table_number, Match.id)
)
_SIT_OUTS = (
    select(SitOut.round_id, SitOut.entry_id, SitOut.kind).join(Round).where(Round.stage_id == STAGE).order_by(SitOut.id)
)
_ROUNDS = select(Round.id, Round.number, Round.published).filter_by(stage_id=STAGE).order_by(Round.number)
_APART = select(ApartGroup).filter_by(tournament_id=TOURNAMENT).order_by(ApartGroup.id)
_PLAY_OFFS = select(StageAction).filter_by(stage_id=STAGE, kind=PLAY_OFF).order_by(StageAction.id)


@dataclass(frozen=True)
class Label:
    """How an entry is shown."""

    players: tuple[int, ...]
    rank: str
    """In a game with titles, the title and the rating."""
    latin_name: str


def result_of(ending: Ending | None, scores: list[Fraction | None], margin: Fraction | None) -> Result | None:
    if ending is None:
        return None
    known = tuple(score or Fraction(0) for score in scores)
    annulled = ending is Ending.ANNULLED
    void = annulled or ending is Ending.VOID
    return Result(known, ending is Ending.FORFEIT, margin, ending is Ending.TIME, void, annulled)


def entrants(
    session: Session, tournament_id: int, stage_id: int, scale: str, boards: int
) -> tuple[tuple[snap.Entrant, ...], dict[int, Label]]:
    members = defaultdict(list)
    for member in session.execute(_members(strength_basis(session, stage_id), scale)):
        members[member.entry_id].append(member)
    countries = one_spelling((person.country for people in members.values() for person in people), PROFILES[scale])
    skips: dict[int, dict[int, Fraction | None]] = defaultdict(dict)
    for entry_id, number, share in session.execute(_SKIPS, {"stage": stage_id}):
        skips[entry_id][number] = share
    placed = session.execute(_START_RANKS, {"stage": stage_id})
    start_ranks = {entry_id: rank for entry_id, rank in placed if rank is not None}

    found, labels = [], {}
    for entry in session.execute(_ENTRIES, {"tournament": tournament_id}):
        people = members[entry.id]
        first, alone = people[0], len(people) == 1 and not entry.name
        regulars = people[:boards] if boards > 1 else people
        ranks = [pairing_rank(entry.event_rank or person.rank, person.rating) for person in regulars]
        rank = sum(ranks) // len(ranks)
        ratings = [person.rating for person in regulars if person.rating is not None]
        joint_name = entry.name or " / ".join(full_name(person.family_name, person.given_name) for person in people)
        affiliations = {key: {getattr(person, key) for person in people} for key in ("club", "school", "team")}
        affiliations["country"] = {countries[person.country] for person in people}
        shared: dict[str, Any] = {key: own.pop() if len(own) == 1 else "" for key, own in affiliations.items()}
        found.append(
            snap.Entrant(
                id=entry.id,
                family_name=first.family_name if alone else joint_name,
                given_name=first.given_name if alone else "",
                rank=rank,
                start_rank=start_ranks.get(entry.id, rank),
                correction=entry.correction,
                rating=round(sum(ratings, Fraction(0)) / len(ratings), 2 if len(ratings) > 1 else 9)
                if len(ratings) == len(regulars)
                else None,
                attendance=entry.attendance,
                skips=frozenset(skips[entry.id]),
                asked_byes=tuple((number, share) for number, share in skips[entry.id].items() if share),
                title=(first.title or "") if alone else "",
                standby=entry.standby,
                fixed_table=entry.fixed_table,
                **shared,
            )
        )
        player_ids = tuple(person.id for person in people)
        shown = first.rank or ""
        if PROFILES[scale].titles:
            shown = f"{first.title or ''} {decimal(first.rating) if first.rating else ''}".strip()
        labels[entry.id] = Label(player_ids, shown, first.latin_name) if alone else Label(player_ids, "", "")
    return _twins_tagged(found, labels), labels


@cache
def _members(basis: Basis, scale: str) -> Executable:
    person = Player.__table__.columns[
        "id", "family_name", "given_name", "latin_name", "club", "country", "school", "team"
    ]
    return (
        select(Member.entry_id, *strength_columns(basis), Strength.title, *person)
        .join(Player, Player.id == Member.player_id)
        .outerjoin(Strength, (Strength.player_id == Player.id) & (Strength.scale == scale))
        .order_by(Member.position)
    )


def _twins_tagged(entrants: list[snap.Entrant], labels: dict[int, Label]) -> tuple[snap.Entrant, ...]:
    """Two of one name are told apart by their club, or failing that by the player's number."""
    names = [fold(entrant.name) for entrant in entrants]
    by_name, by_club = Counter(names), Counter(zip(names, (entrant.club for entrant in entrants), strict=True))
    return tuple(
        replace(e, tag=e.club if e.club and by_club[name, e.club] == 1 else f"no. {labels[e.id].players[0]}")
        if by_name[name] > 1
        else e
        for name, e in zip(names, entrants, strict=True)
    )


def matches_by_round(session: Session, stage_id: int) -> dict[int | None, list[snap.Match]]:
    """By the round's id, which is None for a match that has no round."""
    sides: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for match_id, position, entry_id in session.execute(_SIDES, {"stage": stage_id}):
        sides[match_id].setdefault(position, []).extend([entry_id] if entry_id else [])
    scores = defaultdict(list)
    for game_id, score in session.execute(_SCORES, {"stage": stage_id}):
        scores[game_id].append(score)
    games = defaultdict(list)
    for game_id, match_id, handicap, ending, margin, provisional, komi, unrated in session.execute(
        _GAMES, {"stage": stage_id}
    ):
        games[match_id].append(
            snap.Game(handicap, result_of(ending, scores[game_id], margin), provisional, komi, unrated)
        )
    matches = defaultdict(list)
    for match_id, round_id, table, slot in session.execute(_MATCHES, {"stage": stage_id}):
        matches[round_id].append(
            snap.Match(match_id, table, tuple(map(tuple, sides[match_id].values())), tuple(games[match_id]), slot)
        )
    return matches


def rounds(session: Session, stage_id: int) -> tuple[snap.Round, ...]:
    rows = session.execute(_ROUNDS, {"stage": stage_id}).all()
    if not rows:
        # The games of a ladder or a league are in no round, and `dated_matches` reads them.
        return ()
    matches = matches_by_round(session, stage_id)
    byes: dict[int, list[int]] = defaultdict(list)
    unassigned: dict[int, list[int]] = defaultdict(list)
    for round_id, entry_id, kind in session.execute(_SIT_OUTS, {"stage": stage_id}):
        (unassigned if kind is SitOutKind.UNASSIGNED else byes)[round_id].append(entry_id)
    return tuple(
        snap.Round(number, published, tuple(matches[round_id]), tuple(byes[round_id]), frozenset(unassigned[round_id]))
        for round_id, number, published in rows
    )


def apart_groups(session: Session, tournament_id: int) -> tuple[snap.ApartGroup, ...]:
    return tuple(
        snap.ApartGroup(
            group.id,
            group.name,
            frozenset(session.scalars(select(ApartMember.entry_id).filter_by(group_id=group.id))),
            group.never,
            frozenset(group.rounds),
        )
        for group in session.scalars(_APART, {"tournament": tournament_id}).all()
    )


def dated_matches(session: Session, stage_id: int) -> tuple[snap.DatedMatch, ...]:
    found = {match.id: match for match in matches_by_round(session, stage_id)[None]}
    rows = select(Match.id, Match.started_at, Match.ended_at).filter_by(stage_id=stage_id, round_id=None)
    return tuple(
        snap.DatedMatch(found[match_id], started, ended)
        for match_id, started, ended in session.execute(rows.order_by(Match.id))
    )


def actions(session: Session, stage_id: int) -> tuple[snap.DatedAction, ...]:
    entries = defaultdict(list)
    named = select(ActionEntry.action_id, ActionEntry.entry_id).join(StageAction).filter_by(stage_id=stage_id)
    for action_id, entry_id in session.execute(named.order_by(ActionEntry.id)):
        entries[action_id].append(entry_id)
    rows = select(StageAction.id, StageAction.at, StageAction.kind, StageAction.details).filter_by(stage_id=stage_id)
    return tuple(
        snap.DatedAction(action_id, at, kind, tuple(entries[action_id]), details)
        for action_id, at, kind, details in session.execute(rows.order_by(StageAction.id))
    )


def play_offs(session: Session, stage_id: int) -> tuple[snap.PlayOff, ...]:
    actions = session.scalars(_PLAY_OFFS, {"stage": stage_id})
    return tuple(snap.PlayOff(tuple(e.entry_id for e in action.entries), action.details["how"]) for action in actions)
