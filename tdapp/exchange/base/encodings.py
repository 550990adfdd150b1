"""The encodings in which users' files come, and which of them a file is in."""

from collections.abc import Iterable

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "iso8859_2": "Central European (ISO)",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp932": "Japanese",
    "cp950": "Traditional Chinese",
}
"""The older ones that the director can choose from, each with what it is known as."""
# Offered the others too, chardet takes most real French and German files for Big5, Baltic or DOS.
GUESSED = ("cp1252", "cp1250", "cp1254", "cp1251", "koi8-r", "cp1253", "cp949", "gb18030", "cp932")


def detect_encoding(data: bytes, older: Iterable[str] = GUESSED) -> str | None:
    """One of `UNICODE`, which is certain, or one of ``older``, which is a guess. None if the data is not text."""
    import chardet

    # Unless ASCII is allowed, chardet names some older encoding for plain text.
    allowed = ("ascii", *UNICODE, *older)
    # Old programs end or pad a file with these, which would make it pass for binary.
    size = len(data.rstrip(b"\x00\x1a")) or 1
    found = chardet.detect(data, max_bytes=size, include_encodings=allowed, compat_names=False, no_match_encoding=None)
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]
