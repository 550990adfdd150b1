"""What goes on each printed document."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdapp.director import event
from tdapp.director.desk import Desk
from tdapp.director.pairings import MatchRow, RoundView, Seat, round_view
from tdapp.director.players import players
from tdapp.director.stage import read_rules, read_stage
from tdapp.director.standings import StandingsView, standings
from tdapp.engine.errors import Refusal
from tdapp.engine.profiles import Profile
from tdapp.engine.snapshot import Attendance
from tdapp.engine.words import count, decimal, fold, listing, points
from tdapp.reports.document import Align, Cell, Column, Document, Number, Slip, SlipSide, Table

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

    @property
    def heading(self) -> str:
        name, stages = event.details(self.desk).name, event.stages(self.desk)
        own = next(stage.name for stage in stages if stage.id == self.stage_id)
        return name if len(stages) == 1 or own == name else f"{name} · {own}"

    @property
    def profile(self) -> Profile:
        return read_rules(self.desk, self.stage_id).profile

    def round(self) -> RoundView:
        data = read_stage(self.desk, self.stage_id)
        number = data.snapshot.published or 1 if self.round_number is None else self.round_number
        return round_view(self.desk, self.stage_id, data.drawn_round(number).number)

    def standings(self) -> StandingsView:
        return standings(self.desk, self.stage_id, after_round=self.round_number)


def table(
    columns: Sequence[tuple[Column, Iterable[Cell]]], *, optional: Sequence[str] = (), heading: str = ""
) -> Table:
    """A table from whole columns. An optional column is left out if it has nothing to say."""
    filled = [(column, list(cells)) for column, cells in columns]
    kept = [(c, cells) for c, cells in filled if c.heading not in optional or any(cell != "" for cell in cells)]
    return Table(tuple(column for column, _ in kept), tuple(zip(*(cells for _, cells in kept), strict=True)), heading)


def player_list(source: Source) -> Document:
    rows = sorted(players(source.desk, source.stage_id), key=lambda row: fold(row.fields["latin_name"] or row.name))
    here = sum(row.attendance is Attendance.HERE for row in rows)
    columns: list[tuple[Column, Iterable[Cell]]] = [
        (Column("No.", RIGHT), range(1, len(rows) + 1)),
        (Column("Name", wraps=True), (_name(row.name, row.fields["latin_name"]) for row in rows)),
        (Column("Rank", RIGHT), (row.fields["rank"] for row in rows)),
        (
            Column("Rating", RIGHT),
            ("" if row.rating is None else Number(row.rating, decimal(row.rating)) for row in rows),
        ),
        *(
            (Column(key.title(), wraps=True), [row.fields[key] for row in rows])
            for key in ("club", "school", "team", "country")
        ),
        (Column("Start", RIGHT), ("" if row.start_score is None else row.start_score for row in rows)),
        (Column("Skips", wraps=True), (", ".join(map(str, row.skips)) for row in rows)),
        (
            Column("Status"),
            ("" if row.attendance is Attendance.HERE else ATTENDANCE[row.attendance] for row in rows),
        ),
    ]
    body = table(columns, optional=[column.heading for column, _ in columns[2:]])
    return Document(source.heading, "Players", (body,), (f"{count(len(rows), 'player')} entered, {here} checked in.",))


def pairings_by_table(source: Source) -> Document:
    view = source.round()
    return Document(
        source.heading,
        _round_title(view, "pairings"),
        (_games(view.matches, source.profile),),
        _round_notes(view),
        for_wall=True,
    )


def pairings_by_name(source: Source) -> Document:
    view, profile = source.round(), source.profile
    lines: list[tuple[Seat, Cell, str, str, Cell]] = [
        (
            seat,
            match.table or "",
            profile.sides[side],
            _player(match.seats[1 - side]),
            match.game.handicap or "",
        )
        for match in view.matches
        for side, seat in enumerate(match.seats)
    ]
    lines += [(bye.seat, "", "", "Bye", "") for bye in view.byes]
    lines += [(seat, "", "", "No game", "") for seat in view.waiting]
    lines += [(seat, "", "", "Not playing this round", "") for seat in view.absent]
    lines.sort(key=lambda line: fold(line[0].latin_name or line[0].name))
    columns: list[tuple[Column, Iterable[Cell]]] = [
        (Column("Name", wraps=True, bold=True), (_player(line[0]) for line in lines)),
        (Column("Table", CENTRE, bold=True), (line[1] for line in lines)),
        (Column("Colour"), (line[2] if profile.has_colours else "" for line in lines)),
        (Column("Opponent", wraps=True), (line[3] for line in lines)),
        (Column("Hcp", CENTRE), (line[4] for line in lines)),
    ]
    body = table(columns, optional=("Colour", "Hcp"))
    return Document(source.heading, _round_title(view, "pairings by name"), (body,), _komi_note(view), for_wall=True)


def slips(source: Source, *, only_changed: bool = False) -> Document:
    view, profile = source.round(), source.profile
    games = [match for match in view.matches if match.amended or not only_changed]
    if not games:
        raise Refusal(f"Round {view.number} has no {'changed ' * only_changed}games, and so no slips.")
    boxes = tuple(button.label for button in profile.buttons if button.usual)

    def slip(match: MatchRow) -> Slip:
        first, second = (
            SlipSide(side, _name(seat.name, seat.latin_name), " · ".join(filter(None, (seat.rank, seat.club))))
            for side, seat in zip(profile.sides, match.seats, strict=True)
        )
        handicap = f"Handicap {match.game.handicap}" if match.game.handicap else "Even"
        conditions = "" if match.komi is None else f"{handicap} · Komi {decimal(match.komi)}"
        return Slip(_round_title(view), f"Table {match.table}", (first, second), conditions, boxes)

    return Document(
        source.heading, _round_title(view, "slips"), (_games(games, profile),), slips=tuple(map(slip, games))
    )


def standings_list(source: Source, *, with_rounds: bool = False) -> Document:
    view = source.standings()
    rows = view.rows
    rounds = range(view.after_round if with_rounds else 0)
    columns: list[tuple[Column, Iterable[Cell]]] = [
        (Column("Place", RIGHT, bold=True), (row.place for row in rows)),
        (Column("No.", RIGHT), (row.number if rounds else "" for row in rows)),
        (Column("Name", wraps=True), (_name(row.name, row.latin_name) for row in rows)),
        (Column("Rank", RIGHT), (row.rank if "Rank" not in row.values else "" for row in rows)),
        (Column("Club", wraps=True), (row.club for row in rows)),
        (Column("Country", wraps=any(len(row.country) > 3 for row in rows)), (row.country for row in rows)),
        *((Column(f"R{index + 1}", RIGHT), [row.rounds[index] for row in rows]) for index in rounds),
        *(
            (
                Column(c.heading, RIGHT, bold=index == 0),
                [_value(row.values[c.code], c.code, c.show) for row in rows],
            )
            for index, c in enumerate(view.criteria)
        ),
    ]
    meanings = " ".join(f"{criterion.heading}: {criterion.meaning}." for criterion in view.criteria)
    return Document(
        source.heading,
        f"{'Crosstable' if with_rounds else 'Standings'} {view.title}",
        (table(columns, optional=("No.", "Rank", "Club", "Country")),),
        (*view.notes, meanings, *([view.legend] if rounds else [])),
    )


@dataclass(frozen=True)
class Kind:
    label: str
    build: Callable[[Source], Document]
    of_round: bool = False
    """It shows a round's games, so it can be had of a draft."""


