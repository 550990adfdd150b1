"""Answer questions top-down, with memo tables. A relation is compiled when it is first asked in a given way."""

import sys
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from typing import Any

from tdapp.referee import compiler
from tdapp.referee.dependencies import Dependencies
from tdapp.referee.kif import Term
from tdapp.referee.rules import Atom, Relation, Rule, Rules, relation

Rows = Collection[Atom]
Table = dict[Any, Any]
Derive = Callable[[Any, Any], object]
_NO_CYCLE = sys.maxsize


class _Lasts(IntEnum):
    """How long an answer stays right."""

    MATCH = 0
    STATE = 1
    MOVE = 2

    @classmethod
    def using(cls, keywords: Collection[Term]) -> "_Lasts":
        return cls.MOVE if "does" in keywords else cls.STATE if "true" in keywords else cls.MATCH


class Prover:
    """For a game without faults. It sets no limit on time or memory, which ``interpreter`` does."""

    def __init__(self, game: Rules, graph: Dependencies) -> None:
        self._graph = graph
        self.leads_back = graph.leads_back
        self._facts: dict[Relation, set[Atom]] = {**game.facts(), ("true", 1): set(), ("does", 2): set()}
        self._space: dict[str, Any] = {"__builtins__": {"type": type, "tuple": tuple, "len": len}}
        self._names: dict[object, str] = {}
        self._tables: dict[_Lasts, list[Table]] = {lasts: [] for lasts in _Lasts}
        self._recursion = _Recursion()

    def set_state(self, facts: Iterable[Term]) -> None:
        self._replace(("true", 1), [(fact,) for fact in facts], _Lasts.STATE)
        self.set_moves(())

    def set_moves(self, moves: Iterable[Atom]) -> None:
        """Each is a role and its move."""
        self._replace(("does", 2), moves, _Lasts.MOVE)

    def ask(self, name: str, *given: Term, wanted: int = 0) -> Rows:
        """The rows of the last ``wanted`` arguments for which the relation holds."""
        atom = (name, *(f"?{n}" for n in range(len(given) + wanted)))
        rows: Rows = self._space[self.procedure(atom, (True,) * len(given) + (False,) * wanted)](given)
        return rows

    def new_name(self) -> str:
        name = f"n{len(self._space)}"
        self._space[name] = None
        return name

    def constant(self, term: Term) -> str:
        return self._named(("constant", term), lambda _: term)

    def is_stored(self, atom: Atom) -> bool:
        return not self._graph.answering(atom)

    def rows(self, atom: Atom) -> str:
        return self._named(("rows", relation(atom)), lambda _: self._facts.get(relation(atom), frozenset()))

    def index(self, atom: Atom, shape: Atom) -> str:
        index = self._named(("index", shape), lambda _: self._table(_Lasts.using(atom[:1])))

        def filler(_: str) -> Callable[[], Table]:
            file_rows = self._compile(compiler.index_source(self, shape))
            table, rows = self._space[index], self._space[self.rows(atom)]

            def fill() -> Any:
                # With this entry, an index of no rows still counts as filled.
                table[None] = ()
                file_rows(table, rows)
                return table

            return fill

        return f"({index} or {self._named(('fill', shape), filler)}())"

    def procedure(self, atom: Atom, given: tuple[bool, ...]) -> str:
        # Only the rules that fit the atom are tried. The calls then follow the graph that was found to be stratified.
        rules = self._graph.answering(atom)

        def compiled_later(name: str) -> Callable[[Atom], Rows]:
            def first_call(key: Atom) -> Rows:
                source = compiler.procedure_source(self, atom, rules, given, facts=relation(atom) in self._facts)
                self._space[name] = solve = self._memoised(self._compile(source), rules)
                return solve(key)

            return first_call

        return self._named(("procedure", relation(atom), rules, given), compiled_later)

    def _memoised(self, derive: Derive, rules: tuple[Rule, ...]) -> Callable[[Atom], Rows]:
        table = self._table(_Lasts.using({word for rule in rules for word in self._graph.uses(rule)}))
        recursion = self._recursion if any(map(self._graph.is_recursive, rules)) else None

        def solve(key: Atom) -> Rows:
            found: set[Atom] | None = table.get(key)
            if found is not None:
                return found
            if recursion:
                return recursion.solve(derive, table, key)
            found = set()
            derive(found, key)
            table[key] = rows = found or ()
            return rows

        return solve

    def _compile(self, source: str) -> Derive:
        exec(source, self._space)
        derive: Derive = self._space["derive"]
        return derive

    def _named(self, what: object, make: Callable[[str], object]) -> str:
        if what not in self._names:
            self._names[what] = name = self.new_name()
            self._space[name] = make(name)
        return self._names[what]

    def _table(self, lasts: _Lasts) -> Table:
        self._tables[lasts].append({})
        return self._tables[lasts][-1]

    def _replace(self, which: Relation, rows: Iterable[Atom], lasts: _Lasts) -> None:
        self._facts[which].clear()
        self._facts[which].update(rows)
        for table in self._tables[lasts]:
            table.clear()


class _Recursion:
    """A call that meets itself gets the answers so far. The first call of such a group repeats until none grows."""

    def __init__(self) -> None:
        self._open: list[tuple[Derive, Atom, Table]] = []
        self._place: dict[tuple[Derive, Atom], int] = {}
        self._so_far: dict[tuple[Derive, Atom], set[Atom]] = {}
        self._earliest = _NO_CYCLE
        """The place of the earliest open call that the running one has met."""
        self._grew = False

    def solve(self, derive: Derive, table: Table, key: Atom) -> Rows:
        found = self._so_far.setdefault((derive, key), set())
        if (met := self._place.get((derive, key))) is not None:
            self._earliest = min(self._earliest, met)
            return tuple(found)
        self._place[derive, key] = place = len(self._open)
        self._open.append((derive, key, table))
        outer_earliest, outer_grew = self._earliest, self._grew
        while True:
            self._earliest, self._grew, before = _NO_CYCLE, False, len(found)
            derive(found, key)
            grew = self._grew or len(found) > before
            if self._earliest < place:
                self._earliest, self._grew = min(self._earliest, outer_earliest), grew or outer_grew
                return tuple(found)
            if self._earliest == _NO_CYCLE or not grew:
                break
            self._close(place + 1, complete=False)
        self._close(place, complete=True)
        self._earliest, self._grew = outer_earliest, outer_grew
        if not self._open:
            self._so_far.clear()
        return found

    def _close(self, place: int, *, complete: bool) -> None:
        for derive, key, table in self._open[place:]:
            del self._place[derive, key]
            if complete:
                table[key] = self._so_far.pop((derive, key))
        del self._open[place:]
