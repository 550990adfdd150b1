"""A system whose games are played on any night, so that it has no round to draw or review."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeVar

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import Partners
from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.game.ranks import MOST_STONES
from tdapp.engine.stage.matchplay import Format
from tdapp.engine.stage.proposal import DrawRequest, Pairing, Proposal
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.system import Review, System
from tdapp.engine.systems.scheduled.settings import ScheduledSettings

S = TypeVar("S", bound=ScheduledSettings)


class SeasonSystem(System[S]):
    profile = GENERAL
    in_rounds = False

    def usual_format(self, settings: S) -> Format:
        return settings.match

    def draw(self, snapshot: Snapshot[S], request: DrawRequest) -> Proposal:
        raise self.no_rounds()

    def review(self, snapshot: Snapshot[S], round_number: int, also: Collection[int] = ()) -> Review:
        raise self.no_rounds()

    def table_order(self, snapshot: Snapshot[S], round_number: int) -> Mapping[int, int]:
        raise self.no_rounds()

    def no_rounds(self) -> Refusal:
        return Refusal(f"A {self.label.lower()} has no rounds. Its games are played on any night.")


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
