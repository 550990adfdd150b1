"""A league season as the director sees it: tables with their movement zones, and who still owes which game."""

from collections import Counter
from dataclasses import dataclass

from tdapp.director.core.desk import Desk
from tdapp.director.places.standings import StandingRow, StandingsView, standings
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.seasons import store
from tdapp.director.seasons.games import GameRow, open_games_by_entry
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.standings import Standing
from tdapp.engine.systems.seasons.games import played_in_order
from tdapp.engine.systems.seasons.league.pyramid import Movement, Zone
from tdapp.engine.words import ordinal


@dataclass(frozen=True)
class LeagueRow:
    entry: int
    name: str
    is_here: bool
    standing: StandingRow | None
    """None for someone who is in no pool."""
    played: int
    owed: tuple[GameRow, ...]
    zone: Zone | None
    """None for someone who has withdrawn or is in no pool."""
    is_chosen: bool
    before: str
    """Their place and pool in the season before."""

    @property
    def pool(self) -> str:
        return self.standing.pool_name if self.standing else ""

    @property
    def moves(self) -> str:
        if self.zone is None:
            return "withdrawn" if self.standing else "in no pool"
        words = {Zone.UP: "▲ up", Zone.STAY: "stays" if self.is_chosen else "", Zone.DOWN: "▼ down"}
        return words[self.zone] + (" (director)" if self.is_chosen else "")

    @property
    def opponents(self) -> str:
        return "; ".join(game.opponent(self.entry).name for game in self.owed)


@dataclass(frozen=True)
class LeagueView:
    standings: StandingsView
    rows: tuple[LeagueRow, ...]
    """Pool after pool, and last those who are in none."""
    warnings: tuple[str, ...]


def ranked(desk: Desk, stage_id: int) -> list[Standing]:
    """Best first, after any penalties."""
    rows = standings(desk, stage_id).rows
    return [Standing(r.place, r.entry, r.values, r.settled_by, r.pool, r.pool_place) for r in rows]


def movement(desk: Desk, stage_id: int) -> Movement:
    season = store.read_season(desk, stage_id)
    return desk.remember(("movement", stage_id), lambda _: season.movement(ranked(desk, stage_id)))


def league_view(desk: Desk, stage_id: int) -> LeagueView:
    with desk.reading():
        data, season = read_stage(desk, stage_id), store.read_season(desk, stage_id)
        view, moves, owed = standings(desk, stage_id), movement(desk, stage_id), open_games_by_entry(desk, stage_id)
        source = read_rules(desk, stage_id).source
        earlier = {row.entrant: row for row in (ranked(desk, source) if source else ())}
    played = Counter(e for game in played_in_order(data.snapshot) if season.counts(game) for e in game.match.entrants)
    # Before the first result only the seeds would say who goes up.
    zones = {e: zone if played or season.is_over or e in moves.chosen else Zone.STAY for e, zone in moves.zones.items()}

    def row(entry: int, standing: StandingRow | None) -> LeagueRow:
        before = earlier.get(entry)
        return LeagueRow(
            entry,
            data.name(entry),
            data.entrant(entry).attendance is Attendance.HERE,
            standing,
            played[entry],
            tuple(owed[entry]),
            zones.get(entry),
            entry in moves.chosen,
            f"{ordinal(before.pool_place)} in {pool_name(before.pool or 0)}" if before else ("new" if source else ""),
        )

    rows = (*(row(each.entry, each) for each in view.by_pool), *(row(entry, None) for entry in season.unplaced))
    # While games are owed nearly every place is shared, which is no news.
    ties = (*moves.ties, *moves.held_back) if season.is_over else ()
    return LeagueView(view, rows, () if season.is_closed else (*ties, *moves.imbalances))
