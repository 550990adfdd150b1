"""Check a spreadsheet before its reader sees it.

The reader lays out every sheet as a full rectangle, so two cells in far corners would exhaust the memory and end
the program.
"""

import io
import re
import zipfile
import zlib
from typing import NoReturn
from xml.parsers import expat

from tdapp.engine.errors import BadFile
from tdapp.engine.words import listing
from tdapp.exchange.base.separated import MOST_COLUMNS, MOST_ROWS
from tdapp.exchange.base.xml import DEEPEST

LARGEST_UNPACKED = 50 * 1024 * 1024
MOST_PARTS = 2_000
MOST_CELLS = 2_000_000
DAMAGED = "The spreadsheet is damaged or cut short. Open it in its own program, and save it again."

_ADDRESS = re.compile(r"\$?([A-Za-z]+)\$?(\d+)")


def checked_archive(data: bytes, name: str) -> tuple[bytes, tuple[str, ...]]:
    """An archive of only the parts that were checked, and notices."""
    checked, survey = io.BytesIO(), _Survey(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(checked, "w") as copy:
            if len(archive.infolist()) > MOST_PARTS:
                survey.refuse(f"The archive has more than {MOST_PARTS:,} parts, the most that tdapp reads.")
            parts = {
                part.filename: part
                for part in archive.infolist()
                if part.filename.lower().endswith((".xml", ".rels", "mimetype"))
            }
            if sum(part.file_size for part in parts.values()) > LARGEST_UNPACKED:
                survey.refuse(f"It unpacks to more than {LARGEST_UNPACKED >> 20} MB, the most that tdapp reads.")
            if not any(part.lower().endswith(("workbook.xml", "content.xml")) for part in parts):
                survey.refuse("It is an archive, but not an xlsx or ods spreadsheet. Save the list as one, or as CSV.")
            for part in parts.values():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    survey.refuse(DAMAGED)
                with archive.open(part) as file:
                    # The stated size may be a lie, so no more than that is unpacked.
                    content = file.read(part.file_size)
                if content and not part.filename.endswith("mimetype"):
                    survey.read(content)
                copy.writestr(part.filename, content)
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, ValueError, LookupError, RuntimeError):
        raise BadFile(name, [DAMAGED]) from None
    if not survey.valueless:
        return checked.getvalue(), ()
    cells = listing(survey.valueless, most=5)
    return checked.getvalue(), (
        f"Cells that hold an error, or a formula with no saved value, were read as empty: {cells}.",
    )


class _Survey:
    """Follows the position of each cell through the XML of either format."""

    def __init__(self, name: str) -> None:
        self.valueless: list[str] = []
        self._name = name
        self._depth = self._earlier_cells = self._height = self._width = 0
        self._row = self._column = 0
        self._formula: str | None = None
        self._address = self._tag = ""

    def refuse(self, problem: str) -> NoReturn:
        raise BadFile(self._name, [problem])

    def read(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = lambda *_: self.refuse("It uses XML entities, which no spreadsheet needs.")
        parser.Parse(content, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            self.refuse(f"Its XML is nested more than {DEEPEST} deep.")
        self._tag = tag = tag.rpartition(":")[2]
        if tag in ("sheetData", "table"):
            self._earlier_cells += self._height * self._width
            self._height = self._width = self._row = self._column = 0
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c":
            self._move_to(attributes.get("r", ""))
        elif tag == "f":
            self._formula = self._address
        elif tag in ("v", "is"):
            self._fill()
        elif tag == "table-row":
            self._row, self._column = self._row + abs(int(attributes.get("table:number-rows-repeated", 1))), 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self._fill()
        elif tag == "s" and int(attributes.get("text:c", 1)) > 10_000:
            self.refuse(f"Line {self._row}: a cell is far too long.")
        elif tag == "sst" and int(attributes.get("uniqueCount", 0)) > MOST_CELLS:
            self.refuse(f"It has more than {MOST_CELLS:,} cells, the most that tdapp reads.")
        if attributes.get("calcext:value-type") == "error":
            self.valueless.append(f"line {self._row}")
        elif tag == "c" and attributes.get("t") == "e":
            self.valueless.append(self._address or f"line {self._row}")
        elif tag == "c" and attributes.get("t") == "str":
            # A formula whose value is text may well have come to nothing.
            self._address = ""

    def _text(self, _: str) -> None:
        if self._tag == "v":
            self._formula = None

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if self._formula and tag.rpartition(":")[2] == "c":
            self.valueless.append(self._formula)
            self._formula = None

    def _move_to(self, address: str) -> None:
        self._address, self._column = address, self._column + 1
        if not address:
            return
        found = _ADDRESS.fullmatch(address)
        if found is None or len(address) > 20:
            self.refuse(DAMAGED)
        self._row, self._column = int(found[2]), 0
        for letter in found[1].upper():
            self._column = 26 * self._column + ord(letter) - ord("A") + 1

    def _fill(self) -> None:
        """Cells that are only formatted do not count: programs write a million of those."""
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        cells = self._earlier_cells + self._height * self._width
        if self._height > MOST_ROWS or self._width > MOST_COLUMNS or cells > MOST_CELLS:
            self.refuse(
                f"Line {self._row}, column {self._column}: a value lies too far out. tdapp reads {MOST_ROWS:,} rows, "
                f"{MOST_COLUMNS} columns and {MOST_CELLS:,} cells at most. Copy the list into a new file."
            )
