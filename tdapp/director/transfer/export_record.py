"""A stage as the plain record that every export is written from."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.guards.admission import strength_of
from tdapp.director.reading.stage import StageData
from tdapp.director.setup import event
from tdapp.engine.game.profiles import GO
from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.stage.history import history
from tdapp.engine.stage.snapshot import Attendance, Entrant, Round
from tdapp.engine.stage.standings import Standing
from tdapp.engine.systems.go.swiss import Swiss
from tdapp.engine.words import fold
from tdapp.exchange.base.outgoing import Outgoing
from tdapp.exchange.base.records import (
    ApartRecord,
    GameRecord,
    PenaltyRecord,
    PlayerRecord,
    RoundRecord,
    TournamentRecord,
)
from tdapp.models.tournament import Entry, Tournament


def outgoing_of(desk: Desk, data: StageData, placed: Sequence[Standing]) -> Outgoing:
    """``placed`` are the stage's own places, which hold even where ``data`` has its games laid out in another way."""
    snapshot, stage_id = data.snapshot, data.rules.stage_id
    rounds = snapshot.rounds[: snapshot.published]
    positions = {entrant.id: position for position, entrant in enumerate(snapshot.entrants)}
    system, settings = data.system.name, snapshot.settings.as_text()
    places = {row.entrant: row.place for row in placed}
    rows = sorted(data.places(), key=lambda row: (row.entrant not in places, places.get(row.entrant, 0)))
    values = {positions[row.entrant]: row.values for row in rows}
    if data.rules.profile is GO and not settings.keys() >= Swiss.defaults.described().keys():
        # These formats know only Swiss and McMahon, so every other system goes out as a Swiss by wins.
        system, swiss = Swiss.name, Swiss.defaults.as_text()
        settings = swiss | {key: settings[key] for key in swiss.keys() & settings.keys()}
        settings |= {"placement": "NBW"}
        turns = history(snapshot, snapshot.last_scored)
        values = {p: {"NBW": sum((t.score for t in turns[snapshot.entrants[p].id]), Fraction(0))} for p in values}
    with desk.reading() as session:
        tournament = session.get_one(Tournament, data.rules.tournament_id)
        entries = {entry.id: entry for entry in session.scalars(select(Entry).filter_by(tournament_id=tournament.id))}
        details = _details(desk, stage_id, tournament)
        record = TournamentRecord(
            name=details.name,
            system=system,
            profile=data.rules.profile.name,
            settings=settings,
            players=tuple(_player(data, entrant, entries[entrant.id], rounds) for entrant in snapshot.entrants),
            rounds=tuple(_round(data, round_, positions, tournament.unrated) for round_ in rounds),
            venue=details.venue,
            director=details.director,
            start_date=details.start_date,
            end_date=details.end_date,
            game_rules=tournament.game_rules,
            band_breaks=data.rules.band_breaks,
            origin=tournament.origin,
            apart=tuple(
                ApartRecord(tuple(positions[entry] for entry in group.members & positions.keys()), group.rounds)
                for group in snapshot.apart
            ),
            penalties=tuple(
                PenaltyRecord(positions[each.entrant], each.points, each.from_round)
                for each in data.sanctions
                if each.points and each.entrant in positions
            ),
        )
    return Outgoing(
        record,
        snapshot.entrants,
        tuple(data.name(entrant.id) for entrant in snapshot.entrants),
        values,
        snapshot.last_scored,
        bool(snapshot.play_offs),
        bool(snapshot.apart),
        {position: places[entry] for entry, position in positions.items() if entry in places},
    )


def _details(desk: Desk, stage_id: int, tournament: Tournament) -> event.Details:
    """A section goes by the event's name and its own. One that was imported keeps its name, place and days."""
    details, stages = event.details(desk), event.stages(desk)
    is_first = next(ref.tournament for ref in stages if ref.id == stage_id) == 1
    own = {} if is_first else tournament.origin.get("details", {})
    days = [datetime.date.fromisoformat(day) if day else None for day in own.get("days", ())]
    if any(days):
        details = replace(details, start_date=days[0], end_date=days[1])
    if stages[-1].tournament == 1:
        return details
    is_whole = own or fold(details.name) in fold(tournament.name)
    name = tournament.name if is_whole else f"{details.name}: {tournament.name}"
    return replace(details, name=name, venue=own.get("venue") or details.venue)


def _player(data: StageData, entrant: Entrant, entry: Entry, rounds: tuple[Round, ...]) -> PlayerRecord:
    person = entry.members[0].player
    absent = {r.number for r in rounds if entrant.id not in r.placed and entrant.id not in r.unassigned}
    return PlayerRecord(
        family_name=entrant.family_name,
        given_name=entrant.given_name,
        latin_name=person.latin_name,
        rank=data.labels[entrant.id].rank,
        rating=entrant.rating if entry.event_rating is None else strength_of(person, data.rules.profile.name).rating,
        club=entrant.club,
        country=person.country,
        federation_ids=dict(person.federation_ids),
        custom=dict(person.custom),
        title=entrant.title,
        birth_date=person.birth_date,
        sex=person.sex,
        correction=entrant.correction,
        skips=frozenset(absent | {number for number in entrant.skips if number > len(rounds)}),
        standby=entrant.standby,
        withdrawn=entrant.attendance is Attendance.WITHDRAWN,
        origin=entry.origin,
    )


def _plain(result: Result | None) -> Result | None:
    """These formats hold who won, and not by how much."""
    return None if result is None or result.void else Result(result.scores, result.forfeit)


def _round(data: StageData, round_: Round, positions: Mapping[int, int], all_unrated: bool) -> RoundRecord:
    games = []
    for match in round_.matches:
        game, (white, black) = match.games[0], (positions[entrant] for entrant in match.entrants)
        result = _plain(game.result)
        if game.result and (game.result.annulled or (game.result.void and data.rules.profile.fide_rules)):
            result = BY_CODE["--"]
        unrated = game.unrated or all_unrated
        games.append(GameRecord(match.table or 0, white, black, game.handicap, result, data.komi(game), unrated))
    # In a pool or a bracket a bye is only a round without a game.
    byes = () if data.system.is_scheduled else round_.byes
    return RoundRecord(tuple(games), tuple(positions[entrant] for entrant in byes))
