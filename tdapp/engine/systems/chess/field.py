"""The players as the Dutch rules see them before one round."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from tdapp.engine.stage.proposal import AFFILIATIONS, Ban
from tdapp.engine.systems.chess.cards import LOSS, Kind, cards
from tdapp.engine.systems.chess.colours import Colours, Why, allot
from tdapp.engine.systems.chess.numbers import Stage, accelerated, in_order
from tdapp.engine.words import fold

DOWN, UP = 1, -1


@dataclass(frozen=True)
class Apart:
    """Players whom the director keeps apart in this round."""

    ban: Ban | None
    """None where they only should not meet."""
    name: str
    members: frozenset[int]


class Field:
    def __init__(self, snapshot: Stage, round_number: int, also: Collection[int] = ()) -> None:
        self.snapshot, self.settings, self.round_number = snapshot, snapshot.settings, round_number
        self.taking_part = snapshot.taking_part(round_number).union(also)
        self.scale = self.settings.scale
        self.cards = cards(snapshot, self.scale, round_number - 1, open_as_draw=True)
        self.numbers = {entrant.id: entrant.spot.number for entrant in in_order(snapshot) if entrant.spot}
        self.accelerated = frozenset(accelerated(snapshot))
        self.colours = {
            player: Colours("".join("W" if outing.white else "B" for outing in card if outing.is_game))
            for player, card in self.cards.items()
        }
        self._running = {p: list(accumulate((o.points for o in card), initial=LOSS)) for p, card in self.cards.items()}

    def name(self, player: int) -> str:
        return self.snapshot.by_id[player].label

    def bonus(self, player: int, round_number: int = 0) -> Fraction:
        bonuses = self.settings.bonuses if player in self.accelerated else ()
        index = (round_number or self.round_number) - 1
        return bonuses[index] if index < len(bonuses) else LOSS

    def score(self, player: int, round_number: int = 0) -> Fraction:
        """What the player is paired on in a round, by default this one. It includes virtual points."""
        real = self._running[player][(round_number or self.round_number) - 1]
        return real + self.bonus(player, round_number) if player in self.accelerated else real

    @cached_property
    def groups(self) -> dict[Fraction, list[int]]:
        """The score groups from the top, each by pairing number."""
        groups = defaultdict(list)
        for player in sorted(self.taking_part, key=self.number):
            groups[self.score(player)].append(player)
        return dict(sorted(groups.items(), reverse=True))

    @cached_property
    def rank(self) -> dict[int, int]:
        """Lower for the higher-ranked."""
        return {player: n for n, player in enumerate(player for group in self.groups.values() for player in group)}

    def number(self, player: int) -> int:
        return self.numbers.get(player, len(self.numbers) + player)

    def ranked(self, one: int, other: int) -> tuple[int, int]:
        return (one, other) if self.rank[one] < self.rank[other] else (other, one)

    def board_key(self, one: int, other: int) -> tuple[Fraction, Fraction, int]:
        """C.04.2: the higher player's score, then the sum of the two, then the higher player's number."""
        higher, lower = self.ranked(one, other)
        return -self.score(higher), -self.score(lower), self.number(higher)

    def is_topscorer(self, player: int) -> bool:
        is_last = self.round_number >= self.settings.rounds
        return is_last and 2 * self.score(player) > self.scale.win * (self.round_number - 1)

    def met(self, one: int, other: int) -> list[int]:
        """The earlier rounds in which they played each other. A forfeit is no game."""
        return [n for n, outing in enumerate(self.cards[one], 1) if outing.opponent == other and outing.is_game]

    def colours_clash(self, one: int, other: int) -> bool:
        return self.colours[one].clashes_with(self.colours[other]) and not any(map(self.is_topscorer, (one, other)))

    def free_points(self, player: int) -> list[int]:
        """The rounds that bar a pairing bye: an earlier one, or a win's points without a game."""
        card = enumerate(self.cards[player], 1)
        return [n for n, o in card if o.kind is Kind.PAIRING_BYE or (not o.is_game and o.share == 1)]

    def floated(self, player: int, round_number: int) -> int:
        """`DOWN`, `UP` or 0, in an earlier round."""
        if round_number < 1:
            return 0
        outing = self.cards[player][round_number - 1]
        if outing.opponent is None or not outing.is_game:
            return DOWN * (outing.kind is Kind.PAIRING_BYE or outing.points > self.scale.loss)
        own, other = self.score(player, round_number), self.score(outing.opponent, round_number)
        return 0 if own == other else DOWN if own > other else UP

    def seated(self, one: int, other: int) -> tuple[int, int, Why]:
        """White, Black, and the rule that decides it."""
        higher, lower = self.ranked(one, other)
        starts_white = self._is_odd[higher] == self.settings.white_first
        is_white, why = allot(self.colours[higher], self.colours[lower], starts_white=starts_white)
        return (higher, lower, why) if is_white else (lower, higher, why)

    @cached_property
    def apart(self) -> list[Apart]:
        groups = [
            Apart(Ban.APART if group.never else None, group.name, group.members)
            for group in self.snapshot.apart
            if not group.rounds or self.round_number in group.rounds
        ]
        for affiliation in self.banned_affiliations:
            members, names = defaultdict(set), {}
            for entrant in self.snapshot.entrants:
                if name := getattr(entrant, affiliation):
                    members[fold(name)].add(entrant.id)
                    names[fold(name)] = name
            groups += (Apart(AFFILIATIONS[affiliation], names[key], frozenset(ids)) for key, ids in members.items())
        return groups

    @property
    def banned_affiliations(self) -> list[str]:
        holds = not self.settings.ban_rounds or self.round_number in self.settings.ban_rounds
        return [each for each in AFFILIATIONS if holds and getattr(self.settings, f"same_{each}")]

    def kept_apart(self, one: int, other: int) -> list[Apart]:
        return [group for group in self._apart_of.get(one, ()) if other in group.members]

    @cached_property
    def _apart_of(self) -> dict[int, list[Apart]]:
        groups = defaultdict(list)
        for group in self.apart:
            for member in group.members:
                groups[member].append(group)
        return groups

    @cached_property
    def _is_odd(self) -> dict[int, bool]:
        """5.2.5 counts only those who have been in a pairing, this one included."""
        begun = {p for p, card in self.cards.items() if any(o.opponent or o.kind is Kind.PAIRING_BYE for o in card)}
        return {player: n % 2 == 1 for n, player in enumerate(sorted(begun | self.taking_part, key=self.number), 1)}
