"""Round robin: everyone meets everyone in their pool, once or twice."""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import Pool, PoolGame, pool_name
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import Compromise, Flag, Pairing
from tdapp.engine.stage.snapshot import Attendance, Match, Snapshot, Spot
from tdapp.engine.stage.system import Advice, Ranking, View
from tdapp.engine.systems.scheduled.berger import Schedule
from tdapp.engine.systems.scheduled.pool_settings import UNDER_FIDE, Leaving, PoolSettings
from tdapp.engine.systems.scheduled.pool_table import PoolTable
from tdapp.engine.systems.scheduled.slicing import pool_sizes, slice_field, workable_counts
from tdapp.engine.systems.scheduled.system import Fixture, ScheduledSystem, unplaced, with_spots
from tdapp.engine.text import say
from tdapp.engine.words import count, fold, listing

Stage = Snapshot[PoolSettings]


class RoundRobin(ScheduledSystem[PoolSettings]):
    name = "round-robin"
    label = "Round robin"
    defaults = PoolSettings()
    view = View.POOLS
    actions = ScheduledSystem.actions | {Action.MOVE_TO_POOL}

    def game_settings(self, profile: Profile) -> Mapping[str, str]:
        return UNDER_FIDE if profile.fide_rules else {}

    def cautions(self, snapshot: Stage) -> list[str]:
        return snapshot.settings.cautions

    def lay_out(self, snapshot: Stage) -> Stage:
        settings, seeds, pools = snapshot.settings, [entrant.id for entrant in unplaced(snapshot)], _members(snapshot)
        if not seeds:
            return snapshot
        spots = {}
        if pools:
            # A late entry joins the smallest pool. In an odd one, that takes the place of the rest round.
            numbers = {
                pool: max(e.spot.number for e in snapshot.entrants if e.spot and e.spot.pool == pool) for pool in pools
            }
            for entrant in seeds:
                pool = min(pools, key=lambda pool: len(pools[pool]))
                pools[pool].append(entrant)
                numbers[pool] += 1
                spots[entrant] = Spot(pool, numbers[pool])
            return with_spots(snapshot, spots)

        def clash(one: int, other: int) -> int:
            a, b = snapshot.by_id[one], snapshot.by_id[other]
            pool_mates = bool(a.origin and b.origin and a.origin.place and a.origin.pool == b.origin.pool)
            return 2 * pool_mates + (settings.clubs_apart and a.club != "" and fold(a.club) == fold(b.club))

        wanted = (
            math.ceil(len(seeds) / settings.pool_size) if settings.pool_size else min(settings.pools, len(seeds) // 2)
        )
        for pool, members in enumerate(slice_field(seeds, max(1, wanted), settings.slicing, settings.pool_size, clash)):
            spots |= {entrant: Spot(pool, number) for number, entrant in enumerate(members, 1)}
        return with_spots(snapshot, spots)

    def layouts(self, snapshot: Stage) -> list[Advice]:
        entrants, cycles = sum(entrant.spot is not None for entrant in snapshot.entrants), snapshot.settings.cycles
        offers, regroup = [], snapshot.settings.regroup
        for pools in workable_counts(entrants) if entrants > 1 else ():
            sizes = pool_sizes(entrants, pools)
            games, rounds = cycles * sum(n * (n - 1) // 2 for n in sizes), cycles * (sizes[0] - 1 + sizes[0] % 2)
            shape = f"{count(pools, 'pool')} of {' or '.join(map(str, sorted(set(sizes))))}"
            cost = f"{count(rounds, 'round')}, {count(games, 'game')}, {count(sum(n // 2 for n in sizes), 'table')}"
            # Pools that regroup go by their size, since their number falls from stage to stage.
            changes = (("pool_size", str(sizes[0])),) if regroup else (("pools", str(pools)), ("pool_size", "0"))
            if regroup < sizes[0] <= (99 if regroup else entrants):
                offers.append(Advice(f"{shape}: {cost}", shape, changes))
        return offers

    def fixtures(self, snapshot: Stage, round_number: int) -> tuple[list[Fixture], list[int]]:
        busy = snapshot.round(round_number).playing
        away = {entrant.id for entrant in snapshot.entrants if not entrant.is_due(round_number)}
        games: list[Fixture] = []
        before, so_far = _schedules(snapshot, round_number - 1), _schedules(snapshot, len(snapshot.rounds))
        for earlier, now in zip(before, so_far, strict=True):
            # The round is planned from the rounds before it, so that drawing part of it again gives the same games.
            still_due = {frozenset((due.first, due.second)) for due in now.missing}
            planned = earlier.take_round(away)
            games += (
                Fixture(due.first, due.second, is_return=due.is_return)
                for due in planned
                if frozenset((due.first, due.second)) in still_due and not busy & {due.first, due.second}
            )
        busy |= {entrant for game in games for entrant in (game.first, game.second)}
        return games, [e.id for e in snapshot.entrants if e.spot and e.id not in busy and e.id not in away]

    def games_to_come(self, snapshot: Stage) -> list[int]:
        schedules = _schedules(snapshot, len(snapshot.rounds))
        games: list[int] = []
        while any(schedule.missing for schedule in schedules):
            number = len(snapshot.rounds) + len(games) + 1
            away = {entrant.id for entrant in snapshot.entrants if number in entrant.skips}
            games.append(sum(len(schedule.take_round(away)) for schedule in schedules))
        return games

    def about(self, snapshot: Stage, round_number: int, one: int, other: int) -> tuple[str, tuple[Flag, ...]]:
        a, b = snapshot.by_id[one], snapshot.by_id[other]
        both = listing([a.label, b.label])
        if not (a.spot and b.spot and a.spot.pool == b.spot.pool):
            return say("They are in different pools."), (
                Flag(Compromise.BAN, say("{names} are not in one pool, so the game will not count.", names=both)),
            )
        met = [r.number for r in snapshot.rounds if r.number != round_number and r.opponents.get(one) == other]
        again = Flag(
            Compromise.REMATCH, say("{names} have already met, in round {rounds}.", names=both, rounds=listing(met))
        )
        flags = (again,) if len(met) >= snapshot.settings.cycles else ()
        first, second = a.spot.number, b.spot.number
        if any(e.spot and e.spot.pool for e in snapshot.entrants):
            return say(
                "Number {first} meets number {second} of pool {pool}.",
                first=first,
                second=second,
                pool=pool_name(a.spot.pool),
            ), flags
        return say("Number {first} meets number {second} of the schedule.", first=first, second=second), flags

    def match_format(self, snapshot: Stage, slot: str) -> Format:
        return snapshot.settings.match

    def outdated(self, snapshot: Stage) -> list[tuple[Match, Pairing | None]]:
        """A game that was played stays on record when one of the two moves away, and no longer counts."""
        pool_of = {member: pool for pool, members in _members(snapshot).items() for member in members}
        return [
            (match, None)
            for round_ in snapshot.rounds
            for match in round_.matches
            if not match.has_result and len({pool_of.get(entrant, -entrant) for entrant in match.entrants}) > 1
        ]

    def next_pools(self, snapshot: Stage) -> int:
        return snapshot.settings.regroup if len(_members(snapshot)) > 1 else 0

    def chart(self, snapshot: Stage) -> tuple[Pool, ...]:
        settings, drawn = snapshot.settings, defaultdict(list)
        for match in (match for round_ in snapshot.rounds for match in round_.matches):
            drawn[frozenset(match.entrants)].append(match)
        pools = []
        for number, members in _members(snapshot).items():
            games: list[PoolGame] = []
            for pair in combinations(members, 2):
                matches = drawn[frozenset(pair)]
                games += (PoolGame(match.entrants[0], match.entrants[1], match) for match in matches)
                games += [PoolGame(*pair, None)] * (settings.cycles - len(matches))
            withdrawn = frozenset(m for m in members if snapshot.by_id[m].attendance is Attendance.WITHDRAWN)
            played = {
                m: [bool(g.match and g.match.is_over) for g in games if m in (g.first, g.second)] for m in withdrawn
            }
            struck = frozenset(
                member
                for member, own in played.items()
                # Someone who leaves after their last game has not left the pool.
                if not all(own)
                and (
                    settings.leaving is Leaving.STRIKE
                    or (settings.leaving is Leaving.BY_HALF and 2 * sum(own) < len(own))
                )
            )
            pools.append(Pool(number, tuple(members), tuple(games), withdrawn, struck))
        return tuple(pools)

    def scores(self, snapshot: Stage, after_round: int) -> Mapping[int, Fraction]:
        table = PoolTable(snapshot, self.chart(snapshot), after_round)
        return {entrant.id: table.value("PTS", entrant.id) for entrant in snapshot.entrants}

    def ranking(self, snapshot: Stage, after_round: int) -> Ranking:
        return PoolTable(snapshot, self.chart(snapshot), after_round)


def _members(snapshot: Stage) -> dict[int, list[int]]:
    pools: dict[int, list[int]] = {}
    for pool, _, entrant in sorted((e.spot.pool, e.spot.number, e.id) for e in snapshot.entrants if e.spot):
        pools.setdefault(pool, []).append(entrant)
    return pools


def _schedules(snapshot: Stage, after_round: int) -> list[Schedule]:
    drawn: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for match in (match for round_ in snapshot.rounds[:after_round] for match in round_.matches):
        if spot := snapshot.by_id[match.entrants[0]].spot:
            drawn[spot.pool].append((match.entrants[0], match.entrants[1]))
    out = {entrant.id for entrant in snapshot.entrants if entrant.attendance is Attendance.WITHDRAWN}
    return [
        Schedule(members, snapshot.settings.cycles, drawn[pool], out) for pool, members in _members(snapshot).items()
    ]
