"""A game as a state machine that takes and gives text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tdapp.engine.errors import BadFile
from tdapp.referee import kif
from tdapp.referee.boards import Extent, widened
from tdapp.referee.dependencies import Dependencies
from tdapp.referee.kif import Term
from tdapp.referee.prover import Prover
from tdapp.referee.rules import read_rules
from tdapp.referee.validator import CHANCE, goal_value, validate

_MOST_FAULTS = 50


@dataclass(frozen=True)
class Description:
    roles: tuple[str, ...]
    sentences: str
    """The rules on one line, without comments."""
    warnings: tuple[str, ...]

    @property
    def seats(self) -> tuple[str, ...]:
        """The roles that programs play."""
        return tuple(role for role in self.roles if role != CHANCE)


@dataclass(frozen=True)
class Position:
    """Facts and moves are sorted, and lists by role are in the order of the roles."""

    state: tuple[str, ...]
    legal: tuple[tuple[str, ...], ...] = ()
    goals: tuple[int | None, ...] | None = None
    """Only once the game is over. A role has None where the rules give it no single value."""


class Machine:
    def __init__(self, text: str, name: str) -> None:
        """Raises BadFile with the line and reason of each fault."""
        game = read_rules(text)
        graph = Dependencies(game)
        findings = validate(game, graph)
        if faults := [str(finding) for finding in findings if finding.is_fault]:
            more = [f"There are {len(faults) - _MOST_FAULTS} more faults."] if len(faults) > _MOST_FAULTS else []
            raise BadFile(name, faults[:_MOST_FAULTS] + more)
        self._description = Description(game.roles, " ".join(map(kif.write, game.sentences)), tuple(map(str, findings)))
        self._roles = [rule.head[1] for rule in game.rules if rule.head[0] == "role"]
        self._prover = Prover(game, graph)
        self._legal: list[dict[str, Term]] = []

    def describe(self) -> Description:
        return self._description

    def start(self) -> Position:
        return self._enter(self._all("init"))

    def advance(self, moves: Sequence[str]) -> Position:
        """Each move must be among those of the last position."""
        chosen = [legal[move] for legal, move in zip(self._legal, moves, strict=True)]
        self._prover.set_moves(zip(self._roles, chosen, strict=True))
        return self._enter(self._all("next"))

    def extents(self) -> dict[str, Extent]:
        """The size of the boards, by the game's ``base`` hints."""
        return widened({}, map(kif.write, self._all("base")), is_state=False)

    def _enter(self, state: list[Term]) -> Position:
        self._prover.set_state(state)
        facts = tuple(_texts(state))
        if self._prover.ask("terminal"):
            self._legal = []
            values = [self._all("goal", role) for role in self._roles]
            return Position(facts, goals=tuple(goal_value(each[0]) if len(each) == 1 else None for each in values))
        self._legal = [{kif.write(move): move for move in self._all("legal", role)} for role in self._roles]
        return Position(facts, tuple(tuple(sorted(legal)) for legal in self._legal))

    def _all(self, name: str, *given: Term) -> list[Term]:
        return [row[0] for row in self._prover.ask(name, *given, wanted=1)]


def _texts(terms: Iterable[Term]) -> list[str]:
    return sorted([kif.write(term) for term in terms])
