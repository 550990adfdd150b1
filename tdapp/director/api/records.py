"""The records that the Python API returns, and the command line prints as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.people.players import players
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.standings import StandingsView, standings
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds.pairings import MatchRow, round_view
from tdapp.director.seasons.nights import sitting_view
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.matchplay import code_of


@dataclass(frozen=True)
class Player:
    """What is unknown is None."""

    id: int
    family_name: str
    given_name: str
    rank: str | None
    rating: Fraction | None
    club: str | None
    country: str | None
    number: int | None
    band: int
    attendance: str
    """One of "expected", "here", "paused" and "withdrawn"."""
    state: str
    """One of "registered", "applied", "invited" and "waiting"."""
    shown_rating: Fraction | None = None
    """On the tournament's own scale. In Go, ``rating`` is always on the EGF's."""
    latin_name: str | None = None
    """The name in a second script."""
    title: str | None = None


@dataclass(frozen=True)
class Match:
    id: int
    table: int | None
    sides: tuple[tuple[int, ...], ...]
    """Player ids. The first side is White where the game has colours."""
    handicap: int
    komi: Fraction | None
    result: str | None
    provisional: bool
    reasons: tuple[str, ...]
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Round:
    round: int | None
    """None for the open games of a ladder or a league."""
    published: bool
    byes: tuple[int, ...]
    matches: tuple[Match, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Standing:
    place: int
    players: tuple[int, ...]
    name: str
    values: Mapping[str, Fraction | None]
    """None where there is no such value, as for the mean rating of no opponents."""
    pool: str | None = None
    """Its letter, where there are several pools. ``place`` then goes across them."""
    pool_place: int | None = None
    stage: str | None = None
    """In the ranking over all stages, the last stage reached."""


def player_records(desk: Desk, stage_id: int) -> list[Player]:
    everyone, ratings = read_stage(desk, stage_id).everyone, read_rules(desk, stage_id).ratings
    return [
        Player(
            id=row.player,
            family_name=row.fields["family_name"],
            given_name=row.fields["given_name"],
            rank=row.fields["rank"] or None,
            rating=row.rating,
            club=row.fields["club"] or None,
            country=row.fields["country"] or None,
            number=spot.number if (spot := everyone[row.entry].spot) else None,
            band=row.band,
            attendance=row.attendance.value,
            state=row.state.value,
            shown_rating=None if row.rating is None else ratings.shown(row.rating, row.fields["rank"]),
            latin_name=row.fields["latin_name"] or None,
            title=row.fields["title"] or None,
        )
        for row in players(desk, stage_id)
    ]


def round_record(desk: Desk, stage_id: int, number: int | None) -> Round:
    with desk.reading():
        data = read_stage(desk, stage_id)
        if not data.system.in_rounds:
            view = sitting_view(desk, stage_id, number)
        elif number is None and not data.snapshot.published:
            raise Refusal("No round has been published yet.")
        else:
            number = data.snapshot.published if number is None else number
            view = round_view(desk, stage_id, data.drawn_round(number).number)
    byes = tuple(player for bye in view.byes for player in bye.seat.players)
    return Round(view.number or None, view.published, byes, tuple(map(match_record, view.matches)), view.notes)


def match_record(match: MatchRow) -> Match:
    return Match(
        id=match.id,
        table=match.table,
        sides=tuple(seat.players for seat in match.seats),
        handicap=match.game.handicap,
        komi=match.komi,
        result=code_of(match.results),
        provisional=match.is_provisional,
        reasons=match.reasons,
        flags=tuple(flag.text for flag in match.flags),
    )


def standing_records(
    desk: Desk, stage_id: int, after_round: int | None, by: Sequence[str], *, overall: bool = False
) -> list[Standing]:
    return [
        Standing(
            place=row.place,
            players=row.players,
            name=row.plain_name,
            values=row.known_values,
            pool=row.pool_name or None,
            pool_place=None if row.pool is None else row.pool_place,
            stage=row.stage or None,
        )
        for row in standings_view(desk, stage_id, after_round, by, overall=overall).rows
    ]


def standings_view(
    desk: Desk, stage_id: int, after_round: int | None, by: Sequence[str], *, overall: bool
) -> StandingsView:
    if not overall:
        return standings(desk, stage_id, after_round=after_round, by=by)
    if by:
        raise Refusal("Each stage has its own values, so none can be chosen for the ranking over all stages.")
    return final_ranking(desk, stage_id, after_round=after_round)
