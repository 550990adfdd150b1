"""League: tiers of round-robin pools in a pyramid, one stage for each season."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.charts import Pool
from tdapp.engine.stage.snapshot import Attendance, Entrant
from tdapp.engine.stage.system import Outlook, Ranking, View
from tdapp.engine.systems.scheduled.pool_settings import UNDER_FIDE
from tdapp.engine.systems.scheduled.system import unplaced, with_spots
from tdapp.engine.systems.seasons.league.pyramid import Stage, first_spots
from tdapp.engine.systems.seasons.league.season import Season
from tdapp.engine.systems.seasons.league.settings import LeagueSettings
from tdapp.engine.systems.seasons.system import SeasonSystem


class League(SeasonSystem[LeagueSettings]):
    name = "league"
    label = "League"
    defaults = LeagueSettings()
    view = View.LEAGUE

    def game_settings(self, profile: Profile) -> Mapping[str, str]:
        return UNDER_FIDE if profile.fide_rules else {}

    def cautions(self, snapshot: Stage) -> list[str]:
        return snapshot.settings.cautions

    def lay_out(self, snapshot: Stage) -> Stage:
        """Once anyone's spot is stored, the others wait for the director or for the next season."""
        if any(entrant.spot for entrant in snapshot.entrants):
            return snapshot
        return with_spots(snapshot, first_spots(snapshot, seeded(snapshot, snapshot.entrants)))

    def chart(self, snapshot: Stage) -> tuple[Pool, ...]:
        return Season(snapshot).pools

    def outlook(self, snapshot: Stage) -> Outlook:
        sizes, cycles = Counter(e.spot.pool for e in snapshot.entrants if e.spot).values(), snapshot.settings.cycles
        nights = cycles * max((size - 1 + size % 2 for size in sizes), default=0)
        return Outlook(nights, cycles * sum(n * (n - 1) // 2 for n in sizes), sum(size // 2 for size in sizes))

    def faults(self, snapshot: Stage) -> Sequence[str]:
        season, name = Season(snapshot), snapshot.by_id
        found = (
            ["two players have the same spot in a pool."] if len(set(season.spots.values())) < len(season.spots) else []
        )
        if season.start is not None and not season.is_closed:
            found += (f"{name[p.first].label} and {name[p.second].label} lack a game." for p in season.lacking())
            found += (f"no pool calls for match {match}." for match in sorted(season.needless))
        return found

    def scores(self, snapshot: Stage, after_round: int) -> Mapping[int, Fraction]:
        return Season(snapshot).points()

    def ranking(self, snapshot: Stage, after_round: int) -> Ranking:
        return Season(snapshot)


def seeded(snapshot: Stage, entrants: Iterable[Entrant]) -> list[int]:
    """The first seed first. A member need not be here tonight to get a place."""
    members = (replace(e, attendance=Attendance.HERE) for e in entrants if e.attendance is not Attendance.WITHDRAWN)
    return [entrant.id for entrant in unplaced(replace(snapshot, entrants=tuple(members)))]
