"""A system whose games are played on any night, so that it has no round to draw or review."""

from dataclasses import replace
from typing import TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import Partners
from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.game.ranks import MOST_STONES
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.round_system import RoundSystem
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.system import System
from tdapp.engine.systems.scheduled.settings import ScheduledSettings
from tdapp.engine.text import say

S = TypeVar("S", bound=ScheduledSettings)


class SeasonSystem(System[S]):
    profile = GENERAL
    actions = frozenset({Action.JOIN_DURING_PLAY, Action.EXPORT_DAYS, Action.DRAW_PARTNERS})

    def usual_format(self, settings: S) -> Format:
        return settings.match

    def makes_its_next(self, snapshot: Snapshot[S]) -> bool:
        return True

    def why_not(self, action: Action) -> str:
        name = self.label.lower()
        reasons = {
            Action.DRAW: say("A {system} has no rounds to draw. Use Pair tonight.", system=name),
            Action.SKIP_ROUND: say(
                "A {system} has no rounds to skip. Check the player out, or pause them.", system=name
            ),
            Action.LOOK_BACK: say("The standings of a {system} are always the latest.", system=name),
            Action.START_AGAIN: say(
                "A {system} has no rounds to take back. Use Undo, or start a new tournament.", system=name
            ),
            Action.CHAIN_STAGES: say(
                "A ladder or a league is a tournament of its own, with no other stage. Add a section beside it."
            ),
        }
        if action in RoundSystem.actions and action not in reasons:
            return say("A {system} has no rounds. Its games are played on any night.", system=name)
        return reasons.get(action) or super().why_not(action)


def with_handicap(snapshot: Snapshot[ScheduledSettings], pairing: Pairing, handicap: int | None = None) -> Pairing:
    """By rank, unless one is given. In a handicap game the stronger player has White."""
    first, second = snapshot.by_id[pairing.first], snapshot.by_id[pairing.second]
    if handicap is None:
        handicap = snapshot.settings.stones(first.rank, second.rank) if snapshot.profile.has_handicap else 0
    elif handicap and not snapshot.profile.has_handicap:
        raise Refusal("This game has no handicaps.")
    elif not 0 <= handicap <= MOST_STONES:
        raise Refusal(f"A handicap is from 0 to {MOST_STONES}, not {handicap}.")
    if handicap and second.rank > first.rank:
        first, second = second, first
    return replace(pairing, first=first.id, second=second.id, handicap=handicap)


def refuse_unused(settings: ScheduledSettings) -> None:
    if settings.boards > 1:
        raise Refusal("Ladders and leagues are played on one board, by players or by pairs.")
    if settings.partners is not Partners.OWN:
        raise Refusal("Ladders and leagues draw no partners. Form the pairs under Registration.")
