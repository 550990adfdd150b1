"""What the rooms may ask of a stage without knowing whether it has rounds, seasons or programs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.reading.next_step import Progress
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.proposal import Ban
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.system import System


@dataclass(frozen=True)
class Moment:
    """How far play had come when standings were taken."""

    title: str
    """Such as "after round 3"."""
    is_final: bool
    lacking: Sequence[str] = ()
    """What could still change them."""
    remarks: Sequence[str] = ()


class StageKind(ABC):
    """The kinds are in `director.kinds`. `Rules.kind` gives that of a stage."""

    def __init__(self, desk: Desk, stage_id: int) -> None:
        self.desk, self.stage_id = desk, stage_id

    @staticmethod
    @abstractmethod
    def plays(system: System[Any], profile: Profile) -> bool: ...

    def completed(self, session: Session, snapshot: Snapshot[Any]) -> Snapshot[Any]:
        """The snapshot with the facts that only this kind stores."""
        return snapshot

    @abstractmethod
    def progress(self) -> Progress: ...

    @abstractmethod
    def pair_next(self, waived: Collection[Ban], *, override: bool) -> tuple[int, int]:
        """Whatever it takes to have the next games at their tables. Returns their stage and their round."""

    @abstractmethod
    def moment(self, after_round: int) -> Moment: ...

    def match_notes(self, round_number: int) -> Mapping[int, tuple[str, ...]]:
        """Remarks on how a round's matches went, by match."""
        return {}

    def correcting(self, work: Work, *, override: bool, tell: bool) -> AbstractContextManager[None]:
        """Wraps a change to results. ``tell`` warns of what it breaks, where nobody was asked."""
        return nullcontext()

    @abstractmethod
    def doubts_on_play_off(self, entries: Sequence[int]) -> list[str]:
        """Why it may be too early to settle these entries' places. Refuses where places cannot be settled so."""

    def refuse_the_needed(self, entries: Collection[int], remedy: str) -> None:  # noqa: B027 (most kinds need nobody)
        """Refuses entries on which something outside the rounds depends."""

    def release(self, work: Work, entries: Collection[int], remedy: str) -> None:  # noqa: B027
        """Lets go of entries that are about to leave the stage, or refuses them."""


def kind_of(desk: Desk, stage_id: int, system: System[Any], profile: Profile) -> StageKind:
    kinds: Sequence[type[StageKind]] = desk.wiring.kinds
    return next(kind for kind in kinds if kind.plays(system, profile))(desk, stage_id)
