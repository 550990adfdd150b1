"""Documents as one web page that needs no other file."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from tdapp.reports.document import Align, Column, Document, Notice, Table

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.4 system-ui, sans-serif; margin: 1rem auto; max-width: 70rem; padding: 0 1rem; }
h1 { margin: 0 0 1rem; } header p { margin: 2rem 0 0; } footer, .note { font-size: .85rem; }
.wide { overflow-x: auto; } table { border-collapse: collapse; min-width: 50%; }
th, td { padding: .25rem .6rem; text-align: left; white-space: nowrap; }
th, .ruled { border-bottom: 2px solid; } tbody tr:nth-child(even) { background: #8882; }
.centre { text-align: center; } .right { text-align: right; } .bold { font-weight: 600; }
.notice { border-left: 4px solid #1b64b0; background: #1b64b022; margin: .75rem 0; padding: .5rem .75rem; }
.notice h2 { font-size: 1.15rem; margin: 0; } .notice p { margin: .25rem 0 0; white-space: pre-line; }
.notice, h1, h2 { overflow-wrap: anywhere; }
"""


def render_html(documents: Sequence[Document], printed: datetime.datetime) -> bytes:
    lines: list[str] = []
    for document in documents:
        lines.append(f"<header><p>{escape(document.event)}</p><h1>{escape(document.title)}</h1></header>")
        lines += map(notice_html, document.notices)
        for table in () if document.notices else document.tables:
            lines += table_html(table, {})
        lines += map(note_html, document.notes)
    lines.append(f"<footer>Saved {printed:%Y-%m-%d %H:%M}</footer>")
    return page(f"{documents[0].event}: {documents[0].title}", lines)


def page(title: str, body: Sequence[str], head: str = "") -> bytes:
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>",
        f"<style>{_STYLE}</style>{head}\n</head>\n<body>",
        *body,
        "</body>\n</html>\n",
    ]
    return "\n".join(lines).encode()


def note_html(note: str) -> str:
    return f'<p class="note">{escape(note)}</p>'


def notice_html(notice: Notice) -> str:
    text = f"<p>{escape(notice.text)}</p>" * bool(notice.text)
    return f'<article class="notice"><h2>{escape(notice.subject)}</h2>{text}{note_html(notice.moment)}</article>'


def table_html(table: Table, classes: Mapping[str, str], heading: str = "h2") -> Iterator[str]:
    """``classes`` gives a further class to the cells of the columns with these keys."""
    if table.heading:
        yield f"<{heading}>{escape(table.heading)}</{heading}>"
    heads = "".join(_cell("th", column, column.heading, classes) for column in table.columns)
    yield f'<div class="wide"><table>\n<thead><tr>{heads}</tr></thead>\n<tbody>'
    for index, row in enumerate(table.rows):
        cells = (_cell("td", column, str(cell), classes) for column, cell in zip(table.columns, row, strict=True))
        yield _element("tr", {"bold": index in table.bold_rows, "ruled": index in table.ruled_rows}, "".join(cells))
    yield "</tbody>\n</table></div>"


def _cell(tag: str, column: Column, text: str, classes: Mapping[str, str]) -> str:
    marks = {
        column.align.name.lower(): column.align is not Align.LEFT,
        "bold": column.bold,
        "wraps": column.wraps,
        classes.get(column.key, ""): column.key in classes,
    }
    return _element(tag, marks, escape(text))


def _element(tag: str, marks: Mapping[str, bool], html: str) -> str:
    names = " ".join(name for name, holds in marks.items() if holds)
    opening = f'{tag} class="{names}"' if names else tag
    return f"<{opening}>{html}</{tag}>"
