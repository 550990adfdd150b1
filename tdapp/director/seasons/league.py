"""What the director does in a league: start a season, place players, decide who moves, and start the next."""

import datetime
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import Enum

from sqlalchemy import delete, update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards import locks
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.rounds import matches
from tdapp.director.seasons import game_changes, games, store
from tdapp.director.seasons.league_view import movement, ranked
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.snapshot import Attendance, Spot
from tdapp.engine.systems.seasons.games import SEEN, checked_in, day_text
from tdapp.engine.systems.seasons.league import pyramid
from tdapp.engine.systems.seasons.league.pyramid import Zone, tier_of
from tdapp.engine.systems.seasons.league.season import Kind, Season
from tdapp.engine.systems.seasons.league.system import seeded
from tdapp.engine.words import count, listing, tidy
from tdapp.models.tournament import Entry, Placement, Stage

_VERBS = {Zone.UP: "goes up", Zone.STAY: "stays", Zone.DOWN: "goes down", None: "moves as the table says"}


class Unplayed(Enum):
    """What becomes of games that were not played in time."""

    BOTH = "both"
    BEHIND = "behind"
    ANNUL = "annul"


UNPLAYED = {
    Unplayed.BOTH: "Both lose by forfeit",
    Unplayed.BEHIND: "Whoever owes more games loses by forfeit, or both if they owe as many",
    Unplayed.ANNUL: "Annul them, so that they count for nothing",
}


@dataclass(frozen=True)
class Carried:
    """Where someone starts the next season."""

    entry: int
    name: str
    old: str
    new: str
    """Names of pools. Either is empty if they are not in that season."""
    why: str


def start_season(desk: Desk, stage_id: int) -> None:
    """Fix the pools, and make all their games."""
    with desk.command() as work:
        data, season = read_stage(desk, stage_id), store.read_season(desk, stage_id)
        locks.refuse_if_blocked(desk, stage_id)
        if season.start is not None:
            raise Refusal("The season has begun already.")
        if (deadline := data.snapshot.settings.deadline) and deadline < store.today():
            raise Refusal(f"The last day for games, {day_text(deadline)}, has passed. Set another.")
        spots = {entry: spot for entry, spot in season.spots.items() if entry not in season.withdrawn}
        _store_spots(work, data, spots)
        if not (pairings := store.read_season(desk, stage_id).lacking()):
            raise Refusal("A season needs a pool of at least two players.")
        store.add_action(work, stage_id, Kind.START)
        work.session.add_all(matches.match_row(stage_id, None, pairing, None) for pairing in pairings)
        if season.unplaced:
            who = listing(map(data.name, season.unplaced))
            work.warnings.append(f"In no pool until you place them, or until the next season: {who}.")
        pools = count(len({spot.pool for spot in spots.values()}), "pool")
        work.label, work.backup = f"Start the season: {pools}, {count(len(pairings), 'game')}", "start of the season"


def pools_on_offer(desk: Desk, stage_id: int) -> dict[str, int]:
    """By name: each pool, and a new one in each tier and below the last."""
    taken = {spot.pool for spot in store.read_season(desk, stage_id).spots.values()}
    tiers = range(min(max(map(tier_of, taken), default=-1) + 2, pyramid.MOST_TIERS))
    new = {max((p + 1 for p in taken if tier_of(p) == tier), default=pyramid.pool_number(tier, 0)) for tier in tiers}
    return {pool_name(pool): pool for pool in sorted(taken | new)}


def place(desk: Desk, stage_id: int, entry: int, pool: str, *, override: bool = False) -> None:
    """Put someone into a pool, which gets the games that it then lacks. Objects if results would no longer count."""
    with desk.command() as work:
        data, season = _open_season(desk, stage_id)
        offered, name, pool = pools_on_offer(desk, stage_id), data.name(entry), tidy(pool).upper()
        if pool not in offered:
            raise Refusal(f'There is no pool "{pool}". Choose one of: {", ".join(offered)}.')
        if entry in season.withdrawn or entry not in data.snapshot.by_id:
            raise Refusal(f"{name} has withdrawn, or is not registered. Check them in first.")
        work.label = f"Put {name} in pool {pool}"
        if entry in season.spots and season.spots[entry].pool == offered[pool]:
            return
        played = sum(g.match.has_result and season.counts(g) and entry in g.match.entrants for g in data.snapshot.dated)
        lost = f"{name} has {count(played, 'result')} in their pool, which will stay on record and no longer count."
        work.object([lost] if played else [], override=override)
        last = max((spot.number for spot in season.spots.values() if spot.pool == offered[pool]), default=0)
        _store_spots(work, data, {**season.spots, entry: Spot(offered[pool], last + 1)})
        _forget_choice(work, data, entry)


