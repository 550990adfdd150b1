"""Documents as CSV and xlsx. A text never becomes a formula."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from tdapp.engine.words import plain_number
from tdapp.reports.document import Cell, Document, Number, Tick

_Value = str | int | float


def render_csv(documents: Sequence[Document]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output)
    for number, document in enumerate(documents):
        writer.writerows([[]] if number else [])
        for row, _ in _rows(document):
            writer.writerow(f"'{v}" if isinstance(v, str) and v.startswith(tuple("=+-@\t\r")) else v for v in row)
    # The byte-order mark is what makes Excel read the names as UTF-8.
    return output.getvalue().encode("utf-8-sig")


def render_xlsx(documents: Sequence[Document]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for document in documents:
        sheet = book.create_sheet(re.sub(r"[\[\]:*?/\\']", "", document.title)[:31])
        if not any(table.heading for table in document.tables):
            sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for row_number, (row, is_heading) in enumerate(_rows(document), 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(row_number, column, None if value == "" else value)
                if isinstance(value, str) and value:
                    cell.data_type = "s"
                if is_heading:
                    cell.font = Font(bold=True)
                # A heading that is alone in its row runs on over the empty cells beside it.
                if len(row) > 1 or not is_heading:
                    widths[column] = max(widths.get(column, 0), len(str(value)))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width, 50) + 3
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _rows(document: Document) -> Iterator[tuple[list[_Value], bool]]:
    for number, table in enumerate(document.tables):
        if number:
            yield [], False
        if table.heading:
            yield [table.heading], True
        yield [column.heading for column in table.columns], True
        for row in table.rows:
            yield [_value(cell) for cell in row], False


def _value(cell: Cell) -> _Value:
    if isinstance(cell, Tick):
        return str(cell)
    return plain_number(cell.value) if isinstance(cell, Number) else cell
