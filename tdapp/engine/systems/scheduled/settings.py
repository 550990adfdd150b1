"""The settings that pools and brackets share."""

from dataclasses import dataclass
from enum import Enum
from typing import ClassVar

from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.ranks import STRONGEST
from tdapp.engine.game.settings import Choice, Option, Section, setting
from tdapp.engine.stage.matchplay import Format


class SeedOrder(Enum):
    STRENGTH = "strength"
    ENTRY = "entry"
    LOT = "lot"


class Colours(Enum):
    ALTERNATING = "alternating"
    STRENGTH = "strength"
    LOT = "lot"


_FORMS = {
    "1": Format(),
    **{f"best-of-{most}": Format(most) for most in range(2, 12)},
    **{f"{wins}-of-{most}": Format(most, wins) for wins in range(2, 7) for most in range(wins, 2 * wins + 3)},
}
FORMATS = Choice(
    tuple(Option(text, form, str(form)) for text, form in _FORMS.items()),
    "1, best-of-N up to 11, or N-of-M for the first to N wins of at most M games",
)
_ORDER = Choice.of({SeedOrder.STRENGTH: "Rating or rank", SeedOrder.ENTRY: "Order of entry", SeedOrder.LOT: "Lot"})
_COLOURS = Choice.of(
    {Colours.ALTERNATING: "Alternating", Colours.STRENGTH: "White to the stronger", Colours.LOT: "By lot"}
)


# fmt: off
@dataclass(frozen=True)
class ScheduledSettings(PlaySettings):
    hidden: ClassVar[frozenset[str]] = frozenset({"rounds"})

    handicap_ceiling: int = 0
    handicap_reduction: int = 0
    handicap_threshold: int = STRONGEST
    seeds: SeedOrder = setting(SeedOrder.STRENGTH, _ORDER, Section.BASICS, "Seed by",
        "Those who come from an earlier stage are seeded by their places there, after any who start here.")
    match: Format = setting(Format(), FORMATS, Section.MATCHES, "A match is",
        "Where it is one game, sets can still be entered, all at once. Colours alternate within a match.")
    colours: Colours = setting(Colours.ALTERNATING, _COLOURS, Section.HANDICAP, "Colours",
        "For even games. In a handicap game the stronger player has White.")


# fmt: on
