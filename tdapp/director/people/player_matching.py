"""Match a file's players with those of the event, and copy what the file says of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.work import Work
from tdapp.director.guards.admission import strength_of
from tdapp.director.people.player_fields import FIELDS
from tdapp.engine.errors import BadFile
from tdapp.engine.game.countries import country_named
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.words import fold, full_name
from tdapp.exchange.base.records import PlayerRecord
from tdapp.exchange.lists.player_cells import plain_id
from tdapp.models.event import Player
from tdapp.models.tournament import Entry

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
    "address",
)
# Phones and word processors replace apostrophes and hyphens.
_AS_TYPED = str.maketrans("’‘´`‐‑–—", "''''----")


@dataclass(frozen=True)
class KnownPlayer(PlayerRecord):
    """A player of another event."""

    uid: str = ""


def record_of(player: Player, scale: str) -> PlayerRecord:
    strength = strength_of(player, scale)
    return PlayerRecord(
        **{key: getattr(player, key) for key in _TEXTS},
        rank=strength.rank,
        rating=strength.rating,
        title=strength.title or "",
        federation_ids=dict(player.federation_ids),
        custom=dict(player.custom),
    )


def fill_player(player: Player, record: PlayerRecord, scale: str) -> None:
    """What the record leaves blank stays as it is."""
    if isinstance(record, KnownPlayer) and player.uid is None:
        player.uid = record.uid
    for key, value in _news(player, record).items():
        setattr(player, key, value)
    player.federation_ids = {**(player.federation_ids or {}), **_new_ids(player, record)}
    player.custom = {**(player.custom or {}), **record.custom}
    strength = player.strength(scale)
    strength.rank, strength.title = record.rank or strength.rank, record.title or strength.title or ""
    strength.rating = strength.rating if record.rating is None else record.rating


def changes_to(player: Player, record: PlayerRecord, scale: str, ratings: RatingScale = RatingScale.EGF) -> list[str]:
    """What `fill_player` would change, in the director's words."""
    old = record_of(player, scale)
    pairs = [(key, getattr(old, key), new) for key, new in _news(player, record).items()]
    pairs += (("rank", old.rank, record.rank), ("title", old.title, record.title))
    pairs.append(("rating", ratings.text(old.rating, old.rank), ratings.text(record.rating, record.rank)))
    pairs += ((key, old.federation_ids.get(key), new) for key, new in _new_ids(player, record).items())
    pairs += ((key, old.custom.get(key), new) for key, new in record.custom.items())
    return [
        f"{FIELDS[key].label if key in FIELDS else key} {f'{before} → ' if before else ''}{after}"
        for key, before, after in pairs
        if after and after != before
    ]


def entries_by_player(session: Session, tournament_id: int) -> dict[int, Entry]:
    entries = session.scalars(select(Entry).filter_by(tournament_id=tournament_id))
    return {member.player_id: entry for entry in entries for member in entry.members}


def recognise(work: Work, records: Sequence[PlayerRecord], name: str | None) -> list[Player | None]:
    """Whom of the event's players each record stands for.

    A doubtful match is refused in the name of the file. Without a name, it counts as a new player.
    """
    found, doubts = match_players(work.session, records)
    if doubts and name is not None:
        problems = (f"Line {records[position].line}: {doubt}" for position, doubt in doubts.items())
        raise BadFile(name, [*problems, "Tell them apart by club or by federation id, or leave those lines out."])
    return found


def match_players(session: Session, records: Sequence[PlayerRecord]) -> tuple[list[Player | None], dict[int, str]]:
    """Match by uid, federation id, or name and club. Also gives the doubts, by position among the records."""
    by_uid: dict[str, Player] = {}
    by_id: dict[tuple[str, str], list[Player]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[Player]] = defaultdict(list)
    for player in session.scalars(select(Player)):
        by_uid[player.uid] = player
        by_name[_name_and_club(player)].append(player)
        for federation, number in player.federation_ids.items():
            by_id[federation, plain_id(number)].append(player)
    found: list[Player | None] = []
    claims: dict[int, PlayerRecord] = {}
    doubts = {}
    for position, record in enumerate(records):
        ids = record.federation_ids
        candidates = list({p.id: p for key, number in ids.items() for p in by_id[key, plain_id(number)]}.values()) or [
            player for player in by_name[_name_and_club(record)] if not ids.keys() & player.federation_ids.keys()
        ]
        if isinstance(record, KnownPlayer) and record.uid in by_uid:
            candidates = [by_uid[record.uid]]
        if len(candidates) > 1:
            doubts[position] = f"{record.name} is ambiguous, and matches {len(candidates)} entered players."
        elif candidates and (rival := claims.setdefault(candidates[0].id, record)) is not record:
            doubts[position] = f"{record.name} is ambiguous, and matches the same player as line {rival.line}."
        found.append(candidates[0] if candidates and position not in doubts else None)
    return found, doubts


def _name_and_club(player: Player | PlayerRecord) -> tuple[str, str]:
    name = full_name(player.family_name, player.given_name)
    return fold(name.translate(_AS_TYPED)), fold(player.club.translate(_AS_TYPED))


def _news(player: Player, record: PlayerRecord) -> dict[str, object]:
    news = {key: value for key in _TEXTS if (value := getattr(record, key))}
    # A year alone is read as 1 January, which must not replace a full date.
    if player.birth_date and record.birth_date == player.birth_date.replace(month=1, day=1):
        del news["birth_date"]
    if (country := country_named(record.country)) and country == country_named(player.country or ""):
        del news["country"]
    return news


def _new_ids(player: Player, record: PlayerRecord) -> dict[str, str]:
    old = player.federation_ids or {}
    return {key: new for key, new in record.federation_ids.items() if plain_id(new) != plain_id(old.get(key, ""))}
