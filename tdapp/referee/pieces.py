"""A label and a colour for each piece, from its name alone."""

import math
import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

from tdapp.engine.game.scenes import Piece

_WHITE, _BLACK, _GREY = "#f7f7f2", "#22252a", "#8b929c"
_BY_WORD = {
    "white": _WHITE,
    "black": _BLACK,
    "red": "#d33b30",
    "blue": "#2268c9",
    "green": "#2b8a45",
    "yellow": "#f2cf2e",
    "orange": "#ee8422",
    "amber": "#f2ae24",
    "violet": "#8a52c9",
    "purple": "#7b3fb3",
    "magenta": "#c9369b",
    "pink": "#ee8fbb",
    "cyan": "#39bfd4",
    "teal": "#16877f",
    "brown": "#8a5a35",
    **dict.fromkeys(("grey", "gray", "hole", "wall"), _GREY),
}
_OTHERS = ("#2268c9", "#ee8422", "#16877f", "#c9369b", "#a3c94a", "#7b3fb3", "#f2cf2e", "#8a5a35", "#39bfd4", "#d33b30")
_CLEARLY_APART = 110.0
_BLANK = frozenset({"b", "blank", "empty", "none"})


@lru_cache(maxsize=64)
def pieces_for(names: tuple[str, ...]) -> dict[str, Piece]:
    """Those that stand for an empty square are left out. Beside a "w", a "b" is black and not blank."""
    shown = [name for name in names if name not in _BLANK or (name == "b" and "w" in names)]
    is_two_armies = {name[0] for name in shown} == {"w", "b"}
    colours = {
        name: (_WHITE if name[0] == "w" else _BLACK) if is_two_armies and len(name) < 3 else _named_colour(name)
        for name in shown
    }
    for name in shown:
        start = zlib.crc32(name.encode())
        turn = [_OTHERS[(start + n) % len(_OTHERS)] for n in range(len(_OTHERS))]
        taken = list(filter(None, colours.values()))
        colours[name] = colours[name] or max(turn, key=lambda c: min([_CLEARLY_APART, *(_gap(c, t) for t in taken)]))
    labels = _labels(shown)
    return {name: Piece(name, labels[name], colours[name]) for name in shown}


def colour_of_role(role: str, pieces: Iterable[Piece]) -> str:
    """Empty unless pieces have its colour or bear its name, as x does that of xplayer."""
    own = (p.colour for p in pieces if role in (p.name, f"{p.name}player") or p.colour == _named_colour(role))
    return next(own, "")


def _gap(one: str, other: str) -> float:
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


def _named_colour(name: str) -> str:
    return next((colour for word, colour in _BY_WORD.items() if name.startswith(word)), "")


def _labels(names: list[str]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for name in sorted(names, key=len):
        words = re.findall(r"[^\W_]+", re.sub(f"^({'|'.join(_BY_WORD)})(?=.)", r"\1_", name)) or [name]
        rivals = [other for other in names if other != name]
        if len(name) < 3 or (name.isdigit() and len(name) == 3):
            options = [name]
        elif len(words) > 1:
            options = [words[0][0] + words[-1][:size] for size in (1, 2)]
        else:
            options = [name[:size] for size in (1, 2, 3) if not any(r.startswith(name[:size]) for r in rivals)]
        options += (f"{name[0]}{number}" for number in range(1, len(names) + 2))
        labels[name] = next(option.upper() for option in options if option.upper() not in labels.values())
    return labels
