"""Roles in rotation, for games of any number of roles. A match has a game for each role, and everyone plays each.

Roles are therefore even after every round, whoever joins or leaves, and whatever game each round has.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, product
from typing import ClassVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import PROGRAMS
from tdapp.engine.game.settings import Section
from tdapp.engine.lots import lot
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.goal_table import GoalTable
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import Bye, Compromise, DrawRequest, Flag, Pairing, Proposal
from tdapp.engine.stage.round_system import Review, RoundSystem
from tdapp.engine.stage.snapshot import Entrant, Snapshot
from tdapp.engine.stage.system import Advice, Outlook
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing

_MOST_PASSES = 8
_UNUSED = PlaySettings.keys_in(Section.HANDICAP, Section.HAHN)


@dataclass(frozen=True)
class RotationSettings(PlaySettings):
    hidden: ClassVar[frozenset[str]] = frozenset({*_UNUSED, "boards"})

    rounds: int = 3


Stage = Snapshot[RotationSettings]


class RoleRotation(RoundSystem[RotationSettings]):
    name = "role-rotation"
    label = "Roles in rotation"
    profile = PROGRAMS
    defaults = RotationSettings()
    any_sides = True
    actions = RoundSystem.actions - {Action.CHANGE_OPPONENTS} | {Action.KEEP_APART}

    def why_not(self, action: Action) -> str:
        if action is Action.CHANGE_OPPONENTS:
            return say("A program that does not answer has its moves made by lot. Pause it before the next draw.")
        return super().why_not(action)

    def to_pair(
        self, snapshot: Snapshot[RotationSettings], round_number: int, bye_holders: Sequence[int]
    ) -> tuple[int, ...]:
        return *bye_holders, *(entrant.id for entrant in self.waiting(snapshot, round_number))

    def usual_format(self, settings: RotationSettings) -> Format:
        return Format(every_role=True)

    def waiting(self, snapshot: Stage, round_number: int) -> list[Entrant]:
        return [replace(entrant, standby=False) for entrant in snapshot.free(round_number)]

    def outlook(self, snapshot: Stage) -> Outlook:
        rounds = map(snapshot.round, range(1, snapshot.settings.rounds + 1))
        sizes = [len(r.matches) or len(snapshot.free(r.number)) // (snapshot.roles(r.number) or 1) for r in rounds]
        return Outlook(len(sizes), sum(sizes), max(sizes))

    def advice(self, snapshot: Stage) -> Advice | None:
        programs, roles, rounds = len(snapshot.free(1)), snapshot.roles(1), snapshot.settings.rounds
        if snapshot.published or not 0 < roles < programs or len(set(snapshot.role_counts)) > 1:
            return None
        cycle = programs // math.gcd(programs, programs % roles)
        even = math.ceil(rounds / cycle) * cycle
        if even == rounds or even > 12:
            return None
        text = f"With {programs} programs and {roles} roles, {even} rounds give everyone as many matches."
        return Advice(text, f"Play {even} rounds", (("rounds", str(even)),))

    def draw(self, snapshot: Stage, request: DrawRequest) -> Proposal:
        number, roles = request.round_number, snapshot.roles(request.round_number)
        if not snapshot.profile.refereed:
            raise Refusal(
                say("{system} is for tournaments of programs. Choose another system for this stage.", system=self.label)
            )
        if not roles:
            raise Refusal(
                say("Choose the game of round {round} first. Its roles decide how many programs meet.", round=number)
            )
        if len(request.among) < roles:
            raise Refusal(
                say_n(
                    "A match of this game needs {n} program, and round {round} has {free} free. Add a program. "
                    'One with the address "random" is the built-in player.',
                    "A match of this game needs {n} programs, and round {round} has {free} free. Add a program. "
                    'One with the address "random" is the built-in player.',
                    roles,
                    round=number,
                    free=len(request.among),
                )
            )
        past, seed = _Past(snapshot, number), snapshot.settings.seed
        order = sorted(request.among, key=lambda entrant: (-past.byes[entrant], lot(seed, "rest", number, entrant)))
        playing = len(order) - len(order) % roles
        drawn = sorted(
            order[:playing], key=lambda entrant: lot(seed, "group", number, entrant) if roles > 1 else entrant
        )
        groups = past.mixed([drawn[start : start + roles] for start in range(0, playing, roles)])
        return Proposal(
            tuple(past.explain_match([(entrant,) for entrant in group], 0) for group in groups),
            resting=tuple(past.explain_bye(e) for e in order[playing:] if e not in snapshot.round(number).byes),
        )

    def review(self, snapshot: Stage, round_number: int, also: Collection[int] = ()) -> Review:
        return _Past(snapshot, round_number)

    def table_order(self, snapshot: Stage, round_number: int) -> Mapping[int, int]:
        return {entrant: match.id for match in snapshot.round(round_number).matches for entrant in match.entrants}

    def scores(self, snapshot: Stage, after_round: int) -> Mapping[int, Fraction]:
        table = self.ranking(snapshot, after_round)
        return {entrant.id: table.value("MEAN", entrant.id) for entrant in snapshot.entrants}

    def ranking(self, snapshot: Stage, after_round: int) -> GoalTable:
        return GoalTable(snapshot, after_round)


class _Past(Review):
    """Who has met whom, and who has rested, before a round."""

    def __init__(self, snapshot: Stage, number: int) -> None:
        self._snapshot, self._number, earlier = snapshot, number, snapshot.rounds[: number - 1]
        self.byes = Counter(entrant for round_ in earlier for entrant in round_.byes)
        groups = [match.entrants for round_ in earlier for match in round_.matches]
        self._met = Counter(frozenset(pair) for group in groups for pair in combinations(group, 2))
        self._apart = {
            frozenset(pair)
            for group in snapshot.apart
            if not group.rounds or number in group.rounds
            for pair in combinations(group.members, 2)
        }

    def mixed(self, groups: list[list[int]]) -> list[list[int]]:
        """Exchanges programs between groups for as long as that means fewer second meetings."""
        for _ in range(_MOST_PASSES):
            before = [group.copy() for group in groups]
            for one, other in combinations(groups, 2):
                for a, b in product(range(len(one)), repeat=2):
                    now = self._cost(one[a], one, a) + self._cost(other[b], other, b)
                    if now and self._cost(other[b], one, a) + self._cost(one[a], other, b) < now:
                        one[a], other[b] = other[b], one[a]
            if groups == before:
                break
        return groups

    def explain_match(self, sides: Sequence[Sequence[int]], handicap: int) -> Pairing:
        if len(sides) != (roles := self._snapshot.roles(self._number) or len(sides)):
            raise Refusal(
                say_n(
                    "A match of this round has {n} program. Draw it, and then swap programs.",
                    "A match of this round has {n} programs. Draw it, and then swap programs.",
                    roles,
                )
            )
        flags = []
        for pair in combinations([side[0] for side in sides], 2):
            both = listing(self._snapshot.by_id[entrant].label for entrant in pair)
            if frozenset(pair) in self._apart:
                flags.append(Flag(Compromise.KEEP_APART, say("{names} are to be kept apart.", names=both)))
            if self._met[frozenset(pair)]:
                flags.append(Flag(Compromise.SAME_OPPONENT, say("{names} have met before.", names=both)))
        reason = say_n(
            "They play {n} game, and each has every role once. The draw avoids second meetings.",
            "They play {n} games, and each has every role once. The draw avoids second meetings.",
            roles,
        )
        return Pairing.of(
            sides, [reason if roles > 1 else say("The game has one role, so everyone plays alone.")], flags
        )

    def explain(self, first: int, second: int, handicap: int) -> Pairing:
        return self.explain_match(((first,), (second,)), handicap)

    def arrange(self, one: int, other: int) -> Pairing:
        return self.explain(one, other, 0)

    def explain_bye(self, entrant: int) -> Bye:
        return Bye(entrant, (say("Those who are left over rest in turn. A bye does not count towards the mean."),))

    def _cost(self, entrant: int, group: Sequence[int], in_place_of: int) -> int:
        pairs = (frozenset((entrant, other)) for n, other in enumerate(group) if n != in_place_of)
        return sum(self._met[pair] ** 2 + 10**6 * (pair in self._apart) for pair in pairs)
