"""The standings as a crosstable, and why each entry stands where it does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.places.bands import band_names
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.engine.entries.band_scale import band_letter
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.history import history
from tdapp.engine.stage.round_cells import opponent_cell, opponents_legend
from tdapp.engine.stage.sanctions import in_force, notes_on
from tdapp.engine.stage.standings import UNDEFINED, Criterion, PlaceStory
from tdapp.engine.systems.chess import crosstable
from tdapp.engine.words import filed_name, listing, ordinal, spoken_name


@dataclass(frozen=True)
class StandingRow:
    number: int
    """The row's own number, by which others name it as their opponent."""
    place: int
    entry: int
    players: tuple[int, ...]
    name: str
    plain_name: str
    spoken_name: str
    latin_name: str
    rank: str
    rank_number: int
    club: str
    country: str
    rounds: tuple[str, ...]
    values: Mapping[str, Fraction]
    settled_by: str
    band: int
    band_place: int
    """Shared by those of the band who share a place."""
    pool: int | None
    """Set where there are several pools."""
    pool_place: int
    stage: str = ""
    """In the final ranking, the last stage that they were in."""
    starred: frozenset[str] = frozenset()
    disqualified: bool = False
    rating: Fraction | None = None

    @property
    def known_values(self) -> dict[str, Fraction | None]:
        return {code: None if value == UNDEFINED else value for code, value in self.values.items()}

    def shown(self, criterion: Criterion) -> str:
        return criterion.show(self.values[criterion.code]) + ("*" if criterion.code in self.starred else "")

    @property
    def searched(self) -> str:
        return f"{self.name} {self.latin_name} {self.club}"

    @property
    def pool_name(self) -> str:
        return "" if self.pool is None else pool_name(self.pool)

    @property
    def reached(self) -> str:
        return self.stage if self.pool is None else f"{self.stage}, {ordinal(self.pool_place)} in {self.pool_name}"

    @property
    def in_band(self) -> str:
        return f"{band_letter(self.band)} {self.band_place}"


@dataclass(frozen=True)
class StandingsView:
    after_round: int
    title: str
    criteria: tuple[Criterion, ...]
    rows: tuple[StandingRow, ...]
    legend: str
    notes: tuple[str, ...]
    bands: tuple[str, ...]
    """Their names, or none if no bands have been set."""
    is_final: bool
    strength_heading: str = "Rank"
    values_first: bool = False

    @property
    def band_key(self) -> str:
        return " ".join(f"{name}." for name in self.bands)

    @property
    def has_pools(self) -> bool:
        return any(row.pool is not None and not row.stage for row in self.rows)

    @property
    def by_pool(self) -> list[StandingRow]:
        """Pool after pool, each from its best."""
        return sorted(self.rows, key=lambda row: (row.pool or 0, row.pool_place)) if self.has_pools else list(self.rows)


def standings(desk: Desk, stage_id: int, *, after_round: int | None = None, by: Sequence[str] = ()) -> StandingsView:
    """By default after the last round with any result. ``by`` chooses the values, and leaves the order alone."""
    data = read_stage(desk, stage_id)
    snapshot, after = data.snapshot, _after(data, after_round)
    table = data.ranking(after).standings(by)
    turns, sanctions = history(snapshot, after), in_force(data.sanctions, snapshot, after)
    numbers = {standing.entrant: number for number, standing in enumerate(table.rows, 1)}
    rows = []
    for standing in table.rows:
        entrant, label = data.entrant(standing.entrant), data.labels[standing.entrant]
        rows.append(
            StandingRow(
                number=numbers[entrant.id],
                place=standing.place,
                entry=entrant.id,
                players=label.players,
                name=data.name(entrant.id),
                plain_name=filed_name(entrant.family_name, entrant.given_name),
                spoken_name=spoken_name(entrant.family_name, entrant.given_name),
                latin_name=label.latin_name,
                rank=label.rank if snapshot.profile.strength_heading else "",
                rating=entrant.rating,
                rank_number=entrant.rank,
                club=entrant.club,
                country=entrant.country,
                rounds=standing.rounds
                or tuple(
                    crosstable.cell(turn, dict(entrant.asked_byes).get(number), numbers)
                    if snapshot.profile.fide_rules
                    else opponent_cell(turn, numbers, snapshot.profile.has_colours)
                    for number, turn in enumerate(turns[entrant.id], 1)
                ),
                starred=standing.starred,
                disqualified=any(each.disqualifies and each.entrant == entrant.id for each in sanctions),
                values=standing.values,
                settled_by=standing.settled_by,
                band=data.band(entrant.id),
                band_place=0,
                pool=standing.pool,
                pool_place=standing.pool_place,
            )
        )
    moment = data.rules.kind.moment(after)
    notes = [*moment.lacking, *notes_on(sanctions, data.name), *moment.remarks]
    for how in dict.fromkeys(row.settled_by for row in rows if row.settled_by):
        notes.append(f"Settled by {how}: {listing((row.name for row in rows if row.settled_by == how), most=20)}.")
    legend = table.legend or opponents_legend(snapshot.profile.has_colours)
    return StandingsView(
        after,
        moment.title,
        table.criteria,
        with_band_places(rows),
        crosstable.LEGEND if snapshot.profile.fide_rules else legend,
        tuple(notes),
        band_names(data.rules),
        moment.is_final,
        snapshot.profile.strength_heading or "Rank",
        table.values_first,
    )


def with_band_places(rows: Sequence[StandingRow]) -> tuple[StandingRow, ...]:
    """``rows`` are best first."""
    passed: Counter[int] = Counter()
    places: dict[tuple[int, int], int] = {}
    for row in rows:
        passed[row.band] += 1
        places.setdefault((row.band, row.place), passed[row.band])
    return tuple(replace(row, band_place=places[row.band, row.place]) for row in rows)


def explain_place(desk: Desk, stage_id: int, entry: int, *, after_round: int | None = None) -> PlaceStory:
    data = read_stage(desk, stage_id)
    return data.ranking(_after(data, after_round)).story(data.entrant(entry).id)


def _after(data: StageData, after_round: int | None) -> int:
    if after_round is None:
        return data.snapshot.last_scored
    if not 0 <= after_round <= data.snapshot.published:
        data.rules.require(Action.LOOK_BACK)
        raise Refusal(f"Round {after_round} has not been published.")
    return after_round
