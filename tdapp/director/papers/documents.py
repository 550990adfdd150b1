"""What goes on each printed document."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tdapp.director.core.desk import Desk
from tdapp.director.papers import record_documents
from tdapp.director.papers import season_documents as seasons
from tdapp.director.papers.chart_documents import drawn_bracket, grids, ranking_list
from tdapp.director.papers.dated_game_documents import blank_slips, results_by_date
from tdapp.director.papers.document_parts import ATTENDANCE, RIGHT, Columns, Source, meanings, table, value_columns
from tdapp.director.papers.group_documents import group_ranking
from tdapp.director.papers.prize_documents import certificates_for_all, prize_certificates, prize_list
from tdapp.director.papers.registration_documents import check_in_list, player_list, table_numbers
from tdapp.director.papers.round_documents import pairings_by_name, pairings_by_table, slips
from tdapp.director.reading.stage import Rules, read_rules
from tdapp.director.setup import game_rules
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.system import IN_GRIDS, IN_ROUNDS, View
from tdapp.engine.words import both_names
from tdapp.reports.document import Column, Document

__all__ = ["ATTENDANCE", "DOCUMENTS", "Document", "Source", "document"]


def standings_list(source: Source, *, with_rounds: bool = False) -> Document:
    view = source.standings()
    by_pool = view.has_pools and source.band is None
    rows = [row for row in (view.by_pool if by_pool else view.rows) if source.band in (None, row.band)]
    # A crosstable stays one list, in which an opponent can be found by number.
    in_bands = bool(view.bands) and not by_pool and (source.band is not None or not with_rounds)
    rounds = range(view.after_round if with_rounds else 0)
    columns: Columns = [
        (Column("In band", RIGHT, bold=True, optional=True), (row.band_place if in_bands else "" for row in rows)),
        (Column("Place", RIGHT, bold=not in_bands), (row.pool_place if by_pool else row.place for row in rows)),
        (Column("No.", RIGHT, optional=True), (row.number if rounds else "" for row in rows)),
        (Column("Name", wraps=True), (both_names(row.name, row.latin_name) for row in rows)),
        (Column(source.strength, RIGHT, optional=True), (row.rank if "Rank" not in row.values else "" for row in rows)),
        (Column("Club", wraps=True, optional=True, key="club"), (row.club for row in rows)),
        (
            Column("Country", wraps=any(len(row.country) > 3 for row in rows), optional=True, key="country"),
            (row.country for row in rows),
        ),
        (
            Column("Band", optional=True, key="band"),
            (row.in_band if view.bands and not in_bands else "" for row in rows),
        ),
        *((Column(f"R{index + 1}", RIGHT), [row.rounds[index] for row in rows]) for index in rounds),
        *value_columns(view.criteria, rows),
    ]
    whole = table(columns)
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
    in_grids = read_rules(source.desk, source.stage_id).system.view in IN_GRIDS and source.band is None
    return grids(source) if in_grids else standings_list(source, with_rounds=True)


@dataclass(frozen=True)
class Kind:
    label: str
    build: Callable[[Source], Document]
    of_round: bool = False
    """It shows a round's games, so it can be had of a draft."""
    by_band: bool = False
    """It can be had for a single band."""
    views: tuple[View, ...] = tuple(View)
    """The window offers it for systems with these views."""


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
    "results": Kind("Results by date", results_by_date, views=(View.LADDER, View.LEAGUE)),
    "records": Kind("Ladder records", seasons.ladder_records, views=(View.LADDER,)),
    "blank-slips": Kind("Blank challenge slips", blank_slips, views=(View.LADDER,)),
    "people-to-tell": Kind("People to tell", seasons.people_to_tell, views=(View.LADDER,)),
    "bracket": Kind("Bracket", drawn_bracket, views=IN_ROUNDS),
    "final-ranking": Kind("Final ranking", ranking_list, by_band=True, views=IN_ROUNDS),
    "group-ranking": Kind("School or club ranking", group_ranking),
    "prizes": Kind("Prize list", prize_list),
    "certificates": Kind("Certificates for prize winners", prize_certificates),
    "certificates-for-all": Kind("Certificates for all players", certificates_for_all, by_band=True),
    "announcements": Kind("Announcements", record_documents.announcements),
    # The window prints these from the dialogs of the Desk menu.
    "entries": Kind("Entries", record_documents.entries, views=()),
    "fees": Kind("Fees", record_documents.fee_list, views=()),
    "final-results": Kind("Final results", record_documents.final_results, views=()),
    "games": Kind("All games", record_documents.games, views=()),
    "rulings": Kind("Rulings", record_documents.ruling_list, views=()),
    "log": Kind("Log", record_documents.log, views=()),
}


def offered(rules: Rules) -> set[str]:
    """The names of those that the window lists for a stage."""
    return {name for name, kind in DOCUMENTS.items() if rules.system.view in kind.views}


def document(
    desk: Desk, stage_id: int, name: str, *, round_number: int | None = None, band: int | None = None
) -> Document:
    if name not in DOCUMENTS:
        raise Refusal(f'There is no document "{name}". There are: {", ".join(DOCUMENTS)}.')
    if band is not None and not DOCUMENTS[name].by_band:
        raise Refusal(f'"{name}" does not come for a single band.')
    with desk.reading():
        source = Source(desk, stage_id, round_number, band)
        built = (seasons.stand_in(source, name) or DOCUMENTS[name].build)(source)
        return replace(built, notes=game_rules.slip_notes(desk, stage_id)) if built.slips else built
