"""What documents are made from, and the pieces that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.places.standings import StandingRow, StandingsView, standings
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds.pairings import RoundView, round_view
from tdapp.director.setup import event
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.standings import Criterion
from tdapp.models.tournament import Tournament
from tdapp.reports.document import Align, Cell, Column, Number, Table

Columns = list[tuple[Column, Iterable[Cell]]]
CENTRE, RIGHT = Align.CENTRE, Align.RIGHT
ATTENDANCE = {
    Attendance.HERE: "Here",
    Attendance.EXPECTED: "Not here yet",
    Attendance.PAUSED: "Paused",
    Attendance.WITHDRAWN: "Withdrawn",
}


@dataclass(frozen=True)
class Source:
    """What a document is made from."""

    desk: Desk
    stage_id: int
    round_number: int | None = None
    band: int | None = None
    """Only this band, in the documents that go by band."""

    @property
    def heading(self) -> str:
        rules = read_rules(self.desk, self.stage_id)
        alone = rules.source is None and rules.follower is None
        return self.tournament_heading if alone else f"{self.tournament_heading} · {rules.name}"

    @property
    def tournament_heading(self) -> str:
        """The heading of a document that goes over all stages."""
        name, several = event.details(self.desk).name, event.stages(self.desk)[-1].tournament > 1
        with self.desk.reading() as session:
            own = session.get_one(Tournament, read_rules(self.desk, self.stage_id).tournament_id).name
        return f"{name} · {own}" if several and own != name else name

    @property
    def profile(self) -> Profile:
        return read_rules(self.desk, self.stage_id).profile

    @property
    def moment(self) -> str:
        """For the foot of a document whose title names no round."""
        published = read_stage(self.desk, self.stage_id).snapshot.published
        return f"Round {published}" if published else "Before round 1"

    def rating(self, stored: Fraction | None, rank: str) -> Cell:
        ratings = read_rules(self.desk, self.stage_id).ratings
        return "" if stored is None else Number(ratings.shown(stored, rank), ratings.text(stored, rank))

    def rank(self, text: str) -> str:
        """A list that was made for Go can bring ranks into a game that has none."""
        return text if self.profile.strength_heading else ""

    @property
    def strength(self) -> str:
        """The heading of the ranks, or of the titles and ratings that chess has in their place."""
        return self.profile.strength_heading or "Rank"

    def round(self) -> RoundView:
        data = read_stage(self.desk, self.stage_id)
        number = data.snapshot.published or 1 if self.round_number is None else self.round_number
        return round_view(self.desk, self.stage_id, data.drawn_round(number).number)

    def standings(self) -> StandingsView:
        return standings(self.desk, self.stage_id, after_round=self.round_number)


def value_columns(criteria: Sequence[Criterion], rows: Sequence[StandingRow]) -> Columns:
    def cell(criterion: Criterion, row: StandingRow) -> Cell:
        value = row.known_values[criterion.code]
        if value is None:
            return ""
        return criterion.show(value) if criterion.code == "Rank" else Number(value, row.shown(criterion))

    return [
        (Column(c.heading, RIGHT, bold=c is criteria[0], key=criterion_key(c)), [cell(c, row) for row in rows])
        for c in criteria
    ]


def criterion_key(criterion: Criterion) -> str:
    return f"criterion:{criterion.code}"


def meanings(criteria: Sequence[Criterion]) -> str:
    return " ".join(f"{criterion.heading}: {criterion.meaning}." for criterion in criteria)


def table(columns: Columns, *, heading: str = "") -> Table:
    """A table from whole columns. An optional column is left out if it has nothing to say."""
    filled = [(column, list(cells)) for column, cells in columns]
    kept = [(c, cells) for c, cells in filled if not c.optional or any(cell != "" for cell in cells)]
    return Table(tuple(column for column, _ in kept), tuple(zip(*(cells for _, cells in kept), strict=True)), heading)
