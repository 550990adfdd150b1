"""A club night: who is here, which games they could play, and at which tables."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import update

from tdapp.director.core.actors import Locked
from tdapp.director.core.desk import Desk
from tdapp.director.guards import locks
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds.clashes import busy_elsewhere
from tdapp.director.rounds.pairings import ByeRow, RoundView
from tdapp.director.rounds.table_choice import seat_games
from tdapp.director.seasons import game_changes, games, ladder, league, store
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.games import SEEN, SITTING, checked_in, day_text, is_seated, sittings
from tdapp.engine.words import count, listing, ordinal
from tdapp.models.tournament import Entry


@dataclass(frozen=True)
class Suggestion:
    entries: tuple[int, int]
    """On a ladder, the challenger comes first."""
    names: tuple[str, str]
    why: str
    match: int | None
    """None for a challenge that has not been made yet."""


@dataclass(frozen=True)
class Tonight:
    suggestions: tuple[Suggestion, ...]
    left_out: tuple[str, ...]
    """Those who are free, and for whom there is no game."""


def start_night(desk: Desk, stage_id: int) -> None:
    """Clear the check-ins of earlier nights, or if there are none, tonight's."""
    with desk.command(f"Start the club night of {day_text(store.today())}") as work:
        fresh, stale = checked_in(store.read_dated(desk, stage_id).snapshot, store.today())
        work.session.execute(update(Entry).where(Entry.id.in_(stale or fresh)).values(attendance=Attendance.EXPECTED))


def free_players(desk: Desk, stage_id: int) -> list[int]:
    """Those who are here, and at no table."""
    with desk.reading() as session:
        data = store.read_dated(desk, stage_id)
        busy = busy_elsewhere(session, data.rules.tournament_id)
    seated = {e for game in data.snapshot.dated if is_seated(game, store.today()) for e in game.match.entrants}
    return [
        entrant.id
        for entrant in data.snapshot.entrants
        if entrant.attendance is Attendance.HERE
        and entrant.id not in seated
        and busy.isdisjoint(data.labels[entrant.id].players)
    ]


def tonight(desk: Desk, stage_id: int) -> Tonight:
    """One game each, for as many of the free players as can have one."""
    with desk.reading():
        data, free = read_stage(desk, stage_id), free_players(desk, stage_id)
        found = _challenges(desk, data, free) if store.is_ladder(desk, stage_id) else _owed(desk, data, free)
    playing = {entry for suggestion in found for entry in suggestion.entries}
    return Tonight(tuple(found), tuple(data.name(entry) for entry in free if entry not in playing))


def pair(desk: Desk, stage_id: int, chosen: Sequence[Suggestion]) -> int:
    """Make the challenges among them, and give each game a table. Returns the number of this sitting."""
    with desk.command() as work:
        data, free = read_stage(desk, stage_id), free_players(desk, stage_id)
        if not chosen:
            raise Refusal("Choose at least one game.")
        playing = [entry for suggestion in chosen for entry in suggestion.entries]
        taken = [game.match.table for game in data.snapshot.dated if is_seated(game, store.today())]
        tables = seat_games(work.session, data, 0, [suggestion.entries for suggestion in chosen], taken)
        wanted = [each.entries for each in chosen if each.match is None]
        new = iter(ladder.challenge_each(desk, stage_id, wanted) if wanted else ())
        made = [each.match or next(new) for each in chosen]
        game_changes.set_seated(desk, dict(zip(made, tables, strict=True)))
        if stale := checked_in(data.snapshot, store.today())[1]:
            # The director has taken the old check-ins for tonight's.
            store.add_action(work, stage_id, SEEN, stale)
        store.add_action(work, stage_id, SITTING, (entry for entry in free if entry not in playing), matches=made)
        work.label, work.backup = f"Pair {count(len(made), 'game')} for tonight", f"night of {store.today()}"
        return len(sittings(data.snapshot)) + 1


