"""A bracket's shape, and who stands where in it. Progress is worked out from the seeds and the results."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from tdapp.engine.stage.charts import EMPTY, Feed, Part, Slot, Tie
from tdapp.engine.stage.snapshot import Match
from tdapp.engine.text import say

RESET = "F2.1"
_NAMES = {2: say("Final"), 4: say("Semi-final"), 8: say("Quarter-final")}
_WINNERS_NAMES = {2: say("Winners' final"), 4: say("Winners' semi-final"), 8: say("Winners' quarter-final")}
# How the losers of each winners' round, from the second on, drop. These orders put rematches off the longest.
_DROPS = {8: "r", 16: "rs", 32: "rhs"}
_LARGER_DROPS = "rhrs"


def bracket_size(highest_seed: int) -> int:
    return max(2, 1 << (highest_seed - 1).bit_length())


def seed_order(size: int) -> list[int]:
    """Neighbours meet in round 1: 1-8, 4-5, 2-7, 3-6."""
    return [1] if size == 1 else [each for seed in seed_order(size // 2) for each in (seed, size + 1 - seed)]


@cache
def shape(size: int, *, double: bool, third_place: bool, reset: bool) -> tuple[Slot, ...]:
    """Every slot comes after those that feed it."""
    slots: dict[str, Slot] = {}

    def add(part: Part, number: int, title: str, feeds: Sequence[Feed], short: str = "") -> list[str]:
        names = []
        for index, pair in enumerate(zip(feeds[::2], feeds[1::2], strict=True), 1):
            wave = 1 + max(slots[feed.slot].wave if feed.slot else 0 for feed in pair)
            names.append(f"{part.value}{number}.{index}")
            slots[names[-1]] = Slot(names[-1], part, number, title, short or title, pair, wave)
        return names

    def winners(names: Sequence[str]) -> list[Feed]:
        return [Feed(slot=name) for name in names]

    def losers(names: Sequence[str]) -> list[Feed]:
        return [Feed(slot=name, loser=True) for name in names]

    main: list[list[str]] = []
    feeds = [Feed(seed=seed) for seed in seed_order(size)]
    while len(feeds) > 1:
        title = _NAMES.get(len(feeds), say("Round of {n}", n=len(feeds)))
        of_winners = _WINNERS_NAMES.get(len(feeds), say("Winners' round of {n}", n=len(feeds)))
        main.append(add(Part.MAIN, len(main) + 1, of_winners if double else title, feeds, title))
        feeds = winners(main[-1])
    if not double:
        if third_place and len(main) > 1:
            add(Part.THIRD_PLACE, 1, say("Third place"), losers(main[-2]))
        return tuple(slots.values())

    def losers_round(number: int, feeds: Sequence[Feed]) -> list[Feed]:
        title, short = say("Losers' round {n}", n=number), say("Round {n}", n=number)
        if number == 2 * len(main) - 2:
            title, short = say("Losers' final"), say("Final")
        return winners(add(Part.LOSERS, number, title, feeds, short))

    survivors = losers(main[0])
    for index, names in enumerate(main[1:]):
        survivors = losers_round(2 * index + 1, survivors)
        order, half = _DROPS.get(size, _LARGER_DROPS)[index : index + 1], len(names) // 2
        dropping = losers({"r": names[::-1], "h": names[half:] + names[:half]}.get(order, names))
        survivors = losers_round(
            2 * index + 2, [feed for pair in zip(survivors, dropping, strict=True) for feed in pair]
        )
    final = add(Part.FINAL, 1, say("Grand final"), [*feeds, *survivors])
    if reset:
        add(Part.FINAL, 2, say("Grand final, second match"), [*losers(final), *winners(final)])
    return tuple(slots.values())


def resolve(
    slots: Sequence[Slot],
    seeds: Mapping[int, int],
    decided: Mapping[str, tuple[Match, int | None]],
    withdrawn: Collection[int],
) -> dict[str, Tie]:
    """``seeds`` gives the entrant of each seed. ``decided`` gives each drawn slot's match and its winner so far.

    A match counts only while its entrants are those that the bracket brings to its slot.
    """
    ties: dict[str, Tie] = {}
    drawn = sorted((slot.wave, slot.name) for slot in slots if slot.name in decided)
    latest = {entrant: wave for wave, name in drawn for entrant in decided[name][0].entrants}

    def arriving(feed: Feed) -> int | None:
        if not feed.slot:
            return seeds.get(feed.seed, EMPTY)
        return ties[feed.slot].loser if feed.loser else ties[feed.slot].winner

    for slot in slots:
        sides = first, second = arriving(slot.feeds[0]), arriving(slot.feeds[1])
        # The unbeaten finalist has a spare life, which is needed only if they lose.
        final = ties[slot.feeds[0].slot] if slot.name == RESET else None
        if final and final.winner is not None and (final.winner != final.sides[1] or not all(final.sides)):
            sides = first, second = EMPTY, EMPTY
        match, winner = decided.get(slot.name, (None, None))
        if match is None or set(match.entrants) != set(sides):
            match, winner = None, None
        if first is None or second is None:
            # Against an empty side there will be no loser, whoever comes.
            ties[slot.name] = Tie(slot, sides, loser=EMPTY if EMPTY in sides else None)
            continue
        # Someone who withdrew only after a later match was still in at this point.
        staying = [
            side for side in (first, second) if side and (side not in withdrawn or latest.get(side, 0) > slot.wave)
        ]
        staying = [side for side in staying if side not in withdrawn] or staying
        if match is None and len(staying) < 2:
            winner = staying[0] if staying else first or second if EMPTY in sides else EMPTY
        loser = None if winner is None else EMPTY if not winner else second if winner == first else first
        ties[slot.name] = Tie(slot, sides, match, winner, loser)
    return ties


def rounds_until_they_meet(position: int, other: int) -> int:
    """For two lines of the first round, counted from 0."""
    return (position ^ other).bit_length()
