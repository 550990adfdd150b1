"""What a crosstable shows for one entrant in one round."""

from collections.abc import Mapping

from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.history import Status, Turn
from tdapp.engine.stage.matchplay import shown
from tdapp.engine.text import say

_NO_GAME = {Status.BYE: "bye", Status.ABSENT: "–", Status.UNASSIGNED: "·"}
SCORES_LEGEND = say(
    "Each round shows the score, the player's own side first, or ? while the match is on. A dash is an "
    "absence. A star marks an average that is corrected for missing matches."
)


def score_cell(turn: Turn, profile: Profile) -> str:
    """With rotating partners there is no one opponent to name."""
    if turn.opponent is None:
        return _NO_GAME[turn.status]
    return ", ".join(shown(each.results, profile).replace(" – ", "–") or "?" for each in (turn, *turn.also))


def opponent_cell(turn: Turn, numbers: Mapping[int, int], colours: bool) -> str:
    if turn.opponent is None:
        return _NO_GAME[turn.status]
    outcome = "?" if turn.status is Status.PENDING else "+" if turn.score == 1 else "=" if turn.score else "−"
    colour = f"{'w' if turn.first else 'b'}{turn.handicap or ''}" if colours else ""
    return f"{numbers[turn.opponent]}{outcome}{'F' if turn.status is Status.FORFEIT else colour}"


def opponents_legend(colours: bool) -> str:
    if colours:
        return say(
            "Each round shows the opponent's number, then + won, − lost, = drawn or ? not yet known, then w or b for "
            "the colour and any handicap, and F for a forfeit. A dash is an absence, and a dot a round present with "
            "no game."
        )
    return say(
        "Each round shows the opponent's number, then + won, − lost, = drawn or ? not yet known, and F for a forfeit. "
        "A dash is an absence, and a dot a round present with no game."
    )
