"""The chain of stages, who goes on along it, and the spots of one stage, as plain records."""

from dataclasses import dataclass, replace

from sqlalchemy import select

from tdapp.director.core import forecast
from tdapp.director.core.desk import Desk
from tdapp.director.play import arranging
from tdapp.director.reading.stage import going_on, read_rules, read_stage
from tdapp.director.rounds.progress import is_finished, progress
from tdapp.director.setup import stages
from tdapp.engine.stage.charts import Tie, pool_name
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance, Spot
from tdapp.engine.stage.system import Outlook
from tdapp.engine.words import count
from tdapp.models.tournament import Entry


@dataclass(frozen=True)
class StageRow:
    id: int
    number: int
    name: str
    system: str
    takes: str
    """Where its entrants come from."""
    entrants: int
    outlook: Outlook
    state: str
    regrouped: tuple[Outlook, ...]
    """The stages that will follow the last one by themselves."""


@dataclass(frozen=True)
class Contender:
    entry: int
    name: str
    pool: str
    place: int
    goes_on: bool
    withdrawn: bool


@dataclass(frozen=True)
class Line:
    """A spot in a pool or a bracket. One with no entry is a bye."""

    spot: Spot
    entry: int | None
    name: str = ""
    club: str = ""
    note: str = ""
    match: int = 0
    """In the bracket's first round, counted from the top."""
    meets: str = ""


def stage_rows(desk: Desk, stage_id: int) -> list[StageRow]:
    """A stage that has not begun is forecast, with those who have not checked in yet."""
    rows: list[StageRow] = []
    before: forecast.Stage | None = None
    with desk.reading():
        for own in stages.chain(desk, stage_id):
            data, starting = read_stage(desk, own), starters(desk, own)
            rules, stage = data.rules, data.snapshot
            if not data.system.in_rounds:
                takes, state = "The season before" if rows else "Registration", progress(desk, own).status
                heads, outlook = len(data.places()), data.system.outlook(stage)
                rows.append(
                    StageRow(own, rules.position, rules.name, data.system.label, takes, heads, outlook, state, ())
                )
                continue
            if not (stage.rounds or rules.arranged):
                field = forecast.playing(stage)
                if before is not None and not is_finished(desk, rows[-1].id):
                    going = forecast.likely_qualifiers(before, rules.qualifying)
                    field = [entrant for entrant in field if entrant.id in starting] + going
                stage = forecast.laid_out(data.system, stage, field)
            takes = (
                "Registration"
                if before is None
                else _takes(stages.current_qualifying(desk, own), before, len(starting))
            )
            drawn = len(stage.rounds)
            state = "Finished" if is_finished(desk, own) else f"Round {drawn}" if drawn else "Not begun"
            later = tuple(forecast.regrouped(data.system, stage)) if rules.follower is None else ()
            heads, outlook = len(forecast.playing(stage)), data.system.outlook(stage)
            rows.append(
                StageRow(own, rules.position, rules.name, data.system.label, takes, heads, outlook, state, later)
            )
            before = stage
    return rows


def starters(desk: Desk, stage_id: int) -> set[int]:
    rules = read_rules(desk, stage_id)
    with desk.reading() as session:
        starting = select(Entry.id).filter_by(tournament_id=rules.tournament_id, start_stage=rules.position)
        return set(session.scalars(starting))


def contenders(desk: Desk, source_id: int, rule: Qualifying) -> list[Contender]:
    """A stage's standings, pool by pool, with who would go on from it under a rule."""
    data, going = read_stage(desk, source_id), going_on(desk, source_id, rule)
    rows = data.places()
    return [
        Contender(
            row.entrant,
            data.name(row.entrant),
            "" if row.pool is None else pool_name(row.pool),
            row.pool_place,
            row.entrant in going,
            data.entrant(row.entrant).attendance is Attendance.WITHDRAWN,
        )
        for row in sorted(rows, key=lambda row: (row.pool or 0, row.pool_place))
    ]


def lines(desk: Desk, stage_id: int) -> list[Line]:
    """Pool by pool, or seed by seed."""
    data = read_stage(desk, stage_id)
    found = {}
    for entry, spot in arranging.spots(data).items():
        entrant = data.entrant(entry)
        origin = entrant.origin
        note = f"Place {origin.place} of pool {pool_name(origin.pool)}" if origin and origin.place else ""
        note = "Withdrawn" if entrant.attendance is Attendance.WITHDRAWN else note
        found[spot] = Line(spot, entry, data.name(entry), entrant.club, note)
    first = [tie for tie in data.system.chart(data.snapshot) if isinstance(tie, Tie) and tie.slot.feeds[0].seed]
    for number, tie in enumerate(first, 1):
        pair = [found.get(spot) or Line(spot, None) for spot in (Spot(0, feed.seed) for feed in tie.slot.feeds)]
        for own, other in (pair, pair[::-1]):
            found[own.spot] = replace(own, match=number, meets=other.name)
    return sorted(found.values(), key=lambda line: (line.spot.pool, line.spot.number))


def _takes(rule: Qualifying, source: forecast.Stage, starting: int) -> str:
    has_pools = any(entrant.spot and entrant.spot.pool for entrant in source.entrants)
    parts = [f"Best {rule.places}{' of each pool' if has_pools else ''}"]
    if rule.best_next:
        parts.append(f"{rule.best_next} of the rest")
    if rule.added or rule.dropped:
        parts.append(count(len(rule.added + rule.dropped), "pick"))
    return ", ".join(parts + ([f"{starting} starting here"] if starting else []))
