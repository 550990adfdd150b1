"""The players of another event, as a list to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import select

from tdapp.director.opening.desks import open_desk
from tdapp.director.people.player_matching import KnownPlayer, record_of
from tdapp.engine.errors import BadFile
from tdapp.exchange.base.records import PlayerList, PlayerRecord
from tdapp.models.event import Player


@dataclass(frozen=True)
class EventPlayers(PlayerList):
    """Its own players have no rank or rating, since those belong to one game."""

    by_scale: Mapping[str, tuple[PlayerRecord, ...]] = field(default_factory=dict)


def read_event_players(path: Path) -> EventPlayers:
    """The file is only read, so it may be open elsewhere. A player's line is their place in the order of entry."""
    with open_desk(path, write=False) as desk, desk.reading() as session:
        players = session.scalars(select(Player).order_by(Player.id)).all()
        if not players:
            raise BadFile(path.name, ["That event has no players."])

        def records(scale: str) -> tuple[PlayerRecord, ...]:
            return tuple(
                KnownPlayer(**vars(replace(record_of(player, scale), line=line)), uid=player.uid)
                for line, player in enumerate(players, 1)
            )

        scales = {strength.scale for player in players for strength in player.strengths}
        return EventPlayers(records(""), by_scale={scale: records(scale) for scale in scales})


def players_of(source: PlayerList, scale: str) -> tuple[PlayerRecord, ...]:
    return source.by_scale.get(scale, source.players) if isinstance(source, EventPlayers) else source.players
