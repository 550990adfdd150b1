"""Tables on a web page."""

import datetime

from tdapp.reports.document import Column, Document, Table
from tdapp.reports.html import render_html


def test_rows_are_bold_and_ruled_as_on_paper():
    rows = (("Team",), ("Board",), ("Total",))
    table = Table((Column("Name"),), rows, bold_rows=frozenset({0, 2}), ruled_rows=frozenset({2}))
    page = render_html([Document("Open", "Teams", (table,))], datetime.datetime(2026, 3, 7)).decode()
    assert [line for line in page.splitlines() if line.startswith("<tr")] == [
        '<tr class="bold"><td>Team</td></tr>',
        "<tr><td>Board</td></tr>",
        '<tr class="bold ruled"><td>Total</td></tr>',
    ]