DOCUMENTS = {
    "players": Kind("Player list", player_list),
    "pairings": Kind("Pairings by table", pairings_by_table, of_round=True),
    "pairings-by-name": Kind("Pairings by name", pairings_by_name, of_round=True),
    "slips": Kind("Table slips", slips, of_round=True),
    "changed-slips": Kind("Changed slips", lambda source: slips(source, only_changed=True), of_round=True),
    "standings": Kind("Standings", standings_list),
    "crosstable": Kind("Crosstable", lambda source: standings_list(source, with_rounds=True)),
}


def document(desk: Desk, stage_id: int, name: str, *, round_number: int | None = None) -> Document:
    if name not in DOCUMENTS:
        raise Refusal(f'There is no document "{name}". There are: {", ".join(DOCUMENTS)}.')
    with desk.reading():
        return DOCUMENTS[name].build(Source(desk, stage_id, round_number))


def _name(name: str, latin_name: str) -> str:
    return f"{name} ({latin_name})" if latin_name else name


def _player(seat: Seat) -> str:
    return f"{_name(seat.name, seat.latin_name)}  {seat.rank}".rstrip()


def _value(value: Fraction, code: str, show: Callable[[Fraction], str]) -> Cell:
    return show(value) if code == "Rank" else Number(value, show(value))


def _round_title(view: RoundView, what: str = "") -> str:
    return " ".join(filter(None, (f"Round {view.number}", what, "" if view.published else "(draft)")))


def _games(games: Sequence[MatchRow], profile: Profile) -> Table:
    def side(index: int) -> list[tuple[Column, Iterable[Cell]]]:
        seats = [match.seats[index] for match in games]
        return [
            (
                Column(profile.sides[index], wraps=True),
                (_name(s.name, s.latin_name) + " *" * bool(s.fixed_table) for s in seats),
            ),
            (Column("Rank", RIGHT), (seat.rank for seat in seats)),
            (Column("Score", RIGHT), (Number(seat.score, points(seat.score)) for seat in seats)),
        ]

    columns: list[tuple[Column, Iterable[Cell]]] = [
        (Column("Table", CENTRE, bold=True), (match.table or "" for match in games)),
        *side(0),
        (Column("Result", CENTRE), (str(match.game.result or "") for match in games)),
        *side(1),
        (Column("Hcp", CENTRE, bold=True), (match.game.handicap or "" for match in games)),
    ]
    return table(columns, optional=("Rank", "Hcp"))


def _komi_note(view: RoundView) -> tuple[str, ...]:
    komis = {bool(match.game.handicap): match.komi for match in view.matches if match.komi is not None}
    parts = [
        f"{decimal(komis[given])} {'with handicap (Hcp)' if given else 'in even games'}" for given in sorted(komis)
    ]
    return (f"Komi is {listing(parts)}.",) if parts else ()


def _round_notes(view: RoundView) -> tuple[str, ...]:
    groups = {"Bye": [bye.seat for bye in view.byes], "No game": list(view.waiting)}
    notes = [f"{label}: {listing((seat.name for seat in seats), most=30)}." for label, seats in groups.items() if seats]
    for match in view.matches:
        for seat in match.seats:
            if seat.fixed_table:
                moved = f", and plays at table {match.table} this round" * (seat.fixed_table != match.table)
                notes.append(f"* {seat.name} has table {seat.fixed_table} as a fixed table{moved}.")
    return (*notes, *_komi_note(view))
