"""Draw a round of the Dutch system: FIDE's engine makes the pairs, and tdapp orders and explains them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from tdapp.engine.stage.proposal import DrawRequest, Proposal
from tdapp.engine.systems.chess import trf
from tdapp.engine.systems.chess.blocked import BYE, Pair, fewest_breaches, no_draw
from tdapp.engine.systems.chess.colours import Strength
from tdapp.engine.systems.chess.field import DOWN, UP, Field
from tdapp.engine.systems.chess.numbers import Stage
from tdapp.engine.systems.chess.reasons import Reviewer
from tdapp.engine.text import say
from tdapp.engine.words import listing

_AFFILIATIONS = {"team": say("team"), "school": say("school"), "club": say("club"), "country": say("country")}
_AIMS: tuple[str, ...] = (
    say("keeping players in their score group (C6 and C7)"),
    say("granting colour preferences (C12)"),
    say("granting strong colour preferences (C13)"),
    say("not repeating last round's floats (C14 and C15)"),
    say("not repeating the floats of the round before (C16 and C17)"),
)


def draw(snapshot: Stage, request: DrawRequest) -> Proposal:
    """Raises `NoDraw` if the round has no legal pairing."""
    field, players, pairs = _with_standby_if_needed(snapshot, request)
    if pairs is None and (freed := fewest_breaches(field, players, request.waived)):
        pairs = _ask_engine(field, players, freed)
    if pairs is None:
        raise no_draw(field, players, request.waived)
    reviewer = Reviewer(field)
    games = sorted((pair for pair in pairs if pair[1] != BYE), key=lambda pair: field.board_key(*pair))
    if field.taking_part != set(players):
        # The engine took those who already have a game for absent, which can shift the colours of newcomers.
        games = [field.seated(*game)[:2] for game in games]
    bye = next((reviewer.explain_bye(player) for player, other in pairs if other == BYE), None)
    notes = []
    if banned := listing(_AFFILIATIONS[each] for each in field.banned_affiliations):
        notes.append(say("The ban on games within a {affiliations} departs from FIDE's pairing.", affiliations=banned))
    round_ = snapshot.round(request.round_number)
    # A game that is only supposed, to answer "why not?", has no id.
    if not round_.published and any(match.id for match in round_.matches):
        notes.append(
            say(
                "Some games were fixed before the rest was drawn, so this round may depart from FIDE's pairing. "
                "Discard the draft to draw it as a whole."
            )
        )
    return Proposal(tuple(reviewer.explain(white, black, 0) for white, black in games), bye, tuple(notes))


def engine_lines(field: Field, players: Collection[int], freed: Collection[Pair] = ()) -> tuple[list[str], list[int]]:
    """The tournament as the engine reads it, and whom its numbers stand for. It needs them without gaps."""
    settings, number = field.settings, field.round_number
    order = sorted({*field.numbers, *players}, key=field.number)
    numbers, present = {player: n for n, player in enumerate(order, 1)}, set(players)
    lines = [
        f"142 {max(settings.rounds, number)}",
        f"152 {'W' if settings.white_first else 'B'}",
        trf.scale_line(field.scale),
        "192 FIDE_DUTCH",
        *trf.bonus_lines(settings.bonuses, len(field.accelerated)),
    ]
    for group in field.apart:
        members = sorted(group.members & present)
        parts: list[Sequence[int]] = [members] if len(members) > 1 else []
        if allowed := [set(pair) for pair in freed if group.members.issuperset(pair)]:
            parts = [pair for pair in combinations(members, 2) if set(pair) not in allowed]
        lines += (trf.apart_line(number, number, map(numbers.__getitem__, part)) for part in parts)
    for player in order:
        cells = [trf.Cell.of(outing, numbers) for outing in field.cards[player]]
        # The engine adds the results up itself, and checks only a total that is not 0.
        lines.append(
            trf.player_line(
                cells + ([trf.Cell()] if player not in present else []), number=numbers[player], points="0.0"
            )
        )
    return lines, [BYE, *order]


def compare(field: Field, drawn: Sequence[Pair], instead: Sequence[Pair]) -> tuple[list[str], list[str]]:
    """The aims for which another draw is worse, and those for which it is better, the weightiest first."""
    before, after = (Counter(aim for game in games for aim in _missed(field, *game)) for games in (drawn, instead))
    worse = [aim for aim in _AIMS if after[aim] > before[aim]]
    better = [aim for aim in _AIMS if after[aim] < before[aim]]
    if not worse and set(map(frozenset, drawn)) != set(map(frozenset, instead)):
        worse = [say("FIDE's fixed order, which settles the bye and then each score group from the top")]
    return worse, better


def _missed(field: Field, white: int, black: int) -> Iterator[str]:
    higher, lower = field.ranked(white, black)
    if gap := field.score(higher) - field.score(lower):
        yield from [_AIMS[0]] * int(10 * gap)
        for back in (1, 2):
            for player, way in ((higher, DOWN), (lower, UP)):
                yield from [_AIMS[2 + back]] if field.floated(player, field.round_number - back) == way else []
    for player, has_white in ((white, True), (black, False)):
        if field.colours[player].wants_white not in (None, has_white):
            yield from _AIMS[1 : 2 + (field.colours[player].strength >= Strength.STRONG)]


def _with_standby_if_needed(snapshot: Stage, request: DrawRequest) -> tuple[Field, list[int], list[Pair] | None]:
    """A standby player joins an odd field, unless the round then has no legal pairing."""
    regulars = [player for player in request.among if not snapshot.by_id[player].standby]
    standbys = [player for player in request.among if snapshot.by_id[player].standby]
    for players in [*([*regulars, standby] for standby in standbys if len(regulars) % 2), regulars]:
        field = Field(snapshot, request.round_number, players)
        if (pairs := _ask_engine(field, players)) is not None:
            break
    return field, players, pairs


def _ask_engine(field: Field, players: Sequence[int], freed: Collection[Pair] = ()) -> list[Pair] | None:
    if len(players) < 2:
        return None if any(map(field.free_points, players)) else [(player, BYE) for player in players]
    if len(players) == 2:
        # The usual repair after no-shows, which need not wait for the engine to load.
        barred = field.met(*players) or field.colours_clash(*players) or (field.kept_apart(*players) and not freed)
        return None if barred else [field.seated(*players)[:2]]
    from tdapp.engine.systems.chess import fide_engine

    lines, ids = engine_lines(field, players, freed)
    answer = fide_engine.pair(lines, field.round_number)
    if answer is None:
        return None
    pairs = [(ids[white], ids[black]) for white, black in answer]
    if sorted(player for pair in pairs for player in pair if player != BYE) != sorted(players):
        raise RuntimeError(f"The pairing engine did not pair each player once in round {field.round_number}.")
    return pairs
