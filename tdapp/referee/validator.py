"""Everything that can be said against a game without playing it."""

import re
from collections.abc import Iterator

from tdapp.engine.words import listing
from tdapp.referee import kif
from tdapp.referee.dependencies import Dependencies
from tdapp.referee.rules import ARITIES, KEYWORDS, Atom, Finding, Rule, Rules, is_test, relation, shown

CHANCE = "random"
"""The role that the referee plays itself, by lot."""

_FORBIDDEN = {
    "legal": {"does"},
    "goal": {"does"},
    "terminal": {"does"},
    "init": {"true", "does", "next", "legal", "goal", "terminal"},
}


def validate(game: Rules, graph: Dependencies) -> list[Finding]:
    """Faults and warnings, in the order of the file."""
    found = list(game.findings)
    is_whole = not any(finding.is_fault for finding in found)
    for rule in game.rules:
        found += (
            Finding(rule.line, text) for text in (*_misplaced(rule, graph), *_unsafe(rule), *_cycles(rule, graph))
        )
    # With a sentence left out, these would complain of what only follows from that.
    if is_whole:
        found += _roles(game)
        found += (Finding(line, reason, is_fault=False) for line, reason in _doubts(game))
    return sorted(set(found))


def goal_value(term: kif.Term) -> int | None:
    return int(term) if isinstance(term, str) and re.fullmatch("0{0,6}(100|[0-9]{1,2})", term) else None


def _misplaced(rule: Rule, graph: Dependencies) -> Iterator[str]:
    name = str(rule.head[0])
    if name in ("true", "does"):
        yield f"{name} cannot be stated or derived. It can stand only in the body of a rule."
    if name == "role" and rule.body:
        yield "A role must be stated as a fact, and cannot be derived."
    if relation(rule.head) == ("sees", 2):
        yield "sees makes this a game of hidden information (GDL-II), which tdapp does not referee."
    for atom, _ in rule.atoms():
        if atom[0] in ("init", "next"):
            yield f"{atom[0]} cannot stand in the body of a rule."
    if forbidden := graph.uses(rule) & _FORBIDDEN.get(name, set()):
        yield f"{name} must not depend on {listing(sorted(forbidden))}, but this rule does."


def _unsafe(rule: Rule) -> Iterator[str]:
    bound = {name for literal in rule.body if not is_test(literal) for name in kif.variables(literal)}
    for atom in (rule.head, *filter(is_test, rule.body)):
        if loose := sorted(kif.variables(atom) - bound):
            if rule.body:
                yield f"The rule is unsafe: no positive atom of its body binds {listing(loose)} in {shown(atom)}."
            else:
                yield f"A fact cannot hold a variable, but {shown(atom)} has {listing(loose)}."


def _cycles(rule: Rule, graph: Dependencies) -> Iterator[str]:
    if not graph.is_recursive(rule):
        return
    grounding = [atom for atom, negated in rule.atoms() if not negated and not graph.leads_back(atom, rule)]
    finite = {name for atom in grounding for name in kif.variables(atom)}
    for atom, negated in rule.atoms():
        if not graph.leads_back(atom, rule):
            continue
        if negated:
            yield f"The rule depends on itself through the negation of {shown(atom)}, so it has no clear meaning."
            continue
        for argument in atom[1:]:
            if argument not in rule.head[1:] and not kif.variables(argument) <= finite:
                yield (
                    f"The recursion may never end: {shown(argument)} in {shown(atom)} is neither an argument "
                    "of the head nor bound by an atom outside the recursion."
                )


def _roles(game: Rules) -> Iterator[Finding]:
    seen = set()
    for rule in game.rules:
        if rule.head[0] == "role":
            if rule.head in seen:
                yield Finding(rule.line, f"The role {shown(rule.head[1])} is stated twice.")
            seen.add(rule.head)
    if not set(game.roles) - {CHANCE}:
        yield Finding(0, "The game has no role for a program. State one, such as (role white).")


def _doubts(game: Rules) -> Iterator[tuple[int, str]]:
    defined: dict[tuple[str, int], int] = {}
    used: dict[tuple[str, int], int] = {}
    arities: dict[tuple[str, kif.Term], dict[int, int]] = {}
    for rule in game.rules:
        defined.setdefault(relation(rule.head), rule.line)
        atoms: list[Atom] = [atom for atom, _ in rule.atoms()]
        for atom in atoms:
            used.setdefault(relation(atom), rule.line)
        for atom in (rule.head, *atoms):
            for part in kif.parts(atom):
                if isinstance(part, tuple):
                    kind = "relation" if part is atom else "function"
                    arities.setdefault((kind, part[0]), {}).setdefault(len(part) - 1, rule.line)
        if rule.head[0] == "goal" and not kif.is_variable(value := rule.head[2]) and goal_value(value) is None:
            yield rule.line, f"The goal {shown(value)} is not a whole number from 0 to 100, and will count as none."
    for (kind, symbol), lines in arities.items():
        if len(lines) > 1:
            yield max(lines.values()), f"The {kind} {symbol} is used with {listing(sorted(lines))} arguments."
    for (name, arity), line in used.items():
        if (name, arity) not in defined and name not in ("true", "does"):
            yield line, f"Nothing defines {name}, so it is always false."
    for (name, arity), line in defined.items():
        if (name, arity) not in used and name not in KEYWORDS:
            yield line, f"No rule uses {name}."
    for name, result in (("legal", "nobody can move"), ("terminal", "it never ends"), ("goal", "nobody can score")):
        if game.roles and (name, ARITIES[name]) not in defined:
            yield 0, f"The game has no rule for {name}, so {result}."
