"""Read FIDE's rating list, as text or XML, zipped or not.

The whole list has two million players and 300 MB of text, so it is read as a stream.
"""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import ParseError

import defusedxml
import defusedxml.ElementTree

from tdapp.engine.errors import BadFile
from tdapp.engine.systems.chess.trf import read_title
from tdapp.engine.words import tidy
from tdapp.exchange.base.encodings import detect_encoding
from tdapp.exchange.base.text import read_bytes
from tdapp.exchange.ratings.go_lists import MONTHS, RatedPlayer

MOST_PLAYERS = 5_000_000
LARGEST_UNZIPPED = 3 * 2**30
_START, _LONGEST_LINE = 4000, 1000
_OLDER = ("cp1252",)
_OTHER_FILE = "It is not FIDE's rating list, which begins with the headings ID Number, Name and Fed."
_HEADING = re.compile(r"ID Number +Name +Fed ", re.IGNORECASE)
_PERIOD = re.compile(rf"({'|'.join(MONTHS)})(\d\d)(?!\d)", re.IGNORECASE)
_COLUMNS = {"id": "id number", "name": "name", "fed": "fed", "sex": "sex", "title": "tit", "born": "b-day"}
_TAGS = ("fideid", "name", "country", "sex", "title", "birthday", "rating")


def is_fide_list(path: Path) -> bool:
    """No other federation's list comes zipped."""
    try:
        with path.open("rb") as file:
            start = file.read(_START)
    except OSError:
        # This says why, in the director's words.
        start = read_bytes(path)[:_START]
    if (encoding := detect_encoding(start, _OLDER)) is None:
        return start.startswith(b"PK\x03\x04")
    text = start.decode(encoding, "replace")
    return "<playerslist" in text or bool(_HEADING.search(text))


class FideList:
    """``date`` and ``bad_lines`` are complete once `players` has run to its end."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.date: datetime.date | None = None
        self.bad_lines: list[int] = []

    def players(self) -> Iterator[RatedPlayer]:
        """From the list with all three ratings, the standard one is taken. Raises `BadFile`."""
        number = 0
        with self._opened() as text:
            start = text.read(_START) + text.readline(_LONGEST_LINE)
            read = self._xml if "<playerslist" in start else self._columns
            for number, player in enumerate(read(start, text), 1):
                if number > MOST_PLAYERS:
                    raise self._bad(f"It has more than {MOST_PLAYERS:,} players, the most that tdapp reads.")
                yield player
        if number <= len(self.bad_lines):
            raise self._bad("It has no players in the columns of FIDE's list. Load it as it was downloaded.")

    @contextmanager
    def _opened(self) -> Iterator[IO[str]]:
        try:
            with ExitStack() as stack:
                file: IO[bytes] = stack.enter_context(self._path.open("rb"))
                name = self._path.name
                if file.read(2) == b"PK":
                    archive = stack.enter_context(zipfile.ZipFile(file))
                    member = max(archive.infolist(), key=lambda each: each.file_size)
                    if member.file_size > LARGEST_UNZIPPED:
                        raise self._bad(f"It unpacks to more than {LARGEST_UNZIPPED >> 30} GB.")
                    file, name = stack.enter_context(archive.open(member)), member.filename
                self.date = _period(name)
                file.seek(0)
                # FIDE writes names in ASCII, so the start tells the encoding well enough.
                if (encoding := detect_encoding(file.read(_START), _OLDER)) is None:
                    raise self._bad(_OTHER_FILE)
                file.seek(0)
                yield io.TextIOWrapper(file, encoding, errors="replace")
        except (zipfile.BadZipFile, zlib.error, EOFError, ParseError, NotImplementedError, RuntimeError, ValueError):
            raise self._bad("It is damaged or cut short. Download it again.") from None
        except OSError as error:
            raise self._bad(f"It cannot be read: {error.strerror}.") from None

    def _columns(self, start: str, text: IO[str]) -> Iterator[RatedPlayer]:
        lines = enumerate(chain(start.splitlines(), iter(lambda: text.readline(_LONGEST_LINE), "")), 1)
        heading = next((line.lower() for _, line in lines if _HEADING.match(line)), "")
        starts = {found[0]: found.start() for found in re.finditer(r"id number|\S+", heading)}
        rating = next((word for word in starts if word == "srtng" or _PERIOD.fullmatch(word)), "")
        if not rating or not starts.keys() >= set(_COLUMNS.values()):
            raise self._bad(_OTHER_FILE)
        self.date = _period(rating) or self.date
        ends = dict(zip(starts, [*list(starts.values())[1:], None], strict=True))
        places = [slice(starts[word], ends[word]) for word in (*_COLUMNS.values(), rating)]
        for number, line in lines:
            if player := _player(*[line[place].strip() for place in places]):
                yield player
            elif line.strip("\x1a\0 \n") and len(self.bad_lines) < 100_000:
                self.bad_lines.append(number)

    def _xml(self, start: str, text: IO[str]) -> Iterator[RatedPlayer]:
        text.seek(0)
        try:
            events = defusedxml.ElementTree.iterparse(text, ("start", "end"))
            _, root = next(events)
            for event, element in events:
                if event == "end" and element.tag == "player":
                    yield from filter(None, [_player(*((element.findtext(tag) or "").strip() for tag in _TAGS))])
                    root.clear()
        except defusedxml.DefusedXmlException:
            raise self._bad("It uses XML entities, which FIDE's list does not.") from None

    def _bad(self, problem: str) -> BadFile:
        return BadFile(self._path.name, [problem])


def _player(number: str, name: str, fed: str, sex: str, title: str, born: str, rating: str) -> RatedPlayer | None:
    family, _, given = (name if name.isascii() and name.isprintable() else tidy(name)).strip(", ").partition(",")
    if not (family and number.isdecimal() and len(number) < 12 and (rating or "0").isdecimal() and len(rating) < 5):
        return None
    return RatedPlayer(
        family.rstrip(),
        given.strip(),
        number,
        "",
        int(rating or 0) or None,
        "",
        fed.upper(),
        title=read_title(title) or "",
        born=born[:4] if born[:2] in ("19", "20") and born[:4].isdecimal() else "",
        sex=sex.upper() if sex in ("M", "F", "m", "f") else "",
    )


def _period(text: str) -> datetime.date | None:
    """From a heading such as NOV26, or a file's name."""
    found = _PERIOD.search(text)
    return found and datetime.date(2000 + int(found[2]), MONTHS.index(found[1].lower()) + 1, 1)
