"""Direct confrontation: how the games among tied players order them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tdapp.engine.stage.history import Status, Turn

Beats = dict[int, set[int]]


def who_beats(tied: Sequence[int], turns: Mapping[int, Sequence[Turn]]) -> Beats:
    """Whom each player has beaten more often than lost to. Forfeits, jigo and double wins do not count."""
    members = set(tied)
    beats: Beats = {}
    for player in tied:
        lead: dict[int, int] = {}
        for index, turn in enumerate(turns[player]):
            if turn.opponent is not None and turn.opponent in members and turn.status is Status.PLAYED:
                other = turns[turn.opponent][index].score
                lead[turn.opponent] = lead.get(turn.opponent, 0) + (turn.score > other) - (turn.score < other)
        beats[player] = {opponent for opponent, margin in lead.items() if margin > 0}
    return beats


def simple_confrontation(beats: Beats) -> dict[int, int]:
    """SDC: how many of the others each player beats, if every pair has a winner."""
    complete = sum(map(len, beats.values())) == len(beats) * (len(beats) - 1) // 2
    return {player: len(beaten) if complete else 0 for player, beaten in beats.items()}


def confrontation(beats: Beats, later_merit: Callable[[int], Any]) -> dict[int, int]:
    """DC: levels from the bottom, so that nobody is below a player whom they beat, cycles aside."""
    reach = {player: _reachable(player, beats) for player in beats}
    # Players in a cycle reach each other. Dropping those links leaves each with the cycle's other wins.
    above = {player: {other for other in reach[player] if player not in reach[other]} for player in beats}
    merit = {player: later_merit(player) for player in beats}
    levels: dict[int, int] = {}
    level = 0
    while len(levels) < len(beats):
        lowest = [player for player in beats if player not in levels and above[player] <= levels.keys()]
        worst = min(merit[player] for player in lowest)
        levels.update({player: level for player in lowest if merit[player] == worst})
        level += 1
    return levels


def _reachable(start: int, beats: Beats) -> set[int]:
    seen, waiting = {start}, [start]
    while waiting:
        new = beats[waiting.pop()] - seen
        seen |= new
        waiting.extend(new)
    return seen
