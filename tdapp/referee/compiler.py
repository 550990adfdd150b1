"""Turn rules into Python loops.

The source is made only of fixed text and counted names (such as n1 and v2). No word of the game
ever enters it: the words are values in the namespace that it runs in.
"""

from collections.abc import Callable, Iterable
from typing import Protocol

from tdapp.referee import kif
from tdapp.referee.kif import Term
from tdapp.referee.rules import Atom, Rule, as_atom, is_test

# CPython allows 20 nested loops in one function.
_MOST_LOOPS = 16
GIVEN, WANTED = "+", "-"
"""What stands for the known and the unknown parts of an atom in its shape."""


class Linker(Protocol):
    """Gives the names under which the generated code finds things."""

    def new_name(self) -> str: ...

    def constant(self, term: Term) -> str: ...

    def is_stored(self, atom: Atom) -> bool:
        """Whether the atom is looked up among facts, rather than derived."""

    def rows(self, atom: Atom) -> str:
        """The set of the facts' arguments."""

    def index(self, atom: Atom, shape: Atom) -> str:
        """An expression for a dict from the given parts of those facts to lists of the wanted parts."""

    def procedure(self, atom: Atom, given: tuple[bool, ...]) -> str:
        """A function from the given arguments to the rows of the others."""

    def leads_back(self, atom: Atom, rule: Rule) -> bool: ...


def procedure_source(linker: Linker, atom: Atom, rules: Iterable[Rule], given: tuple[bool, ...], *, facts: bool) -> str:
    """Defines ``derive(found, key)``, which adds rows to ``found``. With nothing wanted, it stops at the first."""
    code = _Code(linker, stops=all(given))
    inputs = [code.fresh() for is_given in given if is_given]
    code.line(f"{_tuple(inputs)} = key")
    if facts:
        code.begin_rule()
        arguments = tuple(f"?{n}" for n in range(len(given)))
        code.values.update(zip((a for a, known in zip(arguments, given, strict=True) if known), inputs, strict=True))
        code.look_up((atom[0], *arguments))
        code.give(a for a, known in zip(arguments, given, strict=True) if not known)
    for rule in rules:
        code.begin_rule()
        head = list(zip(rule.head[1:], given, strict=True))
        for term, value in zip((term for term, known in head if known), inputs, strict=True):
            code.match(term, value)
        for literal in _ordered(linker, rule, set(code.values)):
            code.literal(literal)
        code.give(term for term, known in head if not known)
    return code.source()


def index_source(linker: Linker, shape: Atom) -> str:
    """Defines ``derive(found, key)``, which files the rows in ``key`` into the dict ``found``."""
    code = _Code(linker, stops=False)
    slots: dict[Term, list[str]] = {GIVEN: [], WANTED: []}

    def numbered(part: Term) -> Term:
        if isinstance(part, tuple):
            return (part[0], *map(numbered, part[1:]))
        slots[part].append(f"?{part}{len(slots[part])}")
        return slots[part][-1]

    code.loop([numbered(part) for part in shape[1:]], "key")
    given, wanted = (_tuple(map(code.value, slots[kind])) for kind in (GIVEN, WANTED))
    code.line(f"found.setdefault({given}, []).append({wanted})")
    return code.source()


def _ordered(linker: Linker, rule: Rule, bound: set[str]) -> list[Atom]:
    """The author's order, since games are written for top-down provers, with these exceptions.

    A test waits for its variables. What is nearly free and narrows the search goes as early as it can. A recursive
    call that builds a term goes after the atoms that keep it finite.
    """

    def builds(literal: Atom) -> bool:
        nested = any(isinstance(part, tuple) and kif.variables(part) for part in literal[1:])
        return nested and not is_test(literal) and linker.leads_back(literal, rule)

    def is_cheap(literal: Atom) -> bool:
        if literal[0] in ("not", "or"):
            return all(is_cheap(as_atom(part)) for part in literal[1:])
        return literal[0] == "distinct" or linker.is_stored(literal)

    waiting = [(each, kif.variables(each), is_cheap(each)) for each in sorted(rule.body, key=builds)]
    preferences: tuple[Callable[[Atom, set[str], bool], bool], ...] = (
        lambda literal, names, cheap: cheap and names <= bound,
        lambda literal, names, cheap: literal[0] == "does",
        lambda literal, names, cheap: not is_test(literal) or names <= bound,
    )
    order = []
    while waiting:
        literal, names, _ = chosen = next(each for fits in preferences for each in waiting if fits(*each))
        waiting.remove(chosen)
        order.append(literal)
        bound |= names
    return order


