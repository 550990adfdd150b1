"""Split one sign-up list into sections."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from sqlalchemy import func, select

from tdapp.director.core.desk import Desk
from tdapp.director.guards.admission import entry_name, strength_of
from tdapp.director.guards.rating_scale import scale_of
from tdapp.director.play import corrections
from tdapp.director.reading.tournament_rows import entries_of, has_started
from tdapp.director.sections import moving, sections
from tdapp.director.setup import event
from tdapp.director.setup.copying import copy_chosen_games, copy_tournament
from tdapp.director.setup.prize_plans import read_plan
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ages import Ages
from tdapp.engine.game.countries import one_spelling
from tdapp.engine.game.profiles import PROFILES, Profile
from tdapp.engine.game.ranks import pairing_rank, rank_name, rank_number, read_rank
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.words import count, decimal, fold, listing, read_number, tidy
from tdapp.models.event import Player
from tdapp.models.play import Round
from tdapp.models.tournament import Entry, Stage, Tournament

SCALES = {"age": "10, 14", "rating": "1800, 1400", "rank": "1d, 10k"}
"""What is cut at limits, each with an example of them."""
COLUMNS = ("club", "country", "school", "team", "sex")
_MOST_SECTIONS = 50


@dataclass(frozen=True)
class Split:
    by: str
    """One of `SCALES` or `COLUMNS`, or the heading of a custom field."""
    limits: str = ""
    rest: int | None = None
    """The section, counted from 1, for those who lack the value. By default they get one of their own."""
    day: datetime.date | None = None
    """Ages are as on this day, by default the event's first."""


@dataclass(frozen=True)
class Part:
    name: str
    entries: tuple[int, ...]
    names: tuple[str, ...]


@dataclass(frozen=True)
class SplitPlan:
    parts: tuple[Part, ...]
    choices: tuple[str, ...]
    """The sections that `Split.rest` can name."""
    lacking: tuple[str, ...]
    notes: tuple[str, ...]


def ways_to_split(desk: Desk, tournament_id: int) -> list[str]:
    with desk.reading() as session:
        entries = entries_of(session, tournament_id)
        custom = sorted({key for entry in entries for member in entry.members for key in member.player.custom})
    return list(dict.fromkeys([*SCALES, *COLUMNS, *custom]))


def ages(desk: Desk, tournament_id: int) -> Ages:
    """Sections count ages as the prizes do."""
    with desk.reading() as session:
        return event.ages(desk, read_plan(session.get_one(Tournament, tournament_id).prizes))


def plan_split(desk: Desk, tournament_id: int, how: Split) -> SplitPlan:
    with desk.reading() as session:
        tournament, entries = session.get_one(Tournament, tournament_id), entries_of(session, tournament_id)
        if has_started(session, tournament_id):
            raise Refusal(f"{tournament.name} has a published round, and so cannot be split. Withdraw it first.")
        ways = ways_to_split(desk, tournament_id)
        by = how.by if how.by in ways else next((way for way in ways if fold(way) == fold(tidy(how.by))), "")
        if not by:
            raise Refusal(f'The players have no "{how.by}". Split by one of: {", ".join(ways)}.')
        counting = ages(desk, tournament_id)
        counting = replace(counting, day=how.day or counting.day)
        if by in SCALES:
            names, places = _cut(entries, by, how.limits, tournament.profile, counting, scale_of(session, tournament))
        elif how.limits:
            raise Refusal(f"Limits go with age, rating and rank. By {by}, each value gets a section.")
        else:
            names, places = _sort(entries, by, PROFILES[tournament.profile])
        value = "birth date" if by == "age" else by
        if not places:
            raise Refusal(f"No player of {tournament.name} has a value for {value}. Fill it in, or split another way.")
        if how.rest is not None and not 1 <= how.rest <= len(names):
            raise Refusal(f"There is no section {how.rest} for those with no {value}. The split has {len(names)}.")
        choices, rest = tuple(names), len(names) if how.rest is None else how.rest - 1
        lacking = tuple(entry_name(entry) for entry in entries if entry.id not in places)
        if bool(lacking) and how.rest is None:
            names.append(f"No {value}")
        if not 2 <= len(names) <= _MOST_SECTIONS:
            raise Refusal(f"By {by} there would be {count(len(names), 'section')}. A split has 2 to {_MOST_SECTIONS}.")
        if session.scalar(select(func.count()).select_from(Tournament)) != 1:
            names = [f"{tournament.name} {name}" for name in names]
        parts = []
        for place, name in enumerate(names):
            own = [entry for entry in entries if places.get(entry.id, rest) == place]
            parts.append(Part(name, tuple(entry.id for entry in own), tuple(map(entry_name, own))))
    where = "a section of their own" if how.rest is None else names[rest]
    notes = [f"With no {value}, and so in {where}: {listing(lacking, most=12)}."] if lacking else []
    if small := [part.name for part in parts if len(part.entries) < 2]:
        notes.append(f"Too few players for a game: {listing(small)}.")
    return SplitPlan(tuple(parts), choices, lacking, (*notes, *([counting.note] if by == "age" else [])))


