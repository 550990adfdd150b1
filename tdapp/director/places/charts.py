"""Pool grids and brackets, as the director sees them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.places.standings import StandingRow, StandingsView, standings
from tdapp.director.reading.stage import StageData, going_on, has_rounds, read_rules, read_stage
from tdapp.director.rounds.pairings import Seen
from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.stage.charts import EMPTY, Part, Pool, PoolGame, Tie, pool_name
from tdapp.engine.stage.drawn_bracket import Box, BoxSide, Wing
from tdapp.engine.stage.matchplay import shown, tally
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance, Match, Round
from tdapp.engine.systems.chess.crosstable import mark
from tdapp.engine.systems.seasons.games import is_seated
from tdapp.engine.words import both_names, points

GOES_ON, WITHDRAWN, STRUCK = "goes on", "withdrawn", "struck out"


@dataclass(frozen=True)
class Drawn:
    """A published match, in the order of its own sides, which is the order of its result."""

    id: int
    round: int
    table: int | None
    names: tuple[str, ...]
    result: str
    is_over: bool
    seen: Seen


@dataclass(frozen=True)
class GridCell:
    text: str = ""
    """The result with the row's score first."""
    match: Drawn | None = None
    is_struck: bool = False
    is_first: bool = False
    """The row is the match's first side."""
    is_own: bool = False
    """On the diagonal."""


@dataclass(frozen=True)
class GridRow:
    number: int
    standing: StandingRow
    cells: tuple[GridCell, ...]
    remark: str


@dataclass(frozen=True)
class Grid:
    name: str
    """Empty where there is one pool."""
    opponents: tuple[str, ...]
    """The heading of each cell of a row."""
    rows: tuple[GridRow, ...]


@dataclass(frozen=True)
class PoolsView:
    standings: StandingsView
    grids: tuple[Grid, ...]
    legend: str


@dataclass(frozen=True)
class BracketView:
    wings: tuple[Wing, ...]
    matches: Mapping[str, Drawn]
    """By the name of their box."""


def pool_grids(desk: Desk, stage_id: int, *, after_round: int | None = None, by_place: bool = False) -> PoolsView:
    """Unless they go by place, the rows keep their numbers in the schedule, so that none moves as results come in."""
    with desk.reading():
        data, view = read_stage(desk, stage_id), standings(desk, stage_id, after_round=after_round)
        is_latest = view.after_round >= data.snapshot.last_scored
        going = _going_on(desk, data) if is_latest and view.after_round else set()
    pools = [pool for pool in data.system.chart(data.snapshot) if isinstance(pool, Pool)]
    drawn, by_entry = _published(data, after_round), {row.entry: row for row in view.rows}

    if by_place and view.after_round:
        pools = [replace(p, members=tuple(sorted(p.members, key=lambda m: by_entry[m].number))) for p in pools]
    in_marks = data.rules.profile.fide_rules and data.snapshot.settings.boards == 1

    def cell(pool: Pool, game: PoolGame, own: int, other: int) -> GridCell:
        match, struck = drawn.get(game.match.id) if game.match else None, bool({own, other} & pool.struck)
        results: list[Result | None] = []
        if game.match and match:
            results = [each.result for each in game.match.games]
            results = results if own == game.first else [result and result.reversed() for result in results]
        elif is_latest and not game.match and not struck and {own, other} & pool.withdrawn:
            results = [BY_CODE["".join("-" if side in pool.withdrawn else "+" for side in (own, other))]]
        text = shown(results, data.rules.profile).replace(" – ", "–")
        return GridCell(
            mark(results[0]) if text and in_marks and not results[1:] else text, match, struck, own == game.first
        )

    grids = []
    for pool in pools:
        games: dict[frozenset[int], list[PoolGame]] = defaultdict(list)
        for game in pool.games:
            games[frozenset((game.first, game.second))].append(game)
        meetings = max(map(len, games.values()), default=1)
        rows, has_begun = [], not pool.games or any(game.match and game.match.has_result for game in pool.games)
        for number, own in enumerate(pool.members, 1):
            cells: list[GridCell] = []
            for other in pool.members:
                met = [cell(pool, game, own, other) for game in games.get(frozenset((own, other)), ())]
                cells += [*met, *[GridCell(is_own=own == other)] * (meetings - len(met))]
            left = STRUCK if own in pool.struck else WITHDRAWN * (own in pool.withdrawn)
            rows.append(GridRow(number, by_entry[own], tuple(cells), left or GOES_ON * (has_begun and own in going)))
        letters = [chr(ord("a") + meeting) for meeting in range(meetings)] if meetings > 1 else [""]
        opponents = tuple(f"{row.number}{letter}" for row in rows for letter in letters)
        grids.append(Grid(f"Pool {pool_name(pool.number)}" if len(pools) > 1 else "", opponents, tuple(rows)))
    legend = ["Each cell gives the row's score first, against the number above it. F is a forfeit."]
    if in_marks:
        legend = ["Each cell gives the row's result against the number above it. + and − are forfeits."]
    if any(len(g.opponents) > len(g.rows) for g in grids):
        legend.append("a is the first meeting, and b the second.")
    if going and not view.is_final:
        legend.append("Who goes on is as the places stand now.")
    return PoolsView(view, tuple(grids), " ".join(legend))


