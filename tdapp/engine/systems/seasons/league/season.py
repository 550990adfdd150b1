"""One season of a league: its pools as round robins, their tables, and the games that are still to be played."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from tdapp.engine.stage.charts import Pool, pool_name
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import Attendance, DatedMatch, Spot
from tdapp.engine.stage.standings import PlaceStory, Standing, Standings
from tdapp.engine.systems.scheduled.berger import Schedule
from tdapp.engine.systems.scheduled.pool_table import PoolTable
from tdapp.engine.systems.scheduled.round_robin import RoundRobin
from tdapp.engine.systems.scheduled.system import Fixture
from tdapp.engine.systems.seasons.games import in_rounds, is_open, played_in_order
from tdapp.engine.systems.seasons.league import pyramid
from tdapp.engine.systems.seasons.league.pyramid import Stage, Zone, tier_of


class Kind(StrEnum):
    """A league's actions. The values are stored in event files."""

    START = "start"
    ZONE = "zone"
    CLOSE = "close"
    """The next season has begun. It names those who had not withdrawn."""


class Season:
    def __init__(self, snapshot: Stage) -> None:
        self.snapshot = snapshot
        self.start = next((action for action in snapshot.actions if action.kind == Kind.START), None)
        close = next((action for action in snapshot.actions if action.kind == Kind.CLOSE), None)
        self.is_closed = close is not None
        self.spots: dict[int, Spot] = {e.id: e.spot for e in snapshot.entrants if e.spot}
        self.withdrawn = frozenset(
            entrant.id
            for entrant in snapshot.entrants
            # Who has left or come back since must not change the tables of an old season.
            if (entrant.id not in close.entrants if close else entrant.attendance is Attendance.WITHDRAWN)
        )
        self.unplaced = [e.id for e in snapshot.entrants if not (e.spot or e.id in self.withdrawn or self.is_closed)]

    def counts(self, game: DatedMatch) -> bool:
        """Not once one of the two has moved to another pool."""
        pools = {self.spots[entrant].pool if entrant in self.spots else -entrant for entrant in game.match.entrants}
        return len(pools) == 1

    @cached_property
    def owed(self) -> list[DatedMatch]:
        return [game for game in self.snapshot.dated if is_open(game) and game.match.id not in self.needless]

    @cached_property
    def needless(self) -> set[int]:
        """The ids of unplayed matches that a withdrawal, a move or the settings have overtaken."""
        met, found = Counter[frozenset[int]](), set()
        for game in sorted(self.snapshot.dated, key=lambda game: not game.match.has_result):
            pair = frozenset(game.match.entrants)
            met[pair] += 1
            is_wanted = self.counts(game) and not pair & self.withdrawn and met[pair] <= self.snapshot.settings.cycles
            if not is_wanted and not game.match.has_result:
                found.add(game.match.id)
        return found

    def lacking(self) -> list[Pairing]:
        """The games that the pools need and that have no match yet, in the order of the Berger tables."""
        made = [game for game in self.snapshot.dated if game.match.id not in self.needless]
        missing = sorted((due for s in self._schedules(made) for due in s.missing), key=lambda due: due.round)
        # Colours and handicap go by the round robin's own rules.
        pools, counted = RoundRobin(), replace(self._counted, rounds=())
        return [
            replace(
                pools.seated(counted, due.round, Fixture(due.first, due.second, is_return=due.is_return)),
                reasons=(f"Both are in pool {pool_name(self.spots[due.first].pool)}.",),
                flags=(),
            )
            for due in missing
        ]

    def tonight(self, free: Collection[int]) -> list[DatedMatch]:
        """One owed game each for as many as can have one. Those who owe the most go first."""
        owed = {frozenset(game.match.entrants): game for game in reversed(self.owed)}
        away = self.spots.keys() - set(free)
        schedules = self._schedules([game for game in self.snapshot.dated if not is_open(game)])
        pairs = (frozenset((due.first, due.second)) for schedule in schedules for due in schedule.take_round(away))
        return [owed[pair] for pair in pairs if pair in owed]

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        games = (game for game in self.snapshot.dated if game.match.id not in self.needless)
        return RoundRobin().chart(replace(self._counted, rounds=in_rounds(games)))

    @cached_property
    def is_over(self) -> bool:
        return self.start is not None and not self.owed

    def movement(self, rows: Sequence[Standing]) -> pyramid.Movement:
        """``rows`` are its standings, after any penalties."""
        choices = {
            entrant: Zone(action.details["zone"])
            for action in self.snapshot.actions
            if action.kind == Kind.ZONE
            for entrant in action.entrants
        }
        return pyramid.movement(self.snapshot, rows, self.withdrawn, choices)

    def standings(self, by: Sequence[str] = ()) -> Standings:
        """Tier after tier."""
        tiers = {tier: table.standings(by) for tier, table in self._tables.items()}
        rows: list[Standing] = []
        for tier in tiers.values():
            above = len(rows)
            rows += (replace(row, place=above + row.place, pool=self.spots[row.entrant].pool) for row in tier.rows)
        return Standings(0, next(iter(tiers.values())).criteria, tuple(rows))

    def points(self) -> dict[int, Fraction]:
        """Every entrant's points in this season."""
        earned = {row.entrant: row.values["PTS"] for row in self.standings(["PTS"]).rows}
        return {entrant: earned.get(entrant, Fraction(0)) for entrant in self.snapshot.by_id}

    def story(self, entrant: int) -> PlaceStory:
        story = self._tables[tier_of(self.spots[entrant].pool)].story(entrant)
        # The rounds that the table counts in are of our own making, and mean nothing to the players.
        sums = (replace(s, terms=tuple((re.sub(r"^R\d+ ", "", a), b) for a, b in s.terms)) for s in story.sums)
        place = next(row.place for row in self.standings().rows if row.entrant == entrant)
        return replace(story, place=place, sums=tuple(sums))

    @cached_property
    def _counted(self) -> Stage:
        """The season as a round robin would have it."""
        entrants = (
            replace(e, attendance=Attendance.WITHDRAWN if e.id in self.withdrawn else Attendance.HERE)
            for e in self.snapshot.entrants
        )
        return replace(self.snapshot, entrants=tuple(entrants), rounds=in_rounds(played_in_order(self.snapshot)))

    @cached_property
    def _tables(self) -> dict[int, PoolTable]:
        tiers = {tier: list(own) for tier, own in groupby(self.pools, key=lambda pool: tier_of(pool.number))}
        after = len(self._counted.rounds)
        return {tier: PoolTable(self._counted, pools, after) for tier, pools in (tiers or {0: []}).items()}

    def _schedules(self, games: Sequence[DatedMatch]) -> list[Schedule]:
        pairs: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for first, second in (game.match.entrants for game in games if self.counts(game)):
            pairs[self.spots[first].pool].append((first, second))
        cycles = self.snapshot.settings.cycles
        return [Schedule(pool.members, cycles, pairs[pool.number], self.withdrawn) for pool in self.pools]
