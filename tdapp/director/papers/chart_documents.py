"""Pool grids, brackets and the final ranking on paper."""

from tdapp.director.papers.document_parts import CENTRE, RIGHT, Columns, Source, meanings, table, value_columns
from tdapp.director.places.charts import Grid, GridCell, bracket, pool_grids
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.reading.stage import read_rules
from tdapp.director.setup.stages import chain
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.drawn_bracket import Box
from tdapp.engine.stage.system import View
from tdapp.engine.words import both_names
from tdapp.reports.document import Column, Document, Table


def grids(source: Source) -> Document:
    view = pool_grids(source.desk, source.stage_id, after_round=source.round_number, by_place=source.profile.fide_rules)
    if not view.grids:
        raise Refusal("There are no players in the pools yet.")
    with_remarks = any(row.remark for grid in view.grids for row in grid.rows)

    def grid_table(grid: Grid) -> Table:
        people = [row.standing for row in grid.rows]
        columns: Columns = [
            (Column("No.", RIGHT), (row.number for row in grid.rows)),
            (Column("Name", wraps=True), (both_names(p.name, p.latin_name) for p in people)),
            *([(Column(source.strength, RIGHT), [p.rank for p in people])] if source.profile.fide_rules else []),
            *(
                (Column(heading, CENTRE, boxed=True), [_cell(row.cells[index]) for row in grid.rows])
                for index, heading in enumerate(grid.opponents)
            ),
            (Column("Place", RIGHT, bold=True), (p.pool_place for p in people)),
            *value_columns(view.standings.criteria, people),
            *([(Column("Remark"), [row.remark for row in grid.rows])] if with_remarks else []),
        ]
        return table(columns, heading=grid.name)

    struck = any(cell.is_struck and cell.text for grid in view.grids for row in grid.rows for cell in row.cells)
    legend = view.legend + (" A result in brackets is struck out." if struck else "")
    return Document(
        source.heading,
        f"Crosstable {view.standings.title}",
        tuple(map(grid_table, view.grids)),
        (*view.standings.notes, legend, meanings(view.standings.criteria)),
    )


def drawn_bracket(source: Source) -> Document:
    """Of this stage, or else of the nearest that has a bracket, a later one first."""
    desk, ids = source.desk, chain(source.desk, source.stage_id)
    at = ids.index(source.stage_id)
    stage = next((s for s in (*ids[at:], *ids[:at][::-1]) if read_rules(desk, s).system.view is View.BRACKET), None)
    if stage is None:
        raise Refusal("This tournament has no knock-out stage, and so no bracket. Print the crosstable instead.")
    own = source if stage == source.stage_id else Source(desk, stage)
    view = bracket(desk, stage, after_round=own.round_number)
    if not view.wings:
        raise Refusal("A bracket needs at least two entrants who are checked in.")
    boxes = [box for wing in view.wings for box in wing.boxes]

    def sides(box: Box) -> tuple[str, ...]:
        """A match's own order, which its result follows."""
        return view.matches[box.name].names if box.name in view.matches else tuple(side.name for side in box.sides)

    columns: Columns = [
        (Column("Match", bold=True), (box.name for box in boxes)),
        (Column("Round"), (box.title for box in boxes)),
        (Column(source.profile.sides[0], wraps=True), (sides(box)[0] for box in boxes)),
        (Column("Result", CENTRE), (view.matches[b.name].result if b.name in view.matches else "" for b in boxes)),
        (Column(source.profile.sides[1], wraps=True), (sides(box)[1] for box in boxes)),
        (Column("Winner", wraps=True), (next((s.name for s in box.sides if s.won), "") for box in boxes)),
        (Column("Remark", optional=True), (box.remark for box in boxes)),
    ]
    moment = f"Round {own.round_number}" if own.round_number else own.moment
    return Document(own.heading, "Bracket", (table(columns),), moment=moment, wings=view.wings)


def ranking_list(source: Source) -> Document:
    view = final_ranking(source.desk, source.stage_id, after_round=source.round_number)
    rows = [row for row in view.rows if source.band in (None, row.band)]
    columns: Columns = [
        (Column("Place", RIGHT, bold=True), (row.place for row in rows)),
        (Column("Name", wraps=True), (both_names(row.name, row.latin_name) for row in rows)),
        (Column(source.strength, RIGHT, optional=True), (row.rank for row in rows)),
        (Column("Club", wraps=True, optional=True, key="club"), (row.club for row in rows)),
        (Column("Band", optional=True, key="band"), (row.in_band if view.bands else "" for row in rows)),
        (Column("Stage reached", wraps=True, key="reached"), (row.reached for row in rows)),
        *value_columns(view.criteria, rows),
    ]
    notes = (*view.notes, *([view.band_key] if view.bands else []), view.legend, meanings(view.criteria))
    body = table(columns)
    return Document(source.tournament_heading, f"Ranking {view.title}", (body,), notes)


def _cell(cell: GridCell) -> str:
    return "×" if cell.is_own else f"({cell.text})" if cell.is_struck and cell.text else cell.text