def bracket(desk: Desk, stage_id: int, *, after_round: int | None = None) -> BracketView:
    """It has no wings until there are two entrants."""
    data = read_stage(desk, stage_id)
    if after_round:
        data.drawn_round(after_round)
    snapshot = replace(data.snapshot, rounds=data.snapshot.rounds[:after_round])
    ties = {tie.slot.name: tie for tie in data.system.chart(snapshot) if isinstance(tie, Tie) and _is_needed(tie)}
    drawn = _published(data, after_round)
    matches = {name: drawn[tie.match.id] for name, tie in ties.items() if tie.match and tie.match.id in drawn}
    main = [tie for tie in ties.values() if tie.slot.part is Part.MAIN]

    def wing(heading: str, own: Sequence[Tie]) -> Wing:
        names, last = {tie.slot.name for tie in own}, main[-1].slot
        boxes = []
        for tie in own:
            slot, is_third = tie.slot, tie.slot.part is Part.THIRD_PLACE
            match = matches.get(slot.name)
            unplayed, table = _why_unplayed(tie, match), match and match.table
            boxes.append(
                Box(
                    slot.name,
                    slot.title,
                    slot.round - 1 + {Part.FINAL: last.round, Part.THIRD_PLACE: last.round - 1}.get(slot.part, 0),
                    (_side(data, tie, 0), _side(data, tie, 1)),
                    unplayed or (f"table {table}" if table else ""),
                    tuple(feed.slot for feed in slot.feeds if not feed.loser and feed.slot in names),
                    last.name * is_third,
                    bool(table) and not unplayed,
                    slot.short_title,
                )
            )
        first = min(box.column for box in boxes)
        return Wing(heading, tuple(replace(box, column=box.column - first) for box in boxes))

    losers = [tie for tie in ties.values() if tie.slot.part is Part.LOSERS]
    winners = [tie for tie in ties.values() if tie.slot.part is not Part.LOSERS]
    sides = {"Winners' side" if losers else "": winners, "Losers' side": losers}
    return BracketView(tuple(wing(heading, own) for heading, own in sides.items() if own), matches)


def slot_titles(data: StageData) -> dict[str, str]:
    """What each match of a bracket is called, such as "Quarter-final". Empty for other systems."""
    return {tie.slot.name: tie.slot.title for tie in data.system.chart(data.snapshot) if isinstance(tie, Tie)}


def _published(data: StageData, after_round: int | None) -> dict[int, Drawn]:
    """A league's matches come as round 0, and have a table only while they are at it."""
    dated = (replace(g.match, table=g.match.table if is_seated(g, now().date()) else None) for g in data.snapshot.dated)
    return {
        match.id: Drawn(
            match.id,
            round_.number,
            match.table,
            tuple(map(data.name, match.entrants)),
            shown([game.result for game in match.games], data.rules.profile, in_full=True),
            match.is_over,
            Seen.of(match),
        )
        for round_ in (*data.snapshot.rounds[:after_round], Round(0, True, tuple(dated)))
        if round_.published
        for match in round_.matches
    }


def _going_on(desk: Desk, data: StageData) -> set[int]:
    stage_id, follower = data.rules.stage_id, data.rules.follower
    if follower is None:
        places = data.system.next_pools(data.snapshot)
        return set(going_on(desk, stage_id, Qualifying(places))) if places else set()
    if has_rounds(desk, follower):
        # A correction may have come too late to change who went on.
        return set(read_stage(desk, follower).snapshot.by_id)
    return set(going_on(desk, stage_id, read_rules(desk, follower).qualifying))


def _is_needed(tie: Tie) -> bool:
    if tie.slot.part is Part.FINAL and tie.slot.round > 1:
        return all(tie.sides)
    return tie.slot.part is Part.MAIN or tie.sides != (EMPTY, EMPTY)


def _side(data: StageData, tie: Tie, index: int) -> BoxSide:
    entry, feed = tie.sides[index], tie.slot.feeds[index]
    if entry is None:
        return BoxSide(f"{'loser' if feed.loser else 'winner'} of {feed.slot}")
    if entry == EMPTY:
        return BoxSide("bye", is_bye=True)
    entrant, won = data.entrant(entry), tie.winner == entry
    left = entrant.attendance is Attendance.WITHDRAWN and not won
    return BoxSide(
        both_names(data.name(entry), data.labels[entry].latin_name) + f" ({WITHDRAWN})" * left,
        True,
        str(entrant.spot.number if entrant.spot else ""),
        _score(data, tie.match, entry) if tie.match else "",
        won,
    )


def _score(data: StageData, match: Match, entry: int) -> str:
    results = [game.result for game in match.games if game.result]
    if not results:
        return ""
    scores = results[0].scores if len(match.games) == 1 else tally(results, data.rules.profile)
    return points(scores[match.entrants.index(entry)])


def _why_unplayed(tie: Tie, drawn: Drawn | None) -> str:
    if tie.match is None or drawn is None:
        return "walkover" if tie.is_walkover else ""
    results = [game.result for game in tie.match.games if game.result]
    return "forfeit" if drawn.is_over and results[-1].forfeit else ""
