"""A user's file as bytes and as text, however it was saved."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.words import listing, tidy
from tdapp.exchange.base.encodings import ENCODINGS, GUESSED, UNICODE, detect_encoding

# The largest real tournament file is under 1 MB.
LARGEST_FILE = 32 * 1024 * 1024
_WORDS_SHOWN = 4
_NOT_TEXT = "It is cut short, or it is not text."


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


def decode(
    data: bytes,
    name: str,
    encoding: str = "",
    *,
    older: Iterable[str] = GUESSED,
    remedy: str = "save the file as UTF-8",
) -> tuple[str, tuple[str, ...]]:
    """The text with plain line ends, and a notice that ends in ``remedy`` if one of ``older`` had to be guessed."""
    codec = encoding or detect_encoding(data, older)
    if codec is None:
        raise BadFile(name, [_NOT_TEXT])
    try:
        text = data.decode(codec)
    except LookupError:
        raise Refusal(f'"{encoding}" is not an encoding. Name one such as utf-8, cp1252 or gb18030.') from None
    except UnicodeError as error:
        if not encoding:
            raise BadFile(name, [_NOT_TEXT]) from None
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadFile(name, [f"Line {line}: it is not in the encoding {encoding}."]) from None
    text = text.rstrip("\x00\x1a")
    if stray := re.search("[\x00-\x08\x0e-\x19]", text):
        line = plain_line_ends(text[: stray.start()]).count("\n") + 1
        problem = f"Line {line} holds a control character, so it is damaged, or not in a format that tdapp reads."
        raise BadFile(name, [problem])
    # Files that were joined together have a byte-order mark at the start of each part.
    text = re.sub("(?m)^\ufeff+", "", plain_line_ends(text))
    return text, () if encoding or codec in UNICODE else _guessed(text, name, codec, remedy)


def plain_line_ends(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _guessed(text: str, name: str, codec: str, remedy: str) -> tuple[str, ...]:
    """A few names fit several encodings, so only someone who sees them can tell whether the guess is right."""
    words = (tidy(word[:30]) for word in re.split(r'[ \t\n,;|"<>=]+', text) if not word.isascii())
    shown = [f'"{word}"' for word in islice(dict.fromkeys(words), _WORDS_SHOWN)]
    if not shown:
        return ()
    read_as = f"{ENCODINGS[codec]} ({codec})" if codec in ENCODINGS else codec
    return (f"{name} is not in UTF-8 and was read as {read_as}: {listing(shown)}. If that is wrong, {remedy}.",)
