"""What goes on each printed document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tdapp.director.chart_documents import drawn_bracket, grids, ranking_list
from tdapp.director.desk import Desk
from tdapp.director.desk_documents import check_in_list, player_list, table_numbers
from tdapp.director.document_parts import ATTENDANCE, CENTRE, RIGHT, Columns, Source, meanings, table, value_columns
from tdapp.director.group_ranking import group_ranking
from tdapp.director.pairings import MatchRow, RoundView, Seat
from tdapp.director.prize_documents import certificates_for_all, prize_certificates, prize_list
from tdapp.director.stage import read_rules
from tdapp.engine.errors import Refusal
from tdapp.engine.profiles import Profile
from tdapp.engine.systems.base import View
from tdapp.engine.words import both_names, decimal, fold, listing, points
from tdapp.reports.document import Cell, Column, Document, Number, Slip, SlipSide, Table

__all__ = ["ATTENDANCE", "DOCUMENTS", "Source", "document"]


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
        (seat, match.table or "", profile.sides[side], _player(match.seats[1 - side]), match.game.handicap or "")
        for match in view.matches
        for side, seat in enumerate(match.seats)
    ]
    lines += [(bye.seat, "", "", "Bye", "") for bye in view.byes]
    lines += [(seat, "", "", "No game", "") for seat in view.waiting]
    lines += [(seat, "", "", "Not playing this round", "") for seat in view.absent]
    lines.sort(key=lambda line: fold(line[0].latin_name or line[0].name))
    columns: Columns = [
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
            SlipSide(side, both_names(seat.name, seat.latin_name), " · ".join(filter(None, (seat.rank, seat.club))))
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
    by_pool = view.has_pools and source.band is None
    rows = [row for row in (view.by_pool if by_pool else view.rows) if source.band in (None, row.band)]
    # A crosstable stays one list, in which an opponent can be found by number.
    in_bands = bool(view.bands) and not by_pool and (source.band is not None or not with_rounds)
    rounds = range(view.after_round if with_rounds else 0)
    columns: Columns = [
        (Column("In band", RIGHT, bold=True), (row.band_place if in_bands else "" for row in rows)),
        (Column("Place", RIGHT, bold=not in_bands), (row.pool_place if by_pool else row.place for row in rows)),
        (Column("No.", RIGHT), (row.number if rounds else "" for row in rows)),
        (Column("Name", wraps=True), (both_names(row.name, row.latin_name) for row in rows)),
        (Column("Rank", RIGHT), (row.rank if "Rank" not in row.values else "" for row in rows)),
        (Column("Club", wraps=True), (row.club for row in rows)),
        (Column("Country", wraps=any(len(row.country) > 3 for row in rows)), (row.country for row in rows)),
        (Column("Band"), (row.in_band if view.bands and not in_bands else "" for row in rows)),
        *((Column(f"R{index + 1}", RIGHT), [row.rounds[index] for row in rows]) for index in rounds),
        *value_columns(view.criteria, rows),
    ]
    whole = table(columns, optional=("In band", "No.", "Rank", "Club", "Country", "Band"))
    groups = [f"Pool {row.pool_name}" if by_pool else view.bands[row.band] if in_bands else "" for row in rows]
    parts = [
        replace(whole, heading=name, rows=own)
        for name in (view.bands if in_bands else dict.fromkeys(groups))
        if (own := tuple(cells for group, cells in zip(groups, whole.rows, strict=True) if group == name))
    ]
    key = [view.band_key] if view.bands and not in_bands else []
    return Document(
        source.heading,
        f"{'Crosstable' if with_rounds else 'Standings'} {view.title}",
        tuple(parts or [whole]),
        (*view.notes, *key, meanings(view.criteria), *([view.legend] if rounds else [])),
    )


def crosstable(source: Source) -> Document:
    """A grid cannot be cut down to one band, which so comes as a list."""
    in_grids = read_rules(source.desk, source.stage_id).system.view is View.POOLS and source.band is None
    return grids(source) if in_grids else standings_list(source, with_rounds=True)


@dataclass(frozen=True)
class Kind:
    label: str
    build: Callable[[Source], Document]
    of_round: bool = False
    """It shows a round's games, so it can be had of a draft."""
    by_band: bool = False
    """It can be had for a single band."""


DOCUMENTS = {
    "players": Kind("Player list", player_list),
    "check-in": Kind("Check-in list", check_in_list),
    "table-numbers": Kind("Table numbers", table_numbers),
    "pairings": Kind("Pairings by table", pairings_by_table, of_round=True),
    "pairings-by-name": Kind("Pairings by name", pairings_by_name, of_round=True),
    "slips": Kind("Table slips", slips, of_round=True),
    "changed-slips": Kind("Changed slips", lambda source: slips(source, only_changed=True), of_round=True),
    "standings": Kind("Standings", standings_list, by_band=True),
    "crosstable": Kind("Crosstable", crosstable, by_band=True),
    "bracket": Kind("Bracket", drawn_bracket),
    "final-ranking": Kind("Final ranking", ranking_list, by_band=True),
    "group-ranking": Kind("School or club ranking", group_ranking),
    "prizes": Kind("Prize list", prize_list),
    "certificates": Kind("Certificates for prize winners", prize_certificates),
    "certificates-for-all": Kind("Certificates for all players", certificates_for_all, by_band=True),
}


def document(
    desk: Desk, stage_id: int, name: str, *, round_number: int | None = None, band: int | None = None
) -> Document:
    if name not in DOCUMENTS:
        raise Refusal(f'There is no document "{name}". There are: {", ".join(DOCUMENTS)}.')
    if band is not None and not DOCUMENTS[name].by_band:
        raise Refusal(f'"{name}" does not come for a single band.')
    with desk.reading():
        return DOCUMENTS[name].build(Source(desk, stage_id, round_number, band))


def _player(seat: Seat) -> str:
    return f"{both_names(seat.name, seat.latin_name)}  {seat.rank}".rstrip()


def _round_title(view: RoundView, what: str = "") -> str:
    return " ".join(filter(None, (f"Round {view.number}", what, "" if view.published else "(draft)")))


def _games(games: Sequence[MatchRow], profile: Profile) -> Table:
    def side(index: int) -> Columns:
        seats = [match.seats[index] for match in games]
        return [
            (
                Column(profile.sides[index], wraps=True),
                (both_names(s.name, s.latin_name) + " *" * bool(s.fixed_table) for s in seats),
            ),
            (Column("Rank", RIGHT), (seat.rank for seat in seats)),
            (Column("Score", RIGHT), (Number(seat.score, points(seat.score)) for seat in seats)),
        ]

    columns: Columns = [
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