def split(desk: Desk, tournament_id: int, how: Split) -> None:
    """The tournament becomes the first section, and the others are copies of it. A draft is discarded."""
    with desk.command() as work:
        session, original = work.session, work.get(Tournament, tournament_id)
        plan = plan_split(desk, tournament_id, how)
        work.label = f"Split {original.name} by {how.by} into {count(len(plan.parts), 'section')}"
        stages = session.scalars(select(Stage).filter_by(tournament_id=tournament_id).order_by(Stage.position)).all()
        drafts = Round.stage_id.in_([stage.id for stage in stages])
        if session.scalar(select(Round.id).where(drafts)) is not None:
            work.warnings.append("The draft was discarded.")
        if any(stage.arranged for stage in stages):
            work.warnings.append("What was arranged by hand was discarded.")
        corrections.start_again(desk, stages[0].id)
        original.name = sections.unused_name(session, plan.parts[0].name, but=tournament_id)
        for part in plan.parts[1:]:
            name = sections.unused_name(session, part.name)
            twins = copy_tournament(session, original, stages, name=name)
            for stage, twin in zip(stages, twins, strict=True):
                copy_chosen_games(session, session, stage, twin)
            target = twins[0].tournament_id
            if part.entries:
                moving.move(desk, part.entries, target)
        work.warnings += plan.notes


def _sort(entries: Sequence[Entry], by: str, profile: Profile) -> tuple[list[str], dict[int, int]]:
    """The sections' names, and the index of the section of each entry that has the value."""
    values, spellings = {}, dict[str, str]()
    countries = one_spelling((member.player.country for entry in entries for member in entry.members), profile)
    for entry in entries:
        people = [member.player for member in entry.members]
        texts = [tidy(getattr(person, by) if by in COLUMNS else person.custom.get(by, "")) for person in people]
        if by == "country":
            texts = [countries[person.country] for person in people]
        if texts[0] and len(set(map(fold, texts))) == 1:
            values[entry.id] = fold(texts[0])
            spellings.setdefault(fold(texts[0]), texts[0])
    # Year 9 comes before Year 10.
    order = sorted(spellings, key=lambda key: re.sub(r"\d+", lambda digits: digits[0].zfill(9), key))
    # A bare "5" or "F" would say too little on a wall.
    names = [spellings[key] if len(key) > 2 or by == "country" else f"{by.title()} {spellings[key]}" for key in order]
    return names, {entry: order.index(key) for entry, key in values.items()}


def _cut(
    entries: Sequence[Entry], by: str, text: str, scale: str, counting: Ages, ratings: RatingScale
) -> tuple[list[str], dict[int, int]]:
    """As `_sort`. The youngest come first, or the strongest."""
    limits = sorted({_limit(by, word) for word in re.split(r"[,;\s]+", text) if word}, reverse=by != "age")
    if not limits:
        raise Refusal(f"Say where to cut by {by}, like {SCALES[by]}.")
    if by == "age":
        names = [*(f"Under {limit}" for limit in limits), f"{limits[-1]} and over"]
    elif by == "rating":
        names = [f"{decimal(limits[0])} and above", *(f"Under {decimal(limit)}" for limit in limits)]
    else:
        ranks = [int(limit) for limit in limits]
        middle = (" to ".join(dict.fromkeys(map(rank_name, (high - 1, low)))) for high, low in pairwise(ranks))
        names = [f"{rank_name(ranks[0])} and above", *middle, f"{rank_name(ranks[-1] - 1)} and below"]
    if by == "rating":
        limits = [ratings.stored(limit) or limit for limit in limits]
    places = {}
    for entry in entries:
        values = [_value(member.player, by, scale, counting) for member in entry.members]
        known = [value for value in values if value is not None]
        if len(known) < len(values):
            continue
        # A pair or a team is as old as its oldest member, and as strong as its average.
        if by == "age":
            places[entry.id] = sum(max(known) >= limit for limit in limits)
        else:
            places[entry.id] = sum(sum(known) < limit * len(known) for limit in limits)
    return names, places


def _limit(by: str, word: str) -> Fraction:
    if by == "rank":
        return Fraction(rank_number(read_rank(word)))
    number = read_number(word.lstrip("Uu"))
    if number is None or (by == "age" and (number < 1 or number.denominator != 1)):
        raise Refusal(f'"{word}" is not a limit of {by}. Write them like {SCALES[by]}.')
    return number


def _value(player: Player, by: str, scale: str, counting: Ages) -> Fraction | None:
    if by == "age":
        return Fraction(counting.of(player.birth_date)) if player.birth_date else None
    own = strength_of(player, scale)
    if by == "rating" or (not own.rank and own.rating is None):
        return own.rating
    return Fraction(pairing_rank(own.rank, own.rating))
