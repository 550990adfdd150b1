"""Make boards out of states. The rules say nothing of how a game looks, so this goes by the shape of its facts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypedDict

from tdapp.engine.game.scenes import Fact, Grid, Square
from tdapp.referee import kif
from tdapp.referee.pieces import pieces_for

NO_BOARD = "none"
_MOST_VALUES, _LONGEST_SIDE, _MOST_GRIDS = 200, 40, 9
_LINE = re.compile(r"-?[0-9]{1,4}|[a-z]|[a-z][0-9]{1,2}")
_SQUARE = re.compile(r"([a-z])([0-9]{1,2})")


class Extent(TypedDict):
    values: list[list[str]]
    """For each argument, the values that it can take."""
    most: int
    """The most such facts that one state has had."""


Extents = Mapping[str, Extent]
"""For each kind of fact, such as "cell/3"."""


@dataclass(frozen=True)
class BoardChoice:
    kind: str = ""
    """Empty for the likeliest."""
    swap: bool = False
    flip_columns: bool = False
    flip_rows: bool = False


def widened(extents: Extents, facts: Iterable[str], *, is_state: bool = True) -> dict[str, Extent]:
    """With room for these facts too: those of a state, or all that the game's ``base`` hints allow."""
    rows, wider = defaultdict(list), dict(extents)
    for kind, arguments in map(_parts, facts):
        if len(arguments) > 1:
            rows[kind].append(arguments)
    for kind, found in rows.items():
        known = extents.get(kind) or Extent(values=[[] for _ in found[0]], most=0)
        columns = zip(known["values"], zip(*found, strict=True), strict=True)
        values = [
            old if len(old) > _MOST_VALUES or set(old).issuperset(new) else _in_order({*old, *new})[: _MOST_VALUES + 1]
            for old, new in columns
        ]
        wider[kind] = Extent(values=values, most=max(known["most"], len(found) * is_state))
    return wider


def kinds(extents: Extents) -> list[str]:
    """Those that can be drawn, the likeliest to be the board first."""

    def merit(kind: str) -> tuple[object, ...]:
        values = extents[kind]["values"]
        return not kind.startswith("cell/"), len(values) != 3, len(values) < 3, -extents[kind]["most"], kind

    return sorted((kind for kind, extent in extents.items() if _axes(extent["values"])), key=merit)


def draw(
    state: Sequence[str], before: Sequence[str] | None, extents: Extents, choice: BoardChoice
) -> tuple[tuple[Grid, ...], tuple[Fact, ...]]:
    """The boards, and the facts that they leave out. What differs from the state ``before`` is marked."""
    offered, old = kinds(extents), set(state if before is None else before)
    kind = choice.kind if choice.kind in (*offered, NO_BOARD) else next(iter(offered), NO_BOARD)
    facts = tuple(Fact(fact, fact not in old) for fact in state if _parts(fact)[0] != kind)
    if kind == NO_BOARD:
        return (), facts
    return _Board(kind, extents[kind]["values"], choice).grids(set(state), old), facts


@lru_cache(maxsize=20_000)
def _parts(fact: str) -> tuple[str, tuple[str, ...]]:
    term = kif.read_one(fact)
    if not isinstance(term, tuple):
        return fact, ()
    arguments = tuple(map(kif.write, term[1:]))
    if len(arguments) == 2 and (square := _SQUARE.fullmatch(arguments[0])):
        # As in (cell e4 king).
        return f"{term[0]}/2 by square", (*square.groups(), arguments[1])
    return f"{term[0]}/{len(arguments)}", arguments


def _in_order(values: Iterable[str]) -> list[str]:
    def key(value: str) -> tuple[str, int]:
        found = re.fullmatch(r"(\D*?)(-?[0-9]{1,9})", value)
        return (found[1], int(found[2])) if found else (value, 0)

    return sorted(sorted(values), key=key)


def _axes(values: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """The first two neighbouring arguments that read like lines of a board, or else simply the first two."""
    fits = [1 <= len(each) <= _LONGEST_SIDE for each in values]
    is_line = [fit and all(map(_LINE.fullmatch, each)) for fit, each in zip(fits, values, strict=True)]
    first = next((n for n in range(len(values) - 1) if is_line[n] and is_line[n + 1]), None)
    if first is None and len(values) > 2 and fits[0] and fits[1]:
        first = 0
    if first is None:
        return None
    layers = 1
    for each in [each for n, each in enumerate(values) if n not in (first, first + 1)][:-1]:
        layers *= len(each)
    return (first, first + 1) if layers <= _MOST_GRIDS else None


class _Board:
    def __init__(self, kind: str, values: Sequence[Sequence[str]], choice: BoardChoice) -> None:
        axes = _axes(values)
        assert axes is not None
        self._kind, self._name = kind, kind.rpartition("/")[0]
        self._across, self._down = axes[::-1] if choice.swap else axes
        self._rest = [n for n in range(len(values)) if n not in axes]
        self._columns = tuple(values[self._across])[:: -1 if choice.flip_columns else 1]
        # Most games count their rows from the bottom, as chess does.
        self._rows = tuple(values[self._down])[:: 1 if choice.flip_rows else -1]
        self._layers: list[tuple[str, ...]] = [()]
        for n in self._rest[:-1]:
            self._layers = [(*layer, value) for layer in self._layers for value in values[n]]
        self._names = tuple(values[self._rest[-1]]) if self._rest else (self._name,)

    def grids(self, state: set[str], old: set[str]) -> tuple[Grid, ...]:
        now, then = self._contents(state), self._contents(old)
        seen = {name for names in now.values() for name in names}
        pieces = pieces_for(tuple(_in_order({*self._names, *seen})))
        squares = defaultdict(list)
        for place in sorted({*now, *then}):
            layer, column, row = place
            here, was = ([pieces[name] for name in each.get(place, ()) if name in pieces] for each in (now, then))
            if here or was:
                squares[layer].append(Square(column, row, tuple(here), here != was))
        lines, key = (self._columns, self._rows), tuple(pieces.values())
        return tuple(
            Grid(" ".join((self._name, *layer)) * bool(layer), *lines, tuple(squares[layer]), key)
            for layer in self._layers
        )

    def _contents(self, state: set[str]) -> dict[tuple[tuple[str, ...], int, int], list[str]]:
        found = defaultdict(list)
        for kind, arguments in map(_parts, sorted(state)):
            if kind == self._kind and arguments[self._across] in self._columns and arguments[self._down] in self._rows:
                *layer, name = [arguments[n] for n in self._rest] or [self._name]
                column, row = self._columns.index(arguments[self._across]), self._rows.index(arguments[self._down])
                found[tuple(layer), column, row].append(name)
        return found
