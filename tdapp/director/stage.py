"""Read a stage out of the file, into the frozen snapshot that the rules work on."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.desk import Desk
from tdapp.engine import snapshot as snap
from tdapp.engine.bands import band_of
from tdapp.engine.errors import Refusal
from tdapp.engine.profiles import PROFILES, Profile
from tdapp.engine.ranks import aga_strength, pairing_rank
from tdapp.engine.results import Result
from tdapp.engine.settings import Settings
from tdapp.engine.systems.base import System
from tdapp.engine.systems.table import system_named
from tdapp.engine.words import fold, full_name
from tdapp.models.event import Player, Strength
from tdapp.models.play import Ending, Game, GameSide, Match, Round, Side, SideEntry, SitOut, SitOutKind
from tdapp.models.tournament import ApartGroup, ApartMember, Entry, Member, Placement, Skip, Stage, StageAction

PLAY_OFF = "play-off"


@dataclass(frozen=True)
class Rules:
    """What a stage is played under. Reading this much does not grow with the event."""

    stage_id: int
    tournament_id: int
    system: System[Any]
    profile: Profile
    settings: Settings
    band_breaks: tuple[Fraction, ...]


@dataclass(frozen=True)
class Label:
    """How an entry is shown."""

    players: tuple[int, ...]
    rank: str
    latin_name: str


@dataclass(frozen=True)
class StageData:
    rules: Rules
    snapshot: snap.Snapshot[Any]
    labels: Mapping[int, Label]

    @property
    def system(self) -> System[Any]:
        return self.rules.system

    @cached_property
    def twins(self) -> frozenset[int]:
        """Entries that share their name with another."""
        names = Counter(fold(entrant.name) for entrant in self.snapshot.entrants)
        return frozenset(entrant.id for entrant in self.snapshot.entrants if names[fold(entrant.name)] > 1)

    def name(self, entry: int) -> str:
        """The name, with what tells twins apart: the club, or failing that the player's number."""
        entrant = self.entrant(entry)
        if entry not in self.twins:
            return entrant.name
        alike = [
            e for e in map(self.entrant, self.twins) if (fold(e.name), e.club) == (fold(entrant.name), entrant.club)
        ]
        mark = entrant.club if entrant.club and len(alike) == 1 else f"no. {self.labels[entry].players[0]}"
        return f"{entrant.name} ({mark})"

    def strength(self, entry: int) -> Fraction | None:
        """On the scale that prize bands go by."""
        rating = self.entrant(entry).rating
        return aga_strength(self.labels[entry].rank, rating) if self.rules.profile.has_ranks else rating

    def band(self, entry: int) -> int:
        return band_of(self.strength(entry), self.rules.band_breaks)

    def komi(self, game: snap.Game) -> Fraction | None:
        if game.komi is not None or not self.rules.profile.has_handicap:
            return game.komi
        return self.system.komi(self.snapshot.settings, game.handicap)

    def entrant(self, entry: int) -> snap.Entrant:
        if entry not in self.snapshot.by_id:
            raise Refusal(f"There is no entry {entry} in this tournament.")
        return self.snapshot.by_id[entry]

    def entry_of(self, player_id: int) -> int:
        for entry, label in self.labels.items():
            if player_id in label.players:
                return entry
        raise Refusal(f"There is no player {player_id} in this tournament.")

    def drawn_round(self, number: int) -> snap.Round:
        if not 1 <= number <= len(self.snapshot.rounds):
            raise Refusal(f"Round {number} has not been drawn.")
        return self.snapshot.round(number)


def read_rules(desk: Desk, stage_id: int) -> Rules:
    def load(session: Session) -> Rules:
        stage = session.get(Stage, stage_id)
        if stage is None:
            raise Refusal("That tournament is no longer in the event.")
        settings = _settings(stage.system, tuple(stage.settings.items()))
        return Rules(
            stage_id,
            stage.tournament_id,
            system_named(stage.system),
            PROFILES[stage.tournament.profile],
            settings,
            tuple(map(Fraction, stage.tournament.band_breaks)),
        )

    return desk.remember(("rules", stage_id), load)


def read_stage(desk: Desk, stage_id: int) -> StageData:
    def load(session: Session) -> StageData:
        rules = read_rules(desk, stage_id)
        entrants, labels = _entrants(session, rules)
        snapshot = snap.Snapshot(
            rules.profile,
            rules.settings,
            entrants,
            _rounds(session, stage_id),
            _apart_groups(session, rules.tournament_id),
            _play_offs(session, stage_id),
        )
        return StageData(rules, replace(snapshot, settings=rules.system.settle(snapshot)), labels)

    return desk.remember(("stage", stage_id), load)


def result_of(ending: Ending | None, scores: list[Fraction | None]) -> Result | None:
    if ending is None:
        return None
    return Result(tuple(score or Fraction(0) for score in scores), forfeit=ending is Ending.FORFEIT)


@lru_cache(maxsize=32)
def _settings(system: str, stored: tuple[tuple[str, str], ...]) -> Settings:
    settings: Settings = system_named(system).defaults.changed(dict(stored))
    return settings


