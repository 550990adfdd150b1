"""When a round has no legal pairing: the fewest breaches that give one, and what the director can do."""

from collections.abc import Collection, Sequence
from itertools import combinations

from tdapp.engine.stage.proposal import Ban, NoDraw, WayOut
from tdapp.engine.systems.chess.field import Field
from tdapp.engine.systems.chess.reasons import Reviewer
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import against, listing

BYE = 0
"""The opponent of whoever has the pairing bye."""
Pair = tuple[int, int]
# What each shortcoming costs. Any number of one kind weighs less than one of the next.
_RECENT, _WISH, _BAN, _COLOUR, _SECOND_BYE, _REMATCH = 10**10, 10**16, 10**20, 10**24, 10**28, 10**32


class Unpairable(NoDraw):
    """No waiver helps, so the arbiter decides (C.04.3, 1.9.3)."""

    round_number = 0
    suggestion: tuple[Pair, ...] = ()
    """The games, or the bye, that break the fewest rules and let the rest be drawn."""


def fewest_breaches(
    field: Field, players: Sequence[int], waived: Collection[Ban], *, absolute_too: bool = False
) -> list[Pair] | None:
    """The games that break a rule, in a pairing with as few of them as can be. None if the waivers do not suffice."""
    import rustworkx

    def cost(one: int, other: int) -> int | None:
        if other == BYE:
            absolute, apart = _SECOND_BYE * bool(field.free_points(one)), []
        else:
            absolute = _REMATCH * bool(field.met(one, other)) + _COLOUR * field.colours_clash(one, other)
            apart = field.kept_apart(one, other)
        if (absolute and not absolute_too) or any(group.ban and group.ban not in waived for group in apart):
            return None
        # Of two rematches, that of the older game is the lesser.
        recent = _RECENT * max(field.met(one, other), default=0)
        return absolute + recent + sum(_BAN if group.ban else _WISH for group in apart)

    nodes = [*players, *[BYE] * (len(players) % 2)]
    tenths = {BYE: 0} | {player: int(10 * field.score(player)) for player in players}
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    for (a, one), (b, other) in combinations(enumerate(nodes), 2):
        if (price := cost(one, other)) is not None:
            graph.add_edge(a, b, 2 * _REMATCH - price - (tenths[one] - tenths[other]) ** 2)
    matching = sorted(map(sorted, rustworkx.max_weight_matching(graph, True, weight_fn=int)))
    if 2 * len(matching) < len(nodes):
        return None
    return [(nodes[a], nodes[b]) for a, b in matching if cost(nodes[a], nodes[b])]


def no_draw(field: Field, players: Sequence[int], waived: frozenset[Ban]) -> NoDraw:
    bans = [ban for ban in Ban if ban not in waived and any(group.ban is ban for group in field.apart)]
    number, ways = field.round_number, []
    for size in range(1, len(bans) + 1):
        for chosen in combinations(bans, size):
            games = fewest_breaches(field, players, {*waived, *chosen}) or []
            if games := [game for game in games if any(group.ban in chosen for group in field.kept_apart(*game))]:
                rules, example = listing(ban.rule for ban in chosen), against(map(field.name, games[0]))
                text = say_n(
                    "Waive {rules} for {n} game, such as {example}.",
                    "Waive {rules} for {n} games, such as {example}.",
                    len(games),
                    rules=rules,
                    example=example,
                )
                ways.append(WayOut(waived.union(chosen), text))
        if ways:
            blocking = listing(ban.rule for ban in bans if any(ban in way.waived for way in ways))
            opening = say("Round {round} cannot be paired under {rules}.", round=number, rules=blocking)
            return NoDraw(joined([opening, _alone(field, players)]), ways)
    reviewer = Reviewer(field)
    opening = say("Round {round} has no pairing that keeps FIDE's absolute criteria.", round=number)
    lines = [joined([opening, _alone(field, players)])]
    if breaches := fewest_breaches(field, players, set(Ban), absolute_too=True):
        lines.append(say("The arbiter decides. This breaks the fewest rules, and the rest can then be drawn:"))
    for one, other in breaches or ():
        flags = reviewer.explain_bye(one).flags if other == BYE else reviewer.breaches(one, other)
        if other == BYE:
            step = say("Give {name} the bye.", name=field.name(one))
        else:
            step = say("Pair {one} with {other}.", one=field.name(one), other=field.name(other))
        lines.append(joined(["•", step, *(flag.text for flag in flags)]))
    blocked = Unpairable(joined(lines, "\n"), ())
    blocked.round_number, blocked.suggestion = number, tuple(breaches or ())
    return blocked


def _alone(field: Field, players: Sequence[int]) -> str:
    def may_meet(one: int, other: int) -> bool:
        is_banned = any(group.ban for group in field.kept_apart(one, other))
        return one != other and not (field.met(one, other) or field.colours_clash(one, other) or is_banned)

    alone = [field.name(one) for one in players if not any(may_meet(one, other) for other in players)]
    if len(players) % 2 and all(map(field.free_points, players)):
        return say("The field is odd, and everyone has had a bye or an unplayed win.")
    return say("Nobody is left whom {names} may play.", names=listing(alone)) if alone else ""
