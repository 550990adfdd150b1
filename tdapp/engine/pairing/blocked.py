"""When the bans allow no draw: who is stuck, by which rules, and the mildest ways out."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import rustworkx

from tdapp.engine.pairing.optimum import least_harm
from tdapp.engine.pairing.problem import Draw, Problem
from tdapp.engine.stage.proposal import Ban, NoDraw, WayOut
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import against, listing

_MOST_WAYS = 3
# Finding who is stuck takes one matching a player.
_SMALL_FIELD = 120


def no_draw(problem: Problem, round_number: int) -> NoDraw:
    rules = [ban for ban in Ban if ban in problem.bans or (ban is Ban.SECOND_BYE and problem.second_bye_banned)]
    rules = [ban for ban in rules if ban not in problem.waived]
    ways: list[tuple[frozenset[Ban], Draw]] = []
    for size in range(1, len(rules) + 1):
        for chosen in map(frozenset, combinations(rules, size)):
            if len(ways) < _MOST_WAYS and (draw := least_harm(replace(problem, waived=problem.waived | chosen))):
                ways.append((chosen, draw))
        if ways:
            break
    blocking = [ban.rule for ban in rules if any(ban in chosen for chosen, _ in ways)]
    opening = say("Round {round} cannot be drawn under {rules}.", round=round_number, rules=listing(blocking))
    cause = joined([opening, _who_is_stuck(problem, ways[0][1])])
    return NoDraw(cause, (WayOut(problem.waived | chosen, _offer(problem, chosen, draw)) for chosen, draw in ways))


def _offer(problem: Problem, waived: frozenset[Ban], draw: Draw) -> str:
    names = problem.names
    games = [(a, b) for a, b in draw.pairs if any(problem.bans[ban][a, b] for ban in waived & problem.bans.keys())]
    effects = []
    if games:
        example = against(names[player] for player in games[0])
        effects.append(
            say_n("{n} game, such as {example}", "{n} games, such as {example}", len(games), example=example)
        )
    if Ban.SECOND_BYE in waived and draw.bye is not None:
        effects.append(say("a bye for {name}", name=names[draw.bye]))
    return say(
        "Waive {rules} for {games}.", rules=listing(ban.rule for ban in Ban if ban in waived), games=listing(effects)
    )


def _who_is_stuck(problem: Problem, way_out: Draw) -> str:
    players = list(problem.players)
    names = problem.names
    if len(players) % 2 and not problem.bye_candidates:
        return say("All of {names} have had a bye.", names=listing(names[player] for player in players))
    if alone := [player for player in players if not problem.allowed[player, players].any()]:
        return say("Nobody is left whom {names} may play.", names=listing(names[player] for player in alone))
    if len(players) > _SMALL_FIELD:
        stuck = [player for pair in way_out.pairs if not problem.allowed[pair] for player in pair] or players
        return say("There are too few allowed opponents for {names}.", names=listing(names[player] for player in stuck))
    # Gallai and Edmonds: those whom some largest matching leaves out compete for too few opponents.
    most = _largest_matching(problem, players)
    stuck = [p for p in players if _largest_matching(problem, [other for other in players if other != p]) == most]
    others = [p for p in players if p not in stuck and problem.allowed[p, stuck].any()]
    who = listing(names[player] for player in stuck)
    if others:
        opponents = listing(names[player] for player in others)
        return say(
            "{names} cannot all get a game: outside their own number they may play only {opponents}.",
            names=who,
            opponents=opponents,
        )
    return say(
        "{names} cannot all get a game: they fall into groups of odd size that may not play each other.", names=who
    )


def _largest_matching(problem: Problem, players: list[int]) -> int:
    graph = rustworkx.PyGraph.from_adjacency_matrix(problem.allowed[np.ix_(players, players)].astype(np.float64))
    return len(rustworkx.max_weight_matching(graph, max_cardinality=True))
