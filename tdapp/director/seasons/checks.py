"""What must always hold in a ladder or a league."""

from collections import Counter
from collections.abc import Iterator

from tdapp.director.stage import StageData
from tdapp.engine.ladder.replay import Replay
from tdapp.engine.league.season import Season
from tdapp.engine.season.games import is_open
from tdapp.engine.systems.base import View
from tdapp.engine.words import count


def problems(data: StageData) -> Iterator[str]:
    if broken := [game.match.id for game in data.snapshot.dated if [len(s) for s in game.match.sides] != [1, 1]]:
        yield from (f"match {match} is not between two entries." for match in broken)
    elif data.system.view is View.LADDER:
        yield from _of_ladder(data, Replay(data.snapshot))
    elif data.system.view is View.LEAGUE:
        yield from _of_league(data, Season(data.snapshot))


def _of_ladder(data: StageData, ladder: Replay) -> Iterator[str]:
    if sorted(ladder.order) != sorted(ladder.members):
        yield "the order has a gap, or holds someone twice."
    for action in ladder.pending if ladder.has_started else ():
        yield f"the ladder and the registration disagree about {data.name(action.entrants[0])}."
    applied = Counter(ladder.applied)
    for game in data.snapshot.dated:
        made = ladder.challenges.get(game.match.id)
        if made is None or made.pair != set(game.match.entrants):
            yield f"the game of {data.versus(game.match.sides)} has no challenge."
        elif not is_open(game) and applied[game.match.id] != 1:
            yield f"the result of {data.versus(game.match.sides)} is applied {count(applied[game.match.id], 'time')}."


def _of_league(data: StageData, season: Season) -> Iterator[str]:
    if len(set(season.spots.values())) < len(season.spots):
        yield "two players have the same spot in a pool."
    if season.start is not None and not season.is_closed:
        yield from (f"the game of {data.versus(pairing.sides)} is missing." for pairing in season.lacking())
        if season.needless:
            yield f"no pool calls for {count(len(season.needless), 'unplayed game')}."
