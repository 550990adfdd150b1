"""Match a file's players with those of the event, and copy what the file says of them."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from tdapp.director.desk import Work
from tdapp.engine.errors import BadFile
from tdapp.engine.words import fold, full_name
from tdapp.exchange.records import PlayerRecord
from tdapp.models.event import Player

_TEXTS = (
    "family_name",
    "given_name",
    "latin_name",
    "club",
    "country",
    "school",
    "team",
    "birth_date",
    "sex",
    "contact",
)


def fill_player(player: Player, record: PlayerRecord, scale: str) -> None:
    """What the record leaves blank stays as it is."""
    for key in _TEXTS:
        if value := getattr(record, key):
            setattr(player, key, value)
    player.federation_ids = {**(player.federation_ids or {}), **record.federation_ids}
    player.custom = {**(player.custom or {}), **record.custom}
    strength = player.strength(scale)
    strength.rank = record.rank or strength.rank
    strength.rating = strength.rating if record.rating is None else record.rating


def recognise(work: Work, records: Sequence[PlayerRecord], name: str | None) -> list[Player | None]:
    """Whom of the event's players each record stands for: by federation id, or else by name and club.

    A doubtful match is refused in the name of the file. Without a name, it counts as a new player.
    """
    by_id: dict[tuple[str, str], list[Player]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[Player]] = defaultdict(list)
    for player in work.session.scalars(select(Player)):
        by_name[fold(full_name(player.family_name, player.given_name)), fold(player.club)].append(player)
        for federation_id in player.federation_ids.items():
            by_id[federation_id].append(player)
    found: list[Player | None] = []
    claims: dict[int, PlayerRecord] = {}
    problems = []
    for record in records:
        ids = record.federation_ids
        candidates = list({p.id: p for key in ids.items() for p in by_id[key]}.values()) or [
            player
            for player in by_name[fold(record.name), fold(record.club)]
            if not ids.keys() & player.federation_ids.keys()
        ]
        if len(candidates) > 1:
            problems.append(
                f"Line {record.line}: {record.name} is ambiguous, and matches {len(candidates)} entered players."
            )
            candidates = []
        elif candidates and (rival := claims.setdefault(candidates[0].id, record)) is not record:
            problems.append(
                f"Line {record.line}: {record.name} is ambiguous, and matches the same player as line {rival.line}."
            )
            candidates = []
        found.append(candidates[0] if candidates else None)
    if problems and name is not None:
        raise BadFile(name, [*problems, "Tell them apart by club or by federation id, or leave those lines out."])
    return found
