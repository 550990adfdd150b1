"""An EGF table does not name its system, so that is told from its scores."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.engine.game.ranks import STRONGEST, WEAKEST, pairing_rank, rank_name
from tdapp.exchange.base.records import PlayerRecord

POINTS = {"+": Fraction(1), "=": Fraction(1, 2), "-": Fraction(0), "?": Fraction(0)}
Signs = Sequence[tuple[int, str]]
"""A player's rounds: the opponent's row, or 0 for none, and the sign of the result."""
_LARGEST_CORRECTION = 10


@dataclass(frozen=True)
class Scoring:
    system: str
    settings: Mapping[str, str]
    players: tuple[PlayerRecord, ...]
    order: tuple[int, ...] = ()
    """The table's own, where no settings give it."""


def read_scoring(
    people: Sequence[PlayerRecord],
    rounds: Sequence[Signs],
    scores: Sequence[Sequence[Fraction | None]],
    notices: list[str],
) -> Scoring:
    # Where a missed round can be worth a half, one that is worth nothing cannot also be an absence.
    absent = "=" if any((0, "=") in own for own in rounds) else "-"
    worth = "0.5" if absent == "=" else "0"
    players = tuple(
        replace(player, skips=frozenset(n for n, cell in enumerate(own, 1) if cell in ((0, absent), (0, "?"))))
        for player, own in zip(people, rounds, strict=True)
    )
    columns = [column for column in zip(*scores, strict=False) if None not in column][:2]
    wins = [_points(own, Fraction(0), round_down=False) for own in rounds]
    with_halves = [_points(own, Fraction(1, 2), round_down=False) for own in rounds]
    # The main score is the first by which the rows are sorted.
    main = next((list(column) for column in columns if _descend(column)), list(columns[0]) if columns else None)
    if main is not None and main not in (wins, with_halves):
        for scoring, notice in _mcmahons(players, rounds, main, absent):
            notices.append(notice)
            return scoring
    counts_halves = main == with_halves or (main is None and (_descend(with_halves) or not _descend(wins)))
    swiss = Scoring("swiss", {"wins_absent": worth if counts_halves else "0", "round_down": "no"}, players)
    if main in (None, wins, with_halves):
        return swiss
    if _descend(wins) or not _descend(main or ()):
        notices.append("The standings go by wins, SOS and SOSOS. The table's own scores were counted another way.")
        return swiss
    notices.append(
        "The table's scores cannot be worked out from its games, so its order is kept as a play-off. "
        "Take that back to rank by wins."
    )
    return replace(swiss, order=tuple(range(len(players))))


def _mcmahons(
    players: Sequence[PlayerRecord], rounds: Sequence[Signs], scores: Sequence[Fraction], absent: str
) -> Iterator[tuple[Scoring, str]]:
    """Those that give these scores, each with a notice. One with a bar and a floor comes first."""
    ranks, readings = [pairing_rank(player.rank, None) for player in players], []
    for absence in ("0.5", "0") if absent == "=" else ("0", "0.5"):
        for round_down in (True, False):
            earned = (_points(own, Fraction(absence), round_down=round_down, missed=absent) for own in rounds)
            before = [score - points + WEAKEST for score, points in zip(scores, earned, strict=True)]
            if all(start.denominator == 1 for start in before):
                readings.append(({"mms_absent": absence, "round_down": str(round_down)}, list(map(int, before))))
    for settings, starts in readings:
        if (limits := _bar_and_floor(ranks, starts)) is None:
            continue
        corrections = [start - max(limits[1], min(limits[0], rank)) for start, rank in zip(starts, ranks, strict=True)]
        if max(map(abs, corrections)) <= _LARGEST_CORRECTION:
            bar, floor = map(rank_name, limits)
            corrected = tuple(replace(p, correction=c) for p, c in zip(players, corrections, strict=True))
            notice = f"The scores are those of a McMahon with the bar at {bar} and the floor at {floor}."
            yield Scoring("mcmahon", {**settings, "bar": bar, "floor": floor}, corrected), notice
    for settings, starts in readings:
        if _descend(scores) and min(starts) >= WEAKEST and max(starts) <= STRONGEST:
            placed = tuple(replace(p, start_rank=start) for p, start in zip(players, starts, strict=True))
            notice = "The scores are those of a McMahon whose start scores do not follow the ranks. They are kept."
            yield Scoring("mcmahon", {**settings, "bar": "none", "floor": "none"}, placed), notice


def _descend(scores: Sequence[Fraction]) -> bool:
    return list(scores) == sorted(scores, reverse=True)


def _points(rounds: Signs, absence: Fraction, *, round_down: bool, missed: str = "=") -> Fraction:
    """``absence`` is what a round earns that has no opponent and the sign ``missed``."""
    given = sum((absence if mark == missed else POINTS[mark] for other, mark in rounds if not other), Fraction(0))
    return sum(POINTS[mark] for other, mark in rounds if other) + (given - given % 1 if round_down else given)


def _bar_and_floor(ranks: Sequence[int], starts: Sequence[int]) -> tuple[int, int] | None:
    """Those that give most players the start score that they had. None if the scores are not McMahon's."""
    field = Counter(zip(ranks, starts, strict=True))

    def fitting(bar: int, floor: int) -> int:
        return sum(players for (rank, start), players in field.items() if max(floor, min(bar, rank)) == start)

    bar = max(range(WEAKEST, STRONGEST + 1), key=lambda bar: fitting(bar, WEAKEST))
    floor = max(range(WEAKEST, bar + 1), key=lambda floor: fitting(bar, floor))
    return (bar, floor) if bar > WEAKEST and 2 * fitting(bar, floor) > len(ranks) else None
