"""KIF, the notation of game rules and of messages: words and lists, with no regard to case."""

import re
from collections.abc import Iterator
from typing import TypeAlias

Term: TypeAlias = str | tuple["Term", ...]

# Real games nest five or six deep. Python cannot compile an expression that nests 200 deep.
DEEPEST = 60
WORD = re.compile(r"[^\s()]+")
TOKEN = re.compile(rf"[()]|{WORD.pattern}")


class BadKif(ValueError):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line, self.reason = line, reason


def read(text: str) -> list[tuple[int, Term]]:
    """Each expression in lower case, with the line that it starts on."""
    expressions: list[tuple[int, Term]] = []
    unclosed: list[list[Term]] = []
    start = 0
    for number, line in enumerate(text.lower().split("\n"), 1):
        for token in TOKEN.findall(line.partition(";")[0]):
            if not unclosed:
                start = number
            if token == "(":
                unclosed.append([])
                if len(unclosed) > DEEPEST:
                    raise BadKif(start, f"Parentheses nest more than {DEEPEST} deep. Some may not be closed.")
                continue
            if token == ")" and not unclosed:
                raise BadKif(number, "A parenthesis is closed that was never opened.")
            term: Term = tuple(unclosed.pop()) if token == ")" else token
            if unclosed:
                unclosed[-1].append(term)
            else:
                expressions.append((start, term))
    if unclosed:
        raise BadKif(start, "A parenthesis is opened and never closed.")
    return expressions


def read_one(text: str) -> Term | None:
    """None unless the text is exactly one expression."""
    try:
        expressions = read(text)
    except BadKif:
        return None
    return expressions[0][1] if len(expressions) == 1 else None


def write(term: Term) -> str:
    return term if isinstance(term, str) else f"({' '.join([write(part) for part in term])})"


def plain(term: Term) -> Term:
    """With ``p`` wherever ``(p)`` is written. An ``or`` of nothing stays a list."""
    if isinstance(term, str):
        return term
    if len(term) == 1 and isinstance(term[0], str) and term[0] != "or":
        return term[0]
    return tuple(plain(part) for part in term)


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term.startswith("?")


def parts(term: Term) -> Iterator[Term]:
    """The term and everything inside it, but for the names of functions."""
    yield term
    if isinstance(term, tuple):
        for part in term[1:]:
            yield from parts(part)


def variables(term: Term) -> set[str]:
    return {part for part in parts(term) if isinstance(part, str) and is_variable(part)}


def can_unify(one: Term, other: Term) -> bool:
    """Whether some ground term fits both. The two share no variables, even where the names are the same."""
    bound: dict[tuple[Term, int], tuple[Term, int]] = {}
    pairs = [((one, 0), (other, 1))]
    seen = set()
    while pairs:
        left, right = pairs.pop()
        while left in bound:
            left = bound[left]
        while right in bound:
            right = bound[right]
        if left == right or (left, right) in seen:
            continue
        seen.add((left, right))
        (a, a_side), (b, b_side) = left, right
        if is_variable(a):
            bound[left] = right
        elif is_variable(b):
            bound[right] = left
        elif isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b):
            pairs += [((x, a_side), (y, b_side)) for x, y in zip(a[::-1], b[::-1], strict=True)]
        elif a != b:
            return False
    return True
