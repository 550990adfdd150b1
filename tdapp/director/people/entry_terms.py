"""The things that can be typed about an entry, and how each is read and stored."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from tdapp.director.guards.admission import strength_of
from tdapp.director.people.player_fields import FIELDS, of_kind, read_date
from tdapp.engine.errors import Refusal
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.game.settings import Whole
from tdapp.engine.words import tidy
from tdapp.models.tournament import Entry

CUSTOM = ("event_rank", "event_rating", "start_stage")
"""What a player and a director have to agree on."""
RECORD = ("games", "rated_games", "last_played")
"""These belong to the player, in every tournament of the same game."""


@dataclass(frozen=True)
class Term:
    label: str
    read: Callable[[str], Any] = str
    help: str = ""


def _day_of_entry(text: str) -> datetime.date:
    if (day := read_date(text)) is None or day > datetime.date.today():
        raise Refusal("The day of entry is a date such as 2011-04-30, and not in the future.")
    return day


_GAMES = Whole(0, 100_000)
TERMS = {
    "event_rank": Term("Event rank", FIELDS["rank"].read, "Used in this tournament in place of the official rank."),
    "event_rating": Term(
        "Event rating", FIELDS["rating"].read, "Used in this tournament in place of the official one."
    ),
    "start_stage": Term("Starts in stage", of_kind(Whole(1, 99), "The start stage", 1), "They play in none before it."),
    "entered": Term("Entered on", _day_of_entry, "The deadline and the order of the waiting list go by this."),
    "games": Term("Games played", of_kind(_GAMES, "The games played", None), "Before this event."),
    "rated_games": Term("Rated games", of_kind(_GAMES, "The rated games", None), "Before this event."),
    "last_played": Term("Last played", read_date, "The day of their last game before this event."),
    "comment": Term("Comment", help="It is printed on the entry list."),
    "note": Term("Private note", help="Never printed or shown in the hall."),
}


def parse_terms(texts: Mapping[str, str], ratings: RatingScale) -> dict[str, Any]:
    """Raises `Refusal` naming every text that cannot be read."""
    values, problems = {}, []
    for key, text in texts.items():
        try:
            if key not in TERMS:
                raise Refusal(f'An entry has no "{key}". There are: {", ".join(TERMS)}.')
            values[key] = TERMS[key].read(tidy(text))
            if key == "event_rating":
                values[key] = ratings.stored(values[key])
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems:
        raise Refusal("\n".join(problems))
    return values


def write_terms(entry: Entry, scale: str, values: Mapping[str, Any]) -> None:
    """All but the start stage, which bears on the stages."""
    for key, value in values.items():
        if key in RECORD:
            for member in entry.members:
                setattr(member.player.strength(scale), key, value)
        elif key == "entered":
            entry.entered_at = datetime.datetime.combine(value, (entry.entered_at or datetime.datetime.now()).time())
        elif key != "start_stage":
            setattr(entry, key, value)


def read_terms(entry: Entry, scale: str, ratings: RatingScale) -> dict[str, str]:
    """A pair or a team has a record only where its players' agree."""
    strengths = [strength_of(member.player, scale) for member in entry.members]
    values: dict[str, object] = {"entered": entry.entered_at and entry.entered_at.date()}
    for key in TERMS.keys() - values.keys():
        own = {getattr(home, key) for home in (strengths if key in RECORD else [entry])}
        values[key] = own.pop() if len(own) == 1 else None
    return {key: _text(values[key]) for key in TERMS} | {"event_rating": ratings.text(entry.event_rating)}


def _text(value: object) -> str:
    return "" if value is None else str(value)
