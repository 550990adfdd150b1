"""Swiss: everyone starts level, and meets opponents with as many wins."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from tdapp.engine.game.ranks import STRONGEST
from tdapp.engine.systems.go.settings import Basis, ByeOrder, ExtraKey, GoSettings, Meeting, Seeding
from tdapp.engine.systems.go.system import GoSystem


@dataclass(frozen=True)
class SwissSettings(GoSettings):
    hidden: ClassVar[frozenset[str]] = frozenset({"bar", "floor", "mms_absent", "mms_bye", "exempt_bar"})

    bar: int | Literal["auto"] | None = None
    floor: int | None = None
    placement: tuple[str, ...] = ("NBW", "SOSW", "SOSOSW")
    handicap_ceiling: int = 0
    handicap_basis: Basis = Basis.RANK
    handicap_reduction: int = 0
    handicap_threshold: int = STRONGEST
    first_seeding: Seeding = Seeding.SLIDE
    later_extra_key: ExtraKey = ExtraKey.RATING
    bye_order: ByeOrder = ByeOrder.SCORE_THEN_RANK
    same_club: Meeting = Meeting.ALLOW
    club_gap: int = 1
    same_country: Meeting = Meeting.ALLOW
    # OpenGotha's Swiss exempts everyone, which would make "avoid" do nothing once it is chosen.
    exempt_rank: int | None = None
    exempt_bar: bool = False


class Swiss(GoSystem):
    name = "swiss"
    label = "Swiss"
    defaults = SwissSettings()