def _entrants(session: Session, rules: Rules) -> tuple[tuple[snap.Entrant, ...], dict[int, Label]]:
    members = defaultdict(list)
    for member in session.execute(
        select(
            Member.entry_id,
            Strength.rank,
            Strength.rating,
            *Player.__table__.columns[
                "id", "family_name", "given_name", "latin_name", "club", "country", "school", "team"
            ],
        )
        .join(Player, Player.id == Member.player_id)
        .outerjoin(Strength, (Strength.player_id == Player.id) & (Strength.scale == rules.profile.name))
        .order_by(Member.position)
    ):
        members[member.entry_id].append(member)
    skips = defaultdict(set)
    for entry_id, number in session.execute(
        select(Skip.entry_id, Skip.round_number).filter_by(stage_id=rules.stage_id)
    ):
        skips[entry_id].add(number)
    placed = select(Placement.entry_id, Placement.start_rank).filter_by(stage_id=rules.stage_id)
    start_ranks = {entry_id: rank for entry_id, rank in session.execute(placed) if rank is not None}

    entrants, labels = [], {}
    entries = select(*Entry.__table__.columns).filter_by(tournament_id=rules.tournament_id).order_by(Entry.id)
    for entry in session.execute(entries):
        people = members[entry.id]
        first, alone = people[0], len(people) == 1 and not entry.name
        ranks = [pairing_rank(entry.event_rank or person.rank, person.rating) for person in people]
        rank = sum(ranks) // len(ranks)
        joint_name = entry.name or " / ".join(full_name(person.family_name, person.given_name) for person in people)
        shared = {
            key: getattr(first, key) if all(getattr(person, key) == getattr(first, key) for person in people) else ""
            for key in ("club", "country", "school", "team")
        }
        entrants.append(
            snap.Entrant(
                id=entry.id,
                family_name=first.family_name if alone else joint_name,
                given_name=first.given_name if alone else "",
                rank=rank,
                start_rank=start_ranks.get(entry.id, rank),
                correction=entry.correction,
                rating=first.rating if alone else None,
                attendance=entry.attendance,
                skips=frozenset(skips[entry.id]),
                standby=entry.standby,
                fixed_table=entry.fixed_table,
                **shared,
            )
        )
        player_ids = tuple(person.id for person in people)
        labels[entry.id] = Label(player_ids, first.rank or "", first.latin_name) if alone else Label(player_ids, "", "")
    return tuple(entrants), labels


def _rounds(session: Session, stage_id: int) -> tuple[snap.Round, ...]:
    sides: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for match_id, position, entry_id in session.execute(
        select(Side.match_id, Side.position, SideEntry.entry_id)
        .join(Match, Match.id == Side.match_id)
        .outerjoin(SideEntry)
        .where(Match.stage_id == stage_id)
        .order_by(Side.match_id, Side.position, SideEntry.id)
    ):
        sides[match_id].setdefault(position, []).extend([entry_id] if entry_id else [])
    scores = defaultdict(list)
    for game_id, score in session.execute(
        select(GameSide.game_id, GameSide.score)
        .join(Game)
        .join(Match)
        .where(Match.stage_id == stage_id)
        .order_by(GameSide.game_id, GameSide.position)
    ):
        scores[game_id].append(score)
    games = defaultdict(list)
    for game_id, match_id, handicap, ending, provisional, komi in session.execute(
        select(Game.id, Game.match_id, Game.handicap, Game.ending, Game.provisional, Game.komi)
        .join(Match)
        .where(Match.stage_id == stage_id)
        .order_by(Game.match_id, Game.number)
    ):
        games[match_id].append(snap.Game(handicap, result_of(ending, scores[game_id]), provisional, komi))
    matches = defaultdict(list)
    for match_id, round_id, table in session.execute(
        select(Match.id, Match.round_id, Match.table_number)
        .filter_by(stage_id=stage_id)
        .order_by(Match.table_number, Match.id)
    ):
        matches[round_id].append(
            snap.Match(match_id, table, tuple(map(tuple, sides[match_id].values())), tuple(games[match_id]))
        )
    byes: dict[int, list[int]] = defaultdict(list)
    unassigned: dict[int, list[int]] = defaultdict(list)
    for round_id, entry_id, kind in session.execute(
        select(SitOut.round_id, SitOut.entry_id, SitOut.kind)
        .join(Round)
        .where(Round.stage_id == stage_id)
        .order_by(SitOut.id)
    ):
        (unassigned if kind is SitOutKind.UNASSIGNED else byes)[round_id].append(entry_id)
    return tuple(
        snap.Round(number, published, tuple(matches[round_id]), tuple(byes[round_id]), frozenset(unassigned[round_id]))
        for round_id, number, published in session.execute(
            select(Round.id, Round.number, Round.published).filter_by(stage_id=stage_id).order_by(Round.number)
        )
    )


def _apart_groups(session: Session, tournament_id: int) -> tuple[snap.ApartGroup, ...]:
    return tuple(
        snap.ApartGroup(
            group.id,
            group.name,
            frozenset(session.scalars(select(ApartMember.entry_id).filter_by(group_id=group.id))),
            group.never,
        )
        for group in session.scalars(
            select(ApartGroup).filter_by(tournament_id=tournament_id).order_by(ApartGroup.id)
        ).all()
    )


def _play_offs(session: Session, stage_id: int) -> tuple[snap.PlayOff, ...]:
    actions = session.scalars(select(StageAction).filter_by(stage_id=stage_id, kind=PLAY_OFF).order_by(StageAction.id))
    return tuple(snap.PlayOff(tuple(e.entry_id for e in action.entries), action.details["how"]) for action in actions)
