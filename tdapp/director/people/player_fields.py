"""The things that can be typed about a player, and how each is read and stored."""

import datetime
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import tidy_address
from tdapp.engine.game.profiles import CHESS, PROFILES, Profile
from tdapp.engine.game.ranks import read_rank
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.game.seating import HIGHEST_TABLE
from tdapp.engine.game.settings import Kind, Whole, YesNo
from tdapp.engine.systems.chess.trf import read_title
from tdapp.engine.words import tidy
from tdapp.exchange.lists.player_cells import read_rating
from tdapp.models.event import Player, Strength
from tdapp.models.tournament import Entry


class Home(Enum):
    PLAYER = auto()
    STRENGTH = auto()
    FEDERATION = auto()
    ENTRY = auto()


@dataclass(frozen=True)
class PlayerField:
    key: str
    label: str
    home: Home = Home.PLAYER
    read: Callable[[str], Any] = str
    help: str = ""
    needs_ranks: bool = False
    personal: bool = False
    """Never the same for several players, so it is not offered for editing in bulk."""
    is_switch: bool = False


def _needed(complaint: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not text:
            raise Refusal(complaint)
        return text

    return read


def _rank(text: str) -> str:
    return text and read_rank(text)


def read_date(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        raise Refusal(f'"{text}" is not a date. Write it like 2011-04-30.') from None


def _born(text: str) -> datetime.date | None:
    """A year alone is kept as 1 January."""
    try:
        return read_date(f"{text}-01-01" if re.fullmatch(r"(19|20)\d\d", text) else text)
    except Refusal:
        raise Refusal(f'"{text}" is not a date. Write it like 2011-04-30, or only the year.') from None


def _title(text: str) -> str:
    if (title := read_title(text)) is None:
        raise Refusal(f'"{text}" is not a FIDE title. There are: {", ".join(CHESS.titles)}.')
    return title


def _fide_id(text: str) -> str:
    if not re.fullmatch("[0-9]{0,11}", text):
        raise Refusal(f'"{text}" is not a FIDE id, which is a number of up to 11 digits.')
    return text.lstrip("0")


def of_kind(kind: Kind, what: str, blank: object) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return kind.read(text) if text else blank
        except ValueError:
            raise Refusal(f'{what} must be {kind.expected}, not "{text}".') from None

    return read


FIELDS = {
    field.key: field
    for field in (
        PlayerField("family_name", "Family name", read=_needed("A player needs a family name."), personal=True),
        PlayerField("given_name", "Given name", personal=True),
        PlayerField(
            "latin_name",
            "Other script",
            help="The name in a second script, printed beside the first. Federations get the Latin one.",
            personal=True,
        ),
        PlayerField("rank", "Rank", Home.STRENGTH, _rank, "Such as 12k, 3d or 1p.", needs_ranks=True),
        PlayerField(
            "rating",
            "Rating",
            Home.STRENGTH,
            read_rating,
            "Orders players of equal score. Go's scale is among the settings.",
        ),
        PlayerField("title", "Title", Home.STRENGTH, _title, "Such as GM or WFM. It orders players of equal rating."),
        PlayerField(
            "address",
            "Host:port",
            read=tidy_address,
            help="Where the program listens. Type random for the built-in player.",
        ),
        PlayerField("club", "Club"),
        PlayerField("country", "Country", read=lambda text: text.upper() if len(text) <= 3 else text),
        PlayerField("school", "School"),
        PlayerField("team", "Team"),
        PlayerField(
            "correction",
            "Start correction",
            Home.ENTRY,
            of_kind(Whole(-10, 10), "A start correction", 0),
            "Added to the McMahon start score. +1 on the bar makes a super-group.",
            needs_ranks=True,
        ),
        PlayerField(
            "event_rank",
            "Event rank",
            Home.ENTRY,
            _rank,
            "Used in this tournament in place of the player's own rank.",
            needs_ranks=True,
        ),
        PlayerField(
            "fixed_table",
            "Fixed table",
            Home.ENTRY,
            of_kind(Whole(1, HIGHEST_TABLE), "A fixed table", None),
            "The player always plays there. If two such players meet, the lower number is used.",
            personal=True,
        ),
        PlayerField(
            "standby",
            "Standby",
            Home.ENTRY,
            of_kind(YesNo(), "Standby", False),
            "Plays only when that spares someone a bye.",
            is_switch=True,
        ),
        PlayerField("egf", "EGF PIN", Home.FEDERATION, personal=True),
        PlayerField("ffg", "FFG licence", Home.FEDERATION, personal=True),
        PlayerField("aga", "AGA id", Home.FEDERATION, personal=True),
        PlayerField("fide", "FIDE id", Home.FEDERATION, _fide_id, personal=True),
        PlayerField("birth_date", "Born", read=_born, help="Such as 2011-04-30, or only the year.", personal=True),
        PlayerField("sex", "Sex"),
        PlayerField("contact", "Contact", help="Never printed.", personal=True),
    )
}
_OF_PROGRAMS = {"family_name": replace(FIELDS["family_name"], label="Program", read=_needed("A program needs a name."))}
_IN_CHESS = {
    "rating": replace(FIELDS["rating"], label="Elo", help="It gives the pairing numbers. Blank is unrated."),
    "country": replace(FIELDS["country"], help="The federation, such as NOR or Norway."),
}


def fields_for(profile: Profile) -> list[PlayerField]:
    unused = ("given_name", "birth_date", "sex") if profile.refereed else ("address",)

    def applies(field: PlayerField) -> bool:
        if field.home is Home.FEDERATION:
            return field.key in profile.federations
        if field.key == "title":
            return bool(profile.titles)
        return field.key not in unused and (profile.has_ranks or not field.needs_ranks)

    return list(filter(applies, _in_game(profile).values()))


def _in_game(profile: Profile) -> dict[str, PlayerField]:
    return FIELDS | (_IN_CHESS if profile.fide_rules else _OF_PROGRAMS if profile.refereed else {})


def write_fields(
    entry: Entry,
    scale: str,
    texts: Mapping[str, str],
    member: Player | None = None,
    ratings: RatingScale = RatingScale.EGF,
) -> None:
    """``member`` says which player of a pair or a team. Raises `Refusal` naming every text that cannot be read."""
    player, problems = member or entry.members[0].player, []
    fields = _in_game(PROFILES[scale])
    # The rating comes after the rank, which it may fill in.
    for key, text in sorted(texts.items(), key=lambda item: item[0] == "rating"):
        try:
            if key not in FIELDS:
                raise Refusal(f'A player has no "{key}". There are: {", ".join(FIELDS)}.')
            value = fields[key].read(tidy(text))
            if key == "rating":
                _write_rating(player.strength(scale), value, ratings, keeps_rank=bool(tidy(texts.get("rank", ""))))
                continue
        except Refusal as refusal:
            problems.append(str(refusal))
            continue
        if FIELDS[key].home is Home.FEDERATION:
            player.federation_ids = {k: v for k, v in {**(player.federation_ids or {}), key: value}.items() if v}
        elif FIELDS[key].home is Home.STRENGTH:
            setattr(player.strength(scale), key, value)
        else:
            setattr(entry if FIELDS[key].home is Home.ENTRY else player, key, value)
    if problems:
        raise Refusal("\n".join(problems))


def _write_rating(strength: Strength, typed: Fraction | None, ratings: RatingScale, *, keeps_rank: bool) -> None:
    """A rank that came from the rating follows it."""
    before = None if strength.rating is None else ratings.shown(strength.rating, strength.rank)
    strength.rating = ratings.stored(typed)
    if not keeps_rank and strength.rank in ("", ratings.rank_of(before)):
        strength.rank = ratings.rank_of(typed) or strength.rank


def read_fields(
    entry: Entry, scale: str, member: Player | None = None, ratings: RatingScale = RatingScale.EGF
) -> dict[str, str]:
    player = member or entry.members[0].player
    strength = next((strength for strength in player.strengths if strength.scale == scale), None)
    homes = {Home.PLAYER: player, Home.STRENGTH: strength, Home.ENTRY: entry}
    texts: dict[str, str] = {}
    for key, field in FIELDS.items():
        value = (
            player.federation_ids.get(key) if field.home is Home.FEDERATION else getattr(homes[field.home], key, None)
        )
        if key == "rating":
            texts[key] = ratings.text(value, texts["rank"])
        elif isinstance(value, datetime.date):
            texts[key] = value.isoformat().removesuffix("-01-01")
        else:
            texts[key] = "yes" if value is True else str(value or "")
    return texts
