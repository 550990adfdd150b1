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


def decode(data: bytes, name: str, encoding: str = "") -> tuple[str, tuple[str, ...]]:
    """The text with plain line ends, and a notice if its encoding had to be guessed."""
    notices: tuple[str, ...] = ()
    try:
        if codec := encoding or certain_encoding(data):
            text = data.decode(codec)
        else:
            text, notices = _guess(data, name)
    except LookupError:
        raise Refusal(f'"{encoding}" is not an encoding. Name one such as utf-8, cp1252 or gb18030.') from None
    except UnicodeError as error:
        if not encoding:
            raise BadFile(name, ["It is cut short, or it is not text."]) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadFile(name, [f"Line {line}: it is not in the encoding {encoding}."]) from None
    text = text.rstrip("\x00\x1a")
    if stray := re.search("[\x00-\x08\x0e-\x19]", text):
        line = plain_line_ends(text[: stray.start()]).count("\n") + 1
        problem = f"Line {line} holds a control character, so it is damaged, or not in a format that tdapp reads."
        raise BadFile(name, [problem])
    # Files that were joined together have a byte-order mark at the start of each part.
    return re.sub("(?m)^\ufeff+", "", plain_line_ends(text)), notices


def plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def certain_encoding(data: bytes) -> str | None:
    """None if the data is in no form of Unicode."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4000].rstrip(b"\0")
    odd, even = start[1::2].count(0), start[::2].count(0)
    # In UTF-16 every separator, digit and line end has a zero byte, and always on the same side.
    if max(odd, even) > max(len(start) // 20, 3 * min(odd, even)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8" if _is_utf8(data) else None


def _guess(data: bytes, name: str) -> tuple[str, tuple[str, ...]]:
    from tdapp.exchange.base.encodings import guess_encoding

    lines = data.splitlines(keepends=True)
    others = [line for line in lines if not _is_utf8(line)]
    if 2 * len(others) > sum(not line.isascii() for line in lines):
        encoding, label = guess_encoding(data)
        return data.decode(encoding), (
            f"{name} is not in UTF-8 and was read as {label}. Check the names with accents.",
        )
    # A list in UTF-8 to which another program has added lines.
    encoding, label = guess_encoding(b"".join(others))
    text = "".join(line.decode("utf-8" if _is_utf8(line) else encoding) for line in lines)
    first = lines.index(others[0]) + 1
    return text, (f"Some of {name}, from line {first}, is not in UTF-8 and was read as {label}. Check those names.",)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True
