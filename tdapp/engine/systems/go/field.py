"""The players of one round, as the arrays that weights, bans and colours are worked out from.

Functions here take positions in `Field.entrants`, as arrays that broadcast: a column and a row give the
whole table of pairs, and two equally long lists give just those pairs.
"""

from collections.abc import Collection, Iterable
from fractions import Fraction
from itertools import groupby

import numpy as np

from tdapp.engine.game.ranks import WEAKEST
from tdapp.engine.lots import lot
from tdapp.engine.pairing.arrays import Ints, Mask, ints
from tdapp.engine.stage.history import Status
from tdapp.engine.stage.snapshot import Entrant, Snapshot
from tdapp.engine.systems.go.scores import POINT, ScoreSheet, category
from tdapp.engine.systems.go.settings import Basis, ExtraKey, GoSettings
from tdapp.engine.words import fold


class Field:
    """Ordered by score group, the best first, and within a group by standing."""

    def __init__(self, snapshot: Snapshot[GoSettings], round_number: int, members: Collection[int]) -> None:
        self.snapshot = snapshot
        self.settings = settings = snapshot.settings
        self.round_number = round_number
        self.sheet = sheet = ScoreSheet(snapshot, round_number - 1)
        self.seeding, self._extra_key = settings.seeding(round_number)
        self.entrants = sorted((e for e in snapshot.entrants if e.id in members), key=self._standing)
        ids = [entrant.id for entrant in self.entrants]
        self.index = {entrant: index for index, entrant in enumerate(ids)}

        self.score = ints(sheet.totals(settings.main_score)[e] // POINT for e in ids)
        self.mms = ints(sheet.totals("MMS")[e] // POINT for e in ids)
        self.category = ints(category(entrant, settings) for entrant in self.entrants)
        self.categories = len(settings.categories) + 1
        sizes = [len(list(group)) for _, group in groupby(zip(self.category, self.score, strict=True))]
        self.group = ints(number for number, size in enumerate(sizes) for _ in range(size))
        self.position = ints(position for size in sizes for position in range(size))
        self.size = ints(size for size in sizes for _ in range(size))
        per_category = {
            "MMS": settings.top - settings.bottom + round_number + 3,
            "NBW": round_number,
            "HAHN": 2 * settings.hahn_maximum * settings.boards * (round_number - 1) + 1,
            "CPS": 2 ** (round_number - 1),
        }
        self.possible_groups = per_category[settings.main_score] * self.categories

        self.byes = ints(sum(turn.status is Status.BYE for turn in sheet.turns[e]) for e in ids)
        self.colours = [
            [turn.first for turn in sheet.turns[e] if turn.opponent is not None and not turn.handicap] for e in ids
        ]
        self.balance = ints(2 * sum(colours) - len(colours) for colours in self.colours)
        self.ups, self.downs = (ints(self._times_drawn(e, direction) for e in ids) for direction in (1, -1))
        self.contender = np.array([self._is_contender(entrant) for entrant in self.entrants], dtype=bool)
        by_rank = settings.handicap_basis is Basis.RANK
        levels = ints(entrant.rank for entrant in self.entrants) if by_rank else self.mms + WEAKEST
        self.level: Ints = np.minimum(levels, settings.handicap_threshold)

        self.met = np.zeros((len(ids), len(ids)), dtype=bool)
        for index, entrant in enumerate(ids):
            opponents = (turn.opponent for turn in sheet.turns[entrant] if turn.opponent is not None)
            self.met[index, [self.index[other] for other in opponents if other in self.index]] = True

        names = [_code_units(entrant.family_name + entrant.given_name) for entrant in self.entrants]
        alphabet = {name: place for place, name in enumerate(sorted(names))}
        self.alphabetical = ints(alphabet[name] for name in names)
        self._name_length = ints(map(len, names))
        self._name_sum = ints(map(sum, names))
        self._name_moment = ints(sum(unit * place for place, unit in enumerate(name, 1)) for name in names)
        self._tickets = ints(lot(settings.seed, round_number, e) for e in ids).astype(np.uint64)

    def at(self, entrants: Iterable[int]) -> Ints:
        return ints(self.index[entrant] for entrant in entrants)

    def handicap(self, a: Ints, b: Ints) -> Ints:
        gap = np.abs(self.level[a] - self.level[b])
        stones = np.clip(gap - self.settings.handicap_reduction, 0, self.settings.handicap_ceiling)
        # Teams meet even. Each board gets its own handicap.
        return np.where((gap == 0) | (self.settings.boards > 1), 0, stones)

    def same(self, a: Ints, b: Ints, affiliation: str, *, as_opengotha: bool = False) -> Mask:
        """Whether two players share a club, country, school or team."""
        # Four letters would make one country of the United Kingdom and the United States.
        cut = as_opengotha and affiliation != "country"
        names = [compared(getattr(entrant, affiliation), as_opengotha=cut) for entrant in self.entrants]
        numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
        keys = ints(numbers[name] if name or as_opengotha else -1 - index for index, name in enumerate(names))
        return np.equal(keys[a], keys[b])

    def together(self, a: Ints, b: Ints, groups: Iterable[Collection[int]]) -> Mask:
        """Whether two players are in one of these groups of entrants."""
        shared = np.zeros(np.broadcast_shapes(a.shape, b.shape), dtype=bool)
        for group in groups:
            inside = np.array([entrant.id in group for entrant in self.entrants], dtype=bool)
            shared |= inside[a] & inside[b]
        return shared

    def lots(self, a: Ints, b: Ints, highest: int) -> Ints:
        """A lot from 0 to ``highest`` for each pair, from the names or the seed as the director has set."""
        if not self.settings.lots_from_names:
            return self.seeded_lots(a, b, highest)
        in_order = self.alphabetical[a] <= self.alphabetical[b]
        shift = np.where(in_order, self._name_length[a] * self._name_sum[b], self._name_length[b] * self._name_sum[a])
        hashed: Ints = (self._name_moment[a] + self._name_moment[b] + shift) * 1234567 % (highest + 1)
        return hashed

    def seeded_lots(self, a: Ints, b: Ints, highest: int) -> Ints:
        # The sum of two tickets is the same either way round. Mixing it hides that it is a sum, since
        # sums would give every draw the same total.
        mixed = self._tickets[a] + self._tickets[b]
        for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(factor)
        return ((mixed >> np.uint64(11)) % np.uint64(highest + 1)).astype(np.int64)

    def _standing(self, entrant: Entrant) -> tuple[object, ...]:
        sheet = self.sheet
        extra: Fraction | int = 0
        if self._extra_key is not ExtraKey.NAME:
            extra = entrant.seeding_rating if self._extra_key is ExtraKey.RATING else entrant.rank
        return (
            category(entrant, self.settings),
            -(sheet.totals(self.settings.main_score)[entrant.id] // POINT),
            [-sheet.merit(code, entrant.id) for code in self.settings.placement],
            -extra,
            entrant.family_name,
            entrant.given_name,
        )

    def _times_drawn(self, entrant: int, direction: int) -> int:
        running = self.sheet.running(self.settings.main_score)
        return sum(
            (running[turn.opponent][before] // POINT - running[entrant][before] // POINT) * direction > 0
            for before, turn in enumerate(self.sheet.turns[entrant])
            if turn.opponent is not None
        )

    def _is_contender(self, entrant: Entrant) -> bool:
        settings = self.settings
        wins = self.sheet.totals("NBW")[entrant.id]
        return (
            wins * (2 if settings.exempt_wins else 1) >= POINT * settings.rounds
            or (settings.exempt_rank is not None and entrant.rank + wins // POINT >= settings.exempt_rank)
            or (settings.exempt_bar and self.sheet.start[entrant.id] >= POINT * (settings.top - WEAKEST))
        )


def _code_units(name: str) -> tuple[int, ...]:
    """The name as Java holds it, which is what OpenGotha's hash adds up."""
    return tuple(memoryview(name.encode("utf-16")).cast("H"))[1:]


def compared(affiliation: str, *, as_opengotha: bool) -> str:
    """What tells one club, country, school or team from another."""
    return affiliation.casefold()[:4] if as_opengotha else fold(affiliation)
