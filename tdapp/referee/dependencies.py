"""Which rules depend on which.

The graph is over rules, and links an atom only to the heads that it unifies with. Over relations it would reject the
real games that derive one goal from the absence of another.
"""

from collections import defaultdict
from collections.abc import Iterator

from tdapp.referee import kif
from tdapp.referee.rules import Atom, Relation, Rule, Rules, relation

_WATCHED = frozenset({"true", "does", "next", "legal", "goal", "terminal"})


class Dependencies:
    def __init__(self, game: Rules) -> None:
        self._defining: dict[Relation, list[Rule]] = defaultdict(list)
        self._answering: dict[Atom, tuple[Rule, ...]] = {}
        rules = [rule for rule in game.rules if rule.body]
        for rule in rules:
            self._defining[relation(rule.head)].append(rule)
        self._needs = {r: {other for atom, _ in r.atoms() for other in self.answering(atom)} for r in rules}
        self._cycle: dict[Rule, int] = {}
        self._uses: dict[Rule, frozenset[str]] = {}
        for number, group in enumerate(self._groups()):
            direct = {str(atom[0]) for rule in group for atom, _ in rule.atoms()} & _WATCHED
            used = frozenset(direct).union(*(self._uses.get(n, ()) for rule in group for n in self._needs[rule]))
            for rule in group:
                self._uses[rule] = used
                if len(group) > 1 or rule in self._needs[rule]:
                    self._cycle[rule] = number

    def answering(self, atom: Atom) -> tuple[Rule, ...]:
        """The rules with a body that could derive the atom."""
        if atom not in self._answering:
            candidates = self._defining.get(relation(atom), ())
            self._answering[atom] = tuple(rule for rule in candidates if kif.can_unify(atom, rule.head))
        return self._answering[atom]

    def uses(self, rule: Rule) -> frozenset[str]:
        """The keywords that the rule depends on, however indirectly."""
        return self._uses.get(rule, frozenset())

    def is_recursive(self, rule: Rule) -> bool:
        return rule in self._cycle

    def leads_back(self, atom: Atom, rule: Rule) -> bool:
        """Whether an atom of the rule's body is on a cycle with its head."""
        return rule in self._cycle and any(self._cycle.get(r) == self._cycle[rule] for r in self.answering(atom))

    def _groups(self) -> Iterator[list[Rule]]:
        """Tarjan's strongly connected components, each after all that it needs."""
        low: dict[Rule, int] = {}
        unplaced: list[Rule] = []
        placed = len(self._needs)
        for root in self._needs:
            if root in low:
                continue
            low[root] = 0
            unplaced.append(root)
            path = [(root, 0, iter(self._needs[root]))]
            while path:
                rule, depth, needs = path[-1]
                if (fresh := next((other for other in needs if other not in low), None)) is not None:
                    low[fresh] = len(unplaced)
                    path.append((fresh, len(unplaced), iter(self._needs[fresh])))
                    unplaced.append(fresh)
                    continue
                path.pop()
                low[rule] = min([depth, *(low[other] for other in self._needs[rule])])
                if low[rule] == depth:
                    group, unplaced = unplaced[depth:], unplaced[:depth]
                    low.update(dict.fromkeys(group, placed))
                    yield group
