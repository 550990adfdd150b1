"""Set the prize bands, and see how they cut the field."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import Rules, read_rules, read_stage
from tdapp.engine.entries.band_scale import Scale, band_letter, scale_of
from tdapp.engine.entries.bands import band_of, equal_breaks
from tdapp.engine.errors import Refusal
from tdapp.engine.words import count
from tdapp.models.tournament import Tournament

MOST_EQUAL_BANDS = 26


@dataclass(frozen=True)
class Band:
    band: int
    letter: str
    range: str
    players: int


@dataclass(frozen=True)
class Field:
    """The entrants' strengths under some breaks, which need not be the saved ones."""

    scale: Scale
    strengths: tuple[Fraction, ...]
    unknown: int
    """How many have no strength, and so are in the last band."""
    breaks: tuple[Fraction, ...]

    @property
    def bands(self) -> list[Band]:
        players = Counter(band_of(strength, self.breaks) for strength in (*self.strengths, *[None] * self.unknown))
        ranges = enumerate(self.scale.ranges(self.breaks))
        return [Band(band, band_letter(band), text, players[band]) for band, text in ranges]

    @property
    def notes(self) -> list[str]:
        if not self.breaks:
            return []
        notes = [f"Band {band.letter} has no players." for band in self.bands if not band.players]
        if self.unknown:
            notes.append(f"The last band includes {count(self.unknown, 'player')} with no {self.scale.unit}.")
        return notes

    def cut_at(self, breaks: Sequence[Fraction]) -> "Field":
        return replace(self, breaks=tuple(sorted(set(breaks), reverse=True)))

    def cut_equally(self, bands: int) -> "Field":
        """Players of one rank or rating stay together, so there may be fewer bands than asked for."""
        if not 1 <= bands <= MOST_EQUAL_BANDS:
            raise Refusal(f"Ask for 1 to {MOST_EQUAL_BANDS} bands.")
        if not self.strengths:
            raise Refusal(f"No player has a {self.scale.unit} yet, so the field cannot be divided.")
        return self.cut_at(equal_breaks(self.strengths, bands))

    def shortfall(self, bands: int) -> list[str]:
        """A warning, if there are fewer bands than were asked for."""
        made = len(self.breaks) + 1
        return (
            [f"Players of one {self.scale.unit} stay together, which leaves {count(made, 'band')}."]
            if made < bands
            else []
        )


def field(desk: Desk, stage_id: int) -> Field:
    data = read_stage(desk, stage_id)
    strengths = [data.strength(entry) for entry in data.everyone]
    known = tuple(strength for strength in strengths if strength is not None)
    return Field(scale_of(data.rules.profile.has_ranks), known, len(strengths) - len(known), data.rules.band_breaks)


def band_names(rules: Rules) -> tuple[str, ...]:
    """Empty if no bands have been set."""
    ranges = scale_of(rules.profile.has_ranks).ranges(rules.band_breaks) if rules.band_breaks else []
    return tuple(f"Band {band_letter(band)}: {text}" for band, text in enumerate(ranges))


def set_bands(desk: Desk, stage_id: int, breaks: Sequence[Fraction]) -> None:
    """Each break is the weakest strength of a band. With none there are no bands."""
    with desk.command() as work:
        new, rules = field(desk, stage_id).cut_at(breaks), read_rules(desk, stage_id)
        if new.breaks != rules.band_breaks:
            work.get(Tournament, rules.tournament_id).band_breaks = list(map(str, new.breaks))
        work.label = f"Set the band breaks to {new.scale.write_breaks(new.breaks) or 'none'}"
        work.warnings += new.notes if new.strengths else []


def set_equal_bands(desk: Desk, stage_id: int, bands: int) -> None:
    """The breaks are saved, so later entries do not move them."""
    with desk.command() as work:
        new = field(desk, stage_id).cut_equally(bands)
        set_bands(desk, stage_id, new.breaks)
        work.warnings += new.shortfall(bands)