def lay_out_again(desk: Desk, stage_id: int) -> None:
    """Before the season starts: forget what was placed by hand."""
    with desk.command("Fill the pools by the seeds again") as work:
        data, season = _open_season(desk, stage_id)
        if season.start is not None:
            raise Refusal("The season has begun. Move players one by one, or undo its start.")
        _store_spots(work, data, {})


def decide(desk: Desk, stage_id: int, entry: int, zone: Zone | None) -> None:
    """Overrule the table on who goes up or down. None lets the table decide again."""
    with desk.command() as work:
        data, season = _open_season(desk, stage_id)
        name = data.name(entry)
        if entry not in season.spots or entry in season.withdrawn:
            raise Refusal(f"{name} is in no pool, or has withdrawn, and so does not move.")
        tiers = {tier_of(spot.pool) for spot in season.spots.values()}
        if zone is not None and tier_of(season.spots[entry].pool) + zone.step not in tiers:
            raise Refusal(f"There is no tier {'above' if zone is Zone.UP else 'below'} that of {name}.")
        _forget_choice(work, data, entry)
        if zone is not None:
            store.add_action(work, stage_id, Kind.ZONE, [entry], zone=zone.value)
        work.label = f"{name} {_VERBS[zone]}"


def unplayed(
    desk: Desk, stage_id: int, how: Unplayed, *, at_fault: int | None = None, among: Collection[int] | None = None
) -> dict[int, Result]:
    """The result that each match would get. A series that has begun is left to be finished.

    All that are owed, or those ``among``. With ``at_fault``, only that entry's, which they forfeit.
    """
    owed = games.open_games_by_entry(desk, stage_id)

    def result(one: int, other: int) -> Result:
        if how is Unplayed.ANNUL:
            return game_changes.ANNULLED
        if at_fault is not None:
            return BY_CODE["-+" if at_fault == one else "+-"]
        lead = len(owed[one]) - len(owed[other]) if how is Unplayed.BEHIND else 0
        return BY_CODE["-+" if lead > 0 else "+-" if lead < 0 else "--"]

    found = {
        match.id: result(*match.entrants)
        for match in (game.match for game in store.read_season(desk, stage_id).owed)
        if (among is None or match.id in among) and at_fault in (None, *match.entrants) and not match.has_result
    }
    if not found:
        raise Refusal("There are no unplayed games to settle. A series that has begun needs its own result.")
    return found


def settle_unplayed(
    desk: Desk, stage_id: int, how: Unplayed, *, at_fault: int | None = None, among: Collection[int] | None = None
) -> None:
    with desk.command() as work:
        found = unplayed(desk, stage_id, how, at_fault=at_fault, among=among)
        game_changes.close(work, found)
        whose = f" of {read_stage(desk, stage_id).name(at_fault)}" if at_fault else ""
        work.label = f"{'Annul' if how is Unplayed.ANNUL else 'Forfeit'} {count(len(found), 'unplayed game')}{whose}"


def refuse_unless_over(desk: Desk, stage_id: int) -> None:
    season = _open_season(desk, stage_id)[1]
    if season.start is None:
        raise Refusal("This season has not begun.")
    if season.owed:
        raise Refusal(f"Still to be played: {count(len(season.owed), 'game')}. Forfeit or annul them first.")


