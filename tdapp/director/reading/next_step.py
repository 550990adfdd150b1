"""How far a stage has come and what to do next, as every kind of stage reports it."""

from dataclasses import dataclass
from enum import Enum, auto


class Step(Enum):
    ADD_PLAYERS = auto()
    CHECK_IN = auto()
    DRAW_PARTNERS = auto()
    DRAW = auto()
    PAIR_BY_HAND = auto()
    GIVE_BYE = auto()
    PUBLISH = auto()
    ENTER_RESULTS = auto()
    SETTLE = auto()
    EARLIER_STAGE = auto()
    NEXT_STAGE = auto()
    PRINT_STANDINGS = auto()
    IN_SEASON = auto()
    """A ladder or a league, whose own steps are in `seasons.steps`."""


REFEREES_STEPS = (Step.DRAW, Step.PUBLISH, Step.ENTER_RESULTS)
"""Among programs, "Play round" takes all of these."""


@dataclass(frozen=True)
class Unsettled:
    """A provisional result."""

    round: int
    table: int
    match: int


@dataclass(frozen=True)
class Progress:
    status: str
    step: Step
    step_label: str
    round_number: int
    """The round that the step is about."""
    planned: int
    published: int
    has_draft: bool
    provisional: tuple[Unsettled, ...]

    @property
    def drawn(self) -> int:
        return self.published + self.has_draft
