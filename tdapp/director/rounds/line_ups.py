"""Who plays each board of a match, with which colour and handicap."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.guards.admission import strength_of
from tdapp.director.reading.stage import read_rules
from tdapp.director.reading.stage_rows import result_of
from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.ranks import pairing_rank
from tdapp.engine.game.results import Result
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import count, full_name, listing, round_and_table
from tdapp.models.event import Player
from tdapp.models.play import Game, GameSide, LineUp, Match
from tdapp.models.tournament import Entry, Stage

Order = Sequence[int | None]
"""A player's id for each board, or None where it is empty."""


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    rank: str


@dataclass(frozen=True)
class Board:
    """One board, set or game. Sides and the result are in the match's order, whatever the colours."""

    number: int
    sides: tuple[tuple[Person, ...], ...]
    """A side is empty where a team has nobody for the board."""
    white: int
    """The side that has White, or goes first."""
    handicap: int
    komi: Fraction | None
    result: Result | None

    def names(self, side: int) -> str:
        return " / ".join(person.name for person in self.sides[side])


def boards(desk: Desk, stage_id: int, match_id: int) -> list[Board]:
    with desk.reading() as session:
        rules, match = read_rules(desk, stage_id), _match(session, match_id)
        everyone, chosen = squads(desk, stage_id, match_id), _chosen(session, match)

        def playing(side: GameSide) -> tuple[Person, ...]:
            if not any(game.sides[side.position].id in chosen for game in match.games):
                return everyone[side.position]
            return tuple(person(session.get_one(Player, p), rules.profile.name) for p in chosen.get(side.id, ()))

        def komi(game: Game) -> Fraction | None:
            usual = game.komi is None and rules.profile.has_handicap
            return rules.system.komi(rules.settings, game.handicap) if usual else game.komi

        return [
            Board(
                game.number,
                tuple(map(playing, game.sides)),
                min(game.sides, key=lambda side: side.role).position,
                game.handicap,
                komi(game),
                result_of(game.ending, [side.score for side in game.sides], game.margin),
            )
            for game in match.games
        ]


def squads(desk: Desk, stage_id: int, match_id: int) -> list[tuple[Person, ...]]:
    """For each side, everyone who could play, in board order."""
    with desk.reading() as session:
        scale = read_rules(desk, stage_id).profile.name
        return [
            tuple(
                person(member.player, scale)
                for held in side.entries
                for member in session.get_one(Entry, held.entry_id).members
            )
            for side in _match(session, match_id).sides
        ]


def stage_of(desk: Desk, match_id: int) -> int:
    with desk.reading() as session:
        return _match(session, match_id).stage_id


def person(player: Player, scale: str) -> Person:
    return Person(player.id, full_name(player.family_name, player.given_name), strength_of(player, scale).rank or "")


def set_line_up(desk: Desk, match_id: int, entry_id: int, order: Order) -> None:
    """For this match only. A board that changes gets its handicap and colours afresh, unless it has a result."""
    with desk.command() as work:
        match = work.get(Match, match_id)
        size, entry = read_rules(desk, match.stage_id).settings.boards, work.get(Entry, entry_id)
        if size == 1:
            raise Refusal("The match has one board, so it has no line-up. All the members of a side play.")
        if entry_id not in _entries(match):
            raise Refusal(f"That team does not play in match {match_id}.")
        named = [player for player in order if player is not None]
        if len(order) != size or not named:
            raise Refusal(f"The match has {count(size, 'board')}. Name a player for each, or leave some empty.")
        names = {m.player_id: full_name(m.player.family_name, m.player.given_name) for m in entry.members}
        if strangers := [player for player in named if player not in names]:
            raise Refusal(f"Player {strangers[0]} is not in that team. Add them to it as a reserve first.")
        if twice := sorted({names[player] for player in named if named.count(player) > 1}):
            raise Refusal(f"{listing(twice)} cannot play on two boards at once.")
        old = orders(work.session, match)
        if old.get(entry_id) != list(order):
            line_up(work.session, match, {**old, entry_id: order}, old)
            match.amended = match.round is not None and match.round.published
        where = round_and_table(match.round.number, match.table_number) if match.round else "A match"
        work.label = f"{where}: change the line-up of {entry.name or ' / '.join(names.values())}"


def orders(session: Session, match: Match) -> dict[int, list[int | None]]:
    """The stored line-up of each entry that has one."""
    chosen = _chosen(session, match)
    found = {
        entry: [next(iter(chosen.get(game.sides[position].id, ())), None) for game in match.games]
        for position, entry in enumerate(_entries(match))
    }
    return {entry: order for entry, order in found.items() if any(order)}


def line_up(
    session: Session, match: Match, kept: Mapping[int, Order], before: Mapping[int, Order] | None = None
) -> None:
    """Seat the teams as in ``kept``, or else in their own order. Boards that are as ``before`` keep their terms."""
    stage = session.get_one(Stage, match.stage_id)
    settings: PlaySettings = system_named(stage.system).defaults.changed(stage.settings)
    profile = PROFILES[stage.tournament.profile]
    entries = [session.get_one(Entry, entry) for entry in _entries(match)]
    usual = {e.id: [*(member.player_id for member in e.members), *[None] * len(match.games)] for e in entries}
    seated = [[kept.get(e.id, usual[e.id])[board] for e in entries] for board in range(len(match.games))]
    store(session, match, seated)
    for board, (game, players) in enumerate(zip(match.games, seated, strict=True)):
        unchanged = before and players == [before[e.id][board] if e.id in before else None for e in entries]
        if unchanged or game.ending is not None:
            continue
        ranks = [_rank(session, e, p, profile.name) for e, p in zip(entries, players, strict=True) if p is not None]
        game.handicap = settings.stones(*ranks) if profile.has_handicap and len(ranks) == 2 else 0
        game.komi = None
        give_white(game, ranks.index(max(ranks)) if game.handicap else board % 2)


def store(session: Session, match: Match, seated: Sequence[Sequence[int | None]]) -> None:
    """For each board, the player of each side."""
    session.flush()
    session.execute(delete(LineUp).where(LineUp.game_side_id.in_(_side_ids(match))))
    session.add_all(
        LineUp(game_side_id=side.id, player_id=player)
        for game, players in zip(match.games, seated, strict=True)
        for side, player in zip(game.sides, players, strict=True)
        if player is not None
    )


def give_white(game: Game, position: int) -> None:
    for side in game.sides:
        side.role = side.position ^ position


def _rank(session: Session, entry: Entry, player_id: int, scale: str) -> int:
    own = strength_of(session.get_one(Player, player_id), scale)
    return pairing_rank(entry.event_rank or own.rank, own.rating)


def _match(session: Session, match_id: int) -> Match:
    if (match := session.get(Match, match_id)) is None:
        raise Refusal(f"There is no match {match_id}.")
    return match


def _entries(match: Match) -> list[int]:
    return [held.entry_id for side in match.sides for held in side.entries[:1]]


def _side_ids(match: Match) -> list[int]:
    return [side.id for game in match.games for side in game.sides]


def _chosen(session: Session, match: Match) -> dict[int, list[int]]:
    """The players of each game side that has a line-up."""
    chosen = defaultdict(list)
    rows = select(LineUp.game_side_id, LineUp.player_id).where(LineUp.game_side_id.in_(_side_ids(match)))
    for side, player in session.execute(rows.order_by(LineUp.id)):
        chosen[side].append(player)
    return dict(chosen)
