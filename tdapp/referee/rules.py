"""A game's sentences as rules, with every ``or`` that binds a variable written out as separate rules."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tdapp.referee import kif
from tdapp.referee.kif import BadKif, Term

Atom = tuple[Term, ...]
"""A relation's name and its arguments. A literal has the same form, and may be named by one of TESTS."""
Relation = tuple[str, int]

TESTS = ("not", "distinct", "or")
ARITIES = {"role": 1, "init": 1, "true": 1, "next": 1, "legal": 2, "does": 2, "goal": 2, "terminal": 0}
KEYWORDS = frozenset({*TESTS, *ARITIES, "<=", "base", "input"})
_MOST_ALTERNATIVES = 20_000


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    """0 where it is about the whole game."""
    reason: str
    is_fault: bool = True
    """A fault keeps the game from being played. Anything else is a warning."""

    def __str__(self) -> str:
        return f"Line {self.line}: {self.reason}" if self.line else self.reason


@dataclass(frozen=True, eq=False)
class Rule:
    head: Atom
    body: tuple[Atom, ...]
    line: int

    def atoms(self) -> Iterator[tuple[Atom, bool]]:
        """Each atom of the body, and whether it is under a ``not``."""
        for literal in self.body:
            yield from ((atom, is_test(literal)) for atom in _atoms_in(literal))


@dataclass
class Rules:
    sentences: list[Term] = field(default_factory=list)
    """The rules as the players are sent them."""
    rules: list[Rule] = field(default_factory=list)
    """Facts too, in the order of the file."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(kif.write(rule.head[1]) for rule in self.rules if relation(rule.head) == ("role", 1))

    def facts(self) -> dict[Relation, set[Atom]]:
        """The arguments of each."""
        found = defaultdict(set)
        for rule in self.rules:
            if not rule.body:
                found[relation(rule.head)].add(rule.head[1:])
        return dict(found)


def relation(atom: Atom) -> Relation:
    return str(atom[0]), len(atom) - 1


def is_test(literal: Atom) -> bool:
    """A test binds no variable."""
    return literal[0] in TESTS


def as_atom(term: Term) -> Atom:
    return (term,) if isinstance(term, str) else term


def shown(term: Term) -> str:
    text = kif.write(kif.plain(term))
    return text if len(text) <= 60 else f"{text[:57]}..."


def read_rules(text: str) -> Rules:
    """A sentence that is not well formed is left out, with a fault among the findings."""
    game = Rules()
    try:
        expressions = kif.read(text)
    except BadKif as bad:
        return Rules(findings=[Finding(bad.line, bad.reason)])
    if len(expressions) == 1 and (only := expressions[0][1]) and isinstance(only[0], tuple):
        # Rules copied from a START message are all in one list.
        expressions = [(expressions[0][0], sentence) for sentence in only]
    for line, written in expressions:
        sentence = kif.plain(written)
        try:
            _check_lists(sentence, line)
            _check_lists(written, line)
            game.rules += _Reader(line, game.findings).rules(sentence)
        except BadKif as bad:
            game.findings.append(Finding(line, bad.reason))
            continue
        game.sentences.append(sentence)
        if sentence != written:
            name = next(p[0] for p in kif.parts(written) if isinstance(p, tuple) and kif.plain(p) == p[0])
            game.findings.append(Finding(line, f"({name}) is read as {name}.", is_fault=False))
    return game


def _check_lists(sentence: Term, line: int) -> None:
    for part in kif.parts(sentence):
        if isinstance(part, str):
            continue
        if not part or not isinstance(part[0], str) or kif.is_variable(part[0]):
            raise BadKif(line, f"{shown(part)} does not begin with a name.")


def _atoms_in(literal: Atom) -> Iterator[Atom]:
    if not is_test(literal):
        yield literal
    elif literal[0] != "distinct":
        for part in literal[1:]:
            yield from _atoms_in(as_atom(part))


@dataclass
class _Reader:
    line: int
    findings: list[Finding]

    def rules(self, sentence: Term) -> list[Rule]:
        if as_atom(sentence)[0] != "<=":
            return [Rule(self._atom(sentence), (), self.line)]
        if isinstance(sentence, str):
            raise BadKif(self.line, "The rule has no head.")
        head = self._atom(sentence[1])
        if len(sentence) == 2:
            self._warn("The rule has no body, and is read as a fact.")
        choices = [_alternatives(self._literal(term)) for term in sentence[2:]]
        if math.prod(map(len, choices)) > _MOST_ALTERNATIVES:
            reason = f"The rule's ors give over {_MOST_ALTERNATIVES} combinations. Make some into rules of their own."
            raise BadKif(self.line, reason)
        return [Rule(head, body, self.line) for body in itertools.product(*choices)]

    def _literal(self, term: Term) -> Atom:
        name, *arguments = literal = as_atom(term)
        if name == "or":
            return ("or", *map(self._literal, arguments))
        if name == "not":
            self._expect(literal, 1)
            if is_test(inner := self._literal(arguments[0])):
                meaning = "equality" if inner[0] == "distinct" else "in logic"
                self._warn(f"not around {inner[0]} is read as {meaning}. Some programs reject it.")
            return ("not", inner)
        if name == "distinct":
            self._expect(literal, 2)
            return literal
        return self._atom(term)

    def _atom(self, term: Term) -> Atom:
        atom = as_atom(term)
        name = str(atom[0])
        if name == "<=":
            raise BadKif(self.line, "There is a rule inside this rule. A closing parenthesis may be missing.")
        if kif.is_variable(name):
            raise BadKif(self.line, f"The variable {name} stands where a relation is needed.")
        if is_test(atom):
            raise BadKif(self.line, f"{name} can stand only in the body of a rule.")
        if name in ARITIES:
            self._expect(atom, ARITIES[name])
        return atom

    def _expect(self, atom: Atom, arity: int) -> None:
        if len(atom) - 1 != arity:
            wanted = ("no argument", "one argument", "two arguments")[arity]
            raise BadKif(self.line, f"{atom[0]} takes {wanted}, but {shown(atom)} has {len(atom) - 1}.")

    def _warn(self, reason: str) -> None:
        self.findings.append(Finding(self.line, reason, is_fault=False))


def _alternatives(literal: Atom) -> list[Atom]:
    """An ``or`` of tests stays one test, so that the common (or (distinct ...) (distinct ...)) multiplies nothing."""
    if literal[0] != "or":
        return [literal]
    found = [alternative for part in literal[1:] for alternative in _alternatives(as_atom(part))]
    return [("or", *found)] if all(map(is_test, found)) else found