def preview_next(desk: Desk, stage_id: int, gone: Collection[int] = ()) -> list[Carried]:
    """Pool after pool, and last those who are ``gone``."""
    data, season = _open_season(desk, stage_id)
    spots, moves = _next_spots(desk, data, season, gone), movement(desk, stage_id)

    def carried(entry: int) -> Carried:
        old, new = season.spots.get(entry), spots.get(entry)
        why = "leaves" if new is None else "newcomer"
        if old and new:
            step, zone = tier_of(new.pool) - tier_of(old.pool), moves.zones[entry]
            why = {Zone.UP: "promoted", Zone.STAY: "", Zone.DOWN: "relegated"}[zone]
            if step < zone.step:
                why = "spared, to fill a gap" if zone is Zone.DOWN else "moves up to fill a gap"
            elif entry in moves.chosen:
                why = f"{why or 'stays'}, as you decided"
        return Carried(
            entry, data.name(entry), pool_name(old.pool) if old else "", pool_name(new.pool) if new else "", why
        )

    staying = sorted(spots, key=lambda entry: (spots[entry].pool, spots[entry].number))
    return [carried(entry) for entry in (*staying, *gone)]


def next_name(desk: Desk, stage_id: int) -> str:
    """ "Season 2" follows the first, and "Spring 2032" follows "Spring 2031"."""
    rules = read_rules(desk, stage_id)
    numbered = re.fullmatch(r"(\D*)(\d{1,4})", rules.name)
    return f"{numbered[1]}{int(numbered[2]) + 1}" if numbered else f"Season {rules.position + 1}"


def start_next_season(
    desk: Desk,
    stage_id: int,
    *,
    name: str = "",
    deadline: datetime.date | None = None,
    gone: Collection[int] = (),
    override: bool = False,
) -> int:
    """A new stage, which follows this one. ``gone`` withdraw in between. Returns its id."""
    with desk.command() as work:
        data, season = _open_season(desk, stage_id)
        refuse_unless_over(desk, stage_id)
        work.object(list(movement(desk, stage_id).ties), override=override)
        spots, name = _next_spots(desk, data, season, gone), tidy(name) or next_name(desk, stage_id)
        store.add_action(work, stage_id, Kind.CLOSE, (e for e in data.snapshot.by_id if e not in season.withdrawn))
        work.session.execute(update(Entry).where(Entry.id.in_(list(gone))).values(attendance=Attendance.WITHDRAWN))
        old = work.get(Stage, stage_id)
        old.name = old.name or "Season 1"
        settings = replace(data.snapshot.settings, deadline=deadline).as_text()
        new = event.new_stage(work, old.tournament, old.system, settings, name, old)
        work.session.add_all(
            Placement(stage_id=new.id, entry_id=entry, pool=spot.pool, number=spot.number)
            for entry, spot in spots.items()
        )
        if here := checked_in(data.snapshot, store.today())[0]:
            store.add_action(work, new.id, SEEN, here)
        start_season(desk, new.id)
        work.label = f"Start the next season: {name}"
        return new.id


def _next_spots(desk: Desk, data: StageData, season: Season, gone: Collection[int]) -> dict[int, Spot]:
    stage_id = data.rules.stage_id
    newcomers = seeded(data.snapshot, (data.entrant(entry) for entry in season.unplaced if entry not in gone))
    return pyramid.next_spots(data.snapshot, ranked(desk, stage_id), movement(desk, stage_id), newcomers, gone)


def _open_season(desk: Desk, stage_id: int) -> tuple[StageData, Season]:
    data, season = read_stage(desk, stage_id), store.read_season(desk, stage_id)
    if data.rules.follower is not None:
        raise Refusal(f"{data.rules.name} is over, and {read_rules(desk, data.rules.follower).name} has begun.")
    return data, season


def _store_spots(work: Work, data: StageData, spots: Mapping[int, Spot]) -> None:
    work.session.execute(delete(Placement).filter_by(stage_id=data.rules.stage_id))
    matches.store_placements(work.session, data, (replace(data.entrant(e), spot=spot) for e, spot in spots.items()))


def _forget_choice(work: Work, data: StageData, entry: int) -> None:
    store.delete_actions(work, (a for a in data.snapshot.actions if a.kind == Kind.ZONE and entry in a.entrants))
