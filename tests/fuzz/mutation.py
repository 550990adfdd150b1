"""Spoil a sample as an editor, a faulty program or a bad disk would, and in ways that none of them would."""

import ast
import html
import io
import json
import re
import zipfile
from functools import cache
from pathlib import Path

import tdapp

NUMBERS = (
    *("0", "-0", "-1", "1", "2", "3", "9", "21", "61", "99", "100", "999", "0000", "9999", "10000", "2147483648"),
    *("9" * 18, "9" * 19, "-" + "9" * 19, "9" * 400, "9" * 5000, "0" * 5000 + "1", "0." + "3" * 40, "1.5", "1,5", "."),
    *("1e3", "1e400", "1e-400", "1e999999999", "NaN", "Infinity", "-inf", "1/0", "1_0", "0x10", "+1", "--1"),
    *("½", "²", "①", "٣", "１２", "Ⅳ", "0000-00-00", "0001-01-01", "9999-12-31", "2031-02-30", "2031-W01-1"),
)
ODDITIES = (
    *("", " ", "\t", "\n", "\r", "\xa0", "\x00", "\x0b", "\x1c", "\x85", "\u2028", "\ufeff", "\u200b", "\u0301"),
    *("ß", "İ", "ı", "ſ", "\u212a", "ﬁ", "李", "😀", "\\ud800", "&#0;", "&#10;", "&x;", "x" * 3000),
    *"\"'\\,;:|#=+-/!?*%_()[]{}<>&",
    *("(" * 2000, "[" * 2000, "<a>" * 2000, " " * 3000, "{0}", "%s", "=1+1"),
)
_VALUES = (None, True, False, 0, -1, 2, 0.5, 1e308, 10**30, "", "x", "\ud800", [], [[]], [None], [1, 2, 3], {}, [{}])
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.DOTALL)


@cache
def keywords(pattern):
    """The short strings in the source of a parser, which are the words that it looks for."""
    trees = (ast.parse(path.read_text("utf-8")) for path in Path(tdapp.__file__).parent.glob(pattern))
    values = (node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return sorted({value for value in values if isinstance(value, str) and len(value) < 25})


def spoil_text(lots, text, words=()):
    for _ in range(lots.choice((1, 1, 1, 2, 2, 3, 6))):
        text = lots.choice((_token, _token, _number, _number, _column, _lines))(lots, text, words)
    return _stretched(lots, text) if lots.random() < 0.02 else text


def spoil_file(lots, data, words):
    if data.startswith(b"PK") and lots.random() < 0.8:
        return _member(lots, data, words)
    if data.startswith(b"PK") or lots.random() < 0.08:
        return _bytes(lots, data)
    text = data.decode("utf-8-sig", "replace")
    spoil = {"{": _json, "<": _xml}.get(text[:1], spoil_text) if lots.random() < 0.75 else spoil_text
    text = spoil(lots, text, words)
    return text.encode(lots.choice(("utf-8",) * 30 + ("utf-16", "utf-16-be", "cp1252", "gb18030")), "replace")


def _anything(lots, words):
    return lots.choice(lots.choice((NUMBERS, ODDITIES, words or NUMBERS)))


def _token(lots, text, words):
    tokens = _TOKEN.findall(text) or [""]
    at = lots.randrange(len(tokens))
    tokens[at : at + lots.choice((0, 1, 1, 1, 3))] = [lots.choice((_anything(lots, words), lots.choice(tokens), ""))]
    return "".join(tokens)


def _number(lots, text, words):
    if not (found := list(re.finditer(r"-?\d+(\.\d+)?", text))):
        return _token(lots, text, words)
    old = lots.choice(found)
    new = lots.choice((lots.choice(NUMBERS), lots.choice(found)[0]))
    return text[: old.start()] + lots.choice((new, new.rjust(len(old[0])))) + text[old.end() :]


def _column(lots, text, words):
    """What follows stays in its column."""
    at, new = lots.randrange(len(text) + 1), _anything(lots, words)[:8]
    return text[:at] + new + text[at + len(new) :]


def _lines(lots, text, _):
    lines = text.split("\n")
    at, other = lots.randrange(len(lines)), lots.choice(lines)
    cut = lines[at][: lots.randrange(len(lines[at]) + 1)]
    ending = lots.choice(([], [other], [other, lines[at]], [cut], [cut + other]))
    return "\n".join([*lines[:at], *ending, *lines[at + 1 :] * (lots.random() < 0.9)])


def _stretched(lots, text):
    """A long run of the same finds the expressions and loops whose time grows with its square."""
    at = lots.randrange(len(text) + 1)
    run = lots.choice((text[at : at + lots.choice((1, 1, 2, 5, 40))] or " ", " ", "\n", "1"))
    return text[:at] + run * (lots.choice((45_000, 200_000)) // len(run)) + text[at:]


def _bytes(lots, data):
    spoilt = bytearray(data)
    for _ in range(lots.randint(1, 4)):
        at, size = lots.randrange(len(spoilt) + 1), lots.randint(1, 4)
        spoilt[at : at + size] = lots.choice((lots.randbytes(size), bytes(size), b"\xff" * size))
    return bytes(spoilt[: lots.randrange(len(spoilt))] if lots.random() < 0.2 else spoilt)


def _json(lots, text, words):
    try:
        root = json.loads(text)
    except ValueError:
        return spoil_text(lots, text, words)
    places, holders = [], [root]
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            holders += [holder[key]] * isinstance(holder[key], dict | list)
    for holder, key in lots.sample(places, min(len(places), lots.randint(1, 2))):
        other, other_key = lots.choice(places)
        value = lots.choice((lots.choice(_VALUES), _anything(lots, words), other[other_key]))
        key = lots.choice(words) if isinstance(holder, dict) and lots.random() < 0.2 else key
        holder[key] = json.loads(json.dumps(value))
    return json.dumps(root)


def _xml(lots, text, words):
    """It stays well formed, so that the reader gets past the syntax."""
    if not (found := list(re.finditer(r'(?<==")[^"]*(?=")|(?<=>)[^<>]+(?=</)', text))):
        return spoil_text(lots, text, words)
    for old in sorted(lots.sample(found, min(len(found), lots.randint(1, 2))), key=lambda each: -each.start()):
        new = lots.choice((_anything(lots, words), lots.choice(found)[0], spoil_text(lots, old[0], words)))
        text = text[: old.start()] + html.escape(new) + text[old.end() :]
    return text


def _member(lots, data, words):
    spoilt = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(spoilt, "w", zipfile.ZIP_DEFLATED) as new:
        chosen = lots.choice([name for name in old.namelist() if "theme" not in name])
        for name in old.namelist():
            if name != chosen:
                new.writestr(name, old.read(name))
            elif lots.random() < 0.95:
                new.writestr(name, spoil_file(lots, old.read(name), words))
    return spoilt.getvalue()
