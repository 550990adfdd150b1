"""A user's file as bytes and as text, however it was saved."""

import codecs
import re
from pathlib import Path

from tdapp.engine.errors import BadFile, Refusal

# The largest real tournament file is under 1 MB.
LARGEST_FILE = 32 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise BadFile(path.name, [f"It is larger than {LARGEST_FILE >> 20} MB, the most that tdapp reads."])
    return data


def decode(data: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    """The text with plain line ends, and a notice if its encoding had to be guessed."""
    encoding = _certain_encoding(data)
    notices: tuple[str, ...] = ()
    if encoding is None:
        from tdapp.exchange.encodings import guess_encoding

        encoding, label = guess_encoding(data)
        notices = (f"{name} is not in UTF-8 and was read as {label}. Check the names with accents.",)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise BadFile(name, ["It is cut short, or it is not text."]) from None
    if re.search("[\x00-\x08\x0e-\x19]", text):
        raise BadFile(name, ["It is not a player list or a tournament in a format that tdapp reads."])
    return re.sub("\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a")), notices


def _certain_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if start[offset::2].count(0) > len(start) // 4:
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return None
    return "utf-8"