def _tuple(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


class _Code:
    """Every rule sits in a loop, so a condition that fails is a ``continue`` and costs no indentation."""

    def __init__(self, linker: Linker, *, stops: bool) -> None:
        self._linker, self._stops = linker, stops
        self._functions = [["def derive(found, key):"]]
        self._lines = self._functions[0]
        self._depth = 1
        self._names = 0
        self.values: dict[str, str] = {}
        """The local name that holds each bound variable."""

    def source(self) -> str:
        return "\n".join(line for function in self._functions for line in function)

    def fresh(self) -> str:
        self._names += 1
        return f"v{self._names}"

    def line(self, text: str) -> None:
        self._lines.append(" " * self._depth + text)

    def begin_rule(self) -> None:
        self._lines, self._depth, self.values = self._functions[0], 1, {}
        self._open("for _ in (0,):")

    def value(self, term: Term) -> str:
        if not kif.variables(term):
            return self._linker.constant(term)
        return self.values[term] if isinstance(term, str) else _tuple(map(self.value, term))

    def match(self, term: Term, value: str) -> None:
        if self._is_known(term):
            self.line(f"if {value} != {self.value(term)}: continue")
        elif isinstance(term, str):
            self.values[term] = value
        else:
            self.line(f"if type({value}) is not tuple or len({value}) != {len(term)}: continue")
            names = [self.fresh() for _ in term]
            self.line(f"{_tuple(names)} = {value}")
            for part, name in zip(term, names, strict=True):
                self.match(part, name)

    def literal(self, literal: Atom) -> None:
        if self._depth > _MOST_LOOPS:
            self._go_on_in_a_new_function()
        if self._is_known(literal):
            self.line(f"if not {self._condition(literal)}: continue")
        elif self._linker.is_stored(literal):
            self.look_up(literal)
        else:
            self.loop([term for term in literal[1:] if not self._is_known(term)], self._call(literal))

    def look_up(self, atom: Atom) -> None:
        given: list[str] = []
        wanted: list[Term] = []

        def shape(term: Term) -> Term:
            if self._is_known(term):
                given.append(self.value(term))
                return GIVEN
            if isinstance(term, str):
                wanted.append(term)
                return WANTED
            return (term[0], *map(shape, term[1:]))

        index = self._linker.index(atom, (atom[0], *map(shape, atom[1:])))
        self.loop(wanted, f"{index}.get({_tuple(given)}, ())")

    def loop(self, terms: list[Term], rows: str) -> None:
        names = [self.fresh() for _ in terms]
        self._open(f"for {_tuple(names)} in {rows}:")
        for term, name in zip(terms, names, strict=True):
            self.match(term, name)

    def give(self, terms: Iterable[Term]) -> None:
        self.line(f"found.add({_tuple(map(self.value, terms))})")
        if self._stops:
            self.line("return True")

    def _condition(self, literal: Atom) -> str:
        if literal[0] == "distinct":
            return f"({self.value(literal[1])} != {self.value(literal[2])})"
        if literal[0] == "not":
            return f"(not {self._condition(as_atom(literal[1]))})"
        if literal[0] == "or":
            return f"({' or '.join(self._condition(as_atom(part)) for part in literal[1:]) or 'False'})"
        if self._linker.is_stored(literal):
            return f"({_tuple(map(self.value, literal[1:]))} in {self._linker.rows(literal)})"
        return self._call(literal)

    def _call(self, atom: Atom) -> str:
        given = tuple(map(self._is_known, atom[1:]))
        key = _tuple(self.value(term) for term in atom[1:] if self._is_known(term))
        return f"{self._linker.procedure(atom, given)}({key})"

    def _is_known(self, term: Term) -> bool:
        return kif.variables(term) <= self.values.keys()

    def _open(self, heading: str) -> None:
        self.line(heading)
        self._depth += 1

    def _go_on_in_a_new_function(self) -> None:
        call = f"{self._linker.new_name()}({', '.join(['found', *self.values.values()])})"
        self.line(f"if {call}: return True")
        self._lines, self._depth = [f"def {call}:"], 1
        self._functions.append(self._lines)
        self._open("for _ in (0,):")