def pair_all(desk: Desk, stage_id: int) -> int:
    """As the next round of another system: everyone who is here, once tonight's games are over."""
    with desk.command() as work:
        if not store.is_ladder(desk, stage_id):
            season = store.read_season(desk, stage_id)
            if season.start is None:
                league.start_season(desk, stage_id)
            elif season.is_over:
                raise Refusal("All games of the season are played. Start the next season (tdapp season --next).")
        if tables := [game.table for game in games.current_games(desk, stage_id) if game.is_on]:
            raise Refusal(
                f"Tonight is missing {count(len(tables), 'result')} "
                f"({'table' if len(tables) == 1 else 'tables'} {listing(tables)}). Enter them first, "
                "or pair only those who are free (tdapp tonight --pair)."
            )
        work.label = ""
        return pair(desk, stage_id, refuse_if_none(desk, stage_id, tonight(desk, stage_id)))


def refuse_if_none(desk: Desk, stage_id: int, plan: Tonight) -> Sequence[Suggestion]:
    if plan.suggestions:
        return plan.suggestions
    if len(plan.left_out) < 2:
        raise Refusal("Pairing needs at least two players who are checked in and not at a table.")
    who = listing(plan.left_out)
    if store.is_ladder(desk, stage_id):
        locks.refuse_if_no_challenges(desk, stage_id)
        raise Refusal(f"No challenge is legal among those who are free: {who}. Select one on the ladder to see why.")
    raise Refusal(f"Those who are free owe each other no game: {who}.")


def sitting_view(desk: Desk, stage_id: int, number: int | None) -> RoundView:
    """The games that were paired at one time. By default a league's latest, or else the open games, as number 0."""
    data, rows = read_stage(desk, stage_id), games.games(desk, stage_id)
    held = sittings(data.snapshot)
    if number is None and (store.is_ladder(desk, stage_id) or not held):
        return RoundView(0, True, False, tuple(row for row in rows if row.is_open), (), (), (), ())
    number = len(held) if number is None else number
    if not 1 <= number <= len(held):
        raise Refusal(f"There is no round {number}. Games have been paired {count(len(held), 'time')}.")
    by_id, sitting, seats = {row.id: row for row in rows}, held[number - 1], games.seats(desk, stage_id)
    byes = tuple(ByeRow(seats[entry], ("There was no game for them.",), ()) for entry in sitting.entrants)
    matches = tuple(by_id[match] for match in sitting.details["matches"] if match in by_id)
    return RoundView(number, True, False, matches, byes, (), (), (f"Paired on {day_text(sitting.at.date())}.",))


def _challenges(desk: Desk, data: StageData, free: Sequence[int]) -> list[Suggestion]:
    stage_id = data.rules.stage_id
    order, rules = store.read_ladder(desk, stage_id), store.read_challenges(desk, stage_id)
    standing = {made.pair: made for made in order.open.values()}
    try:
        locks.refuse_if_no_challenges(desk, stage_id)
    except Locked:
        pairs = rules.tonight(free, only_open=True)
    else:
        pairs = rules.tonight(free)
    found = []
    for one, other in pairs:
        made, last = standing.get(frozenset((one, other))), order.waits.get(frozenset((one, other)))
        why = f"{ordinal(order.positions[one])} against {ordinal(order.positions[other])}"
        if made:
            why += f", open since {day_text(made.made)}"
        elif last and last.game.ended:
            day = last.game.ended.date()
            why += ", who have met tonight" if day == store.today() else f", who last met on {day_text(day)}"
        found.append(
            Suggestion((one, other), (data.name(one), data.name(other)), why, made.game.match.id if made else None)
        )
    return found


def _owed(desk: Desk, data: StageData, free: Sequence[int]) -> list[Suggestion]:
    season, found = store.read_season(desk, data.rules.stage_id), []
    if season.start is None:
        raise Refusal("Start the season first.")
    for game in season.tonight(free):
        one, other = game.match.entrants
        why = f"Pool {pool_name(season.spots[one].pool)}"
        found.append(Suggestion((one, other), (data.name(one), data.name(other)), why, game.match.id))
    return found
