"""The ranking of schools, clubs or countries, on paper."""

from collections.abc import Sequence

from tdapp.director.papers.document_parts import RIGHT, Columns, Source, table
from tdapp.director.places.group_ranking import Scorer, rank_groups, scorers_text
from tdapp.engine.errors import Refusal
from tdapp.engine.words import points
from tdapp.reports.document import Column, Document, Number


def group_ranking(source: Source) -> Document:
    view = rank_groups(source.desk, source.stage_id, after_round=source.round_number)
    rows, by = view.rows, view.rule.by
    if not rows:
        raise Refusal(f"No player has a {by}, so there is nothing to rank.")
    columns: Columns = [
        (Column("Place", RIGHT, bold=True), (Number(row.place, row.shown_place) for row in rows)),
        (Column(by.capitalize(), wraps=True, bold=True), (row.name for row in rows)),
        (Column("Score", RIGHT, bold=True), (Number(row.score, points(row.score)) for row in rows)),
        (Column("Counted", wraps=True), (scorers_text(row.counted) for row in rows)),
        (
            Column("Not counted", wraps=True, optional=True),
            (scorers_text(row.others[:8]) + _more(row.others[8:]) for row in rows),
        ),
    ]
    return Document(source.heading, view.title, (table(columns),), view.notes)


def _more(scorers: Sequence[Scorer]) -> str:
    return f" and {len(scorers)} more" if scorers else ""
