"""Web pages, from the templates beside this module. Whatever a template is given is escaped."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tdapp.engine.game.scenes import Grid
from tdapp.reports.document import Align, Column, Document
from tdapp.reports.hall import PARTNERS

TEMPLATES = Path(__file__).resolve().parent / "templates"


def render_html(documents: Sequence[Document], printed: datetime.datetime) -> bytes:
    """One page that needs no other file."""
    return render_page("documents.html", documents=documents, printed=printed)


def render_page(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["PARTNERS"] = PARTNERS
    environment.filters["class_attribute"] = _class_attribute
    environment.filters["column_classes"] = _column_classes
    environment.filters["square_labels"] = _square_labels
    return environment


def _class_attribute(names: Iterable[str]) -> Markup:
    """With a space before it, or nothing if all the names are empty."""
    joined = " ".join(filter(None, names))
    return Markup(' class="{}"').format(joined) if joined else Markup()


def _column_classes(column: Column, by_key: Mapping[str, str]) -> list[str]:
    return [
        "" if column.align is Align.LEFT else column.align.name.lower(),
        "bold" if column.bold else "",
        "wraps" if column.wraps else "",
        by_key.get(column.key, ""),
    ]


def _square_labels(grid: Grid) -> list[str]:
    """Row by row, with the empty squares."""
    pieces = {(each.column, each.row): " ".join(piece.label for piece in each.pieces) for each in grid.squares}
    return [pieces.get((x, y), "") for y in range(len(grid.rows)) for x in range(len(grid.columns))]
