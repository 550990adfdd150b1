"""The sheets of an xlsx or ods file, as rows of text."""

import datetime
import io

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tdapp.engine.errors import BadFile
from tdapp.exchange.base.separated import Sheet, make_row
from tdapp.exchange.lists.spreadsheet_limits import DAMAGED, checked_archive


def read_sheets(data: bytes, name: str) -> tuple[list[Sheet], tuple[str, ...]]:
    """The visible sheets that hold anything, and notices."""
    archive, notices = checked_archive(data, name)
    sheets = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(archive)) as book:
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                values = sheet.to_python(skip_empty_area=False)
                rows = (make_row(line, list(map(_text, cells)), name) for line, cells in enumerate(values, 1))
                sheets.append(Sheet(about.name, [row for row in rows if row]))
    except BaseException as error:
        # A panic in the Rust library arrives as a class that cannot be imported, and is no `Exception`.
        if isinstance(error, CalamineError | ValueError | OverflowError) or type(error).__name__ == "PanicException":
            raise BadFile(name, [DAMAGED]) from None
        raise
    return [sheet for sheet in sheets if sheet.rows], notices


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        # Four decimals drop the noise of formulas, and never look like a group of thousands.
        return f"{value:.4f}".removesuffix(".0000")
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    return str(value)
