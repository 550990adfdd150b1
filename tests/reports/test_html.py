"""Tables on a web page."""

from tdapp.reports.document import Column, Table
from tdapp.reports.html import table_html


def test_rows_are_bold_and_ruled_as_on_paper():
    rows = (("Team",), ("Board",), ("Total",))
    table = Table((Column("Name"),), rows, bold_rows=frozenset({0, 2}), ruled_rows=frozenset({2}))
    assert [line for line in table_html(table, {}) if line.startswith("<tr")] == [
        '<tr class="bold"><td>Team</td></tr>',
        "<tr><td>Board</td></tr>",
        '<tr class="bold ruled"><td>Total</td></tr>',
    ]
