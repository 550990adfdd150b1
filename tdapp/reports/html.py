"""Documents as one web page that needs no other file."""

import datetime
from collections.abc import Iterator, Sequence
from html import escape

from tdapp.reports.document import Align, Column, Document, Table

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.4 system-ui, sans-serif; margin: 1rem auto; max-width: 70rem; padding: 0 1rem; }
h1 { margin: 0 0 1rem; } header p { margin: 2rem 0 0; } footer, .note { font-size: .85rem; }
.wide { overflow-x: auto; } table { border-collapse: collapse; min-width: 50%; }
th, td { padding: .25rem .6rem; text-align: left; white-space: nowrap; }
th { border-bottom: 2px solid; } tbody tr:nth-child(even) { background: #8882; }
.centre { text-align: center; } .right { text-align: right; } .bold { font-weight: 600; }
"""


def render_html(documents: Sequence[Document], printed: datetime.datetime) -> bytes:
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(documents[0].event)}: {escape(documents[0].title)}</title>",
        f"<style>{_STYLE}</style>\n</head>\n<body>",
    ]
    for document in documents:
        lines.append(f"<header><p>{escape(document.event)}</p><h1>{escape(document.title)}</h1></header>")
        for table in document.tables:
            lines += _table(table)
        lines += (f'<p class="note">{escape(note)}</p>' for note in document.notes)
    lines.append(f"<footer>Saved {printed:%Y-%m-%d %H:%M}</footer>\n</body>\n</html>\n")
    return "\n".join(lines).encode()


def _table(table: Table) -> Iterator[str]:
    if table.heading:
        yield f"<h2>{escape(table.heading)}</h2>"
    heads = "".join(_cell("th", column, column.heading) for column in table.columns)
    yield f'<div class="wide"><table>\n<thead><tr>{heads}</tr></thead>\n<tbody>'
    for row in table.rows:
        cells = (_cell("td", column, str(cell)) for column, cell in zip(table.columns, row, strict=True))
        yield f"<tr>{''.join(cells)}</tr>"
    yield "</tbody>\n</table></div>"


def _cell(tag: str, column: Column, text: str) -> str:
    classes = " ".join([column.align.name.lower()] * (column.align is not Align.LEFT) + ["bold"] * column.bold)
    opening = f'{tag} class="{classes}"' if classes else tag
    return f"<{opening}>{escape(text)}</{tag}>"
