"""Pairings and tie-breaks against other programs' output, and against FIDE's own exercises."""

import csv
from dataclasses import replace
from fractions import Fraction

import pytest

from tdapp.director.api import records
from tdapp.director.oversight.check import check
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.director.transfer import exporting, importing
from tdapp.engine.game.profiles import CHESS
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.stage.snapshot import ApartGroup, Entrant, Game, Match, Round, Snapshot, Spot
from tdapp.engine.stage.standings import UNDEFINED
from tdapp.engine.systems.chess.dutch import Dutch
from tests.corpus.reference import CORPUS, before_round, names_in, needs_corpus

pytestmark = needs_corpus

GENERATED, REAL = CORPUS / "chess" / "data" / "generated", CORPUS / "chess" / "data" / "real"
ORDERS = {"RANK": "PTS,DE,BH/C1,BH,SB", "RANK_PTS_DE": "PTS,DE"}


def imported(source, folder, **options):
    record = importing.prepared(importing.read_source(source), **options)
    return importing.create_from_source(folder / "event.tdapp", record, source.name)


def snapshot_of(record):
    """As an import would give it, without the time that thousands of games take to store. Ids are the numbers."""
    entrants = tuple(
        Entrant(
            p.number,
            p.name,
            rating=p.rating,
            skips=p.skips,
            asked_byes=tuple(p.asked_byes.items()),
            spot=Spot(0, p.number),
        )
        for p in record.players
    )
    rounds = tuple(
        Round(
            number,
            matches=tuple(
                Match(1, g.table, ((g.first + 1,), (g.second + 1,)), (Game(0, g.result),)) for g in round_.games
            ),
            byes=tuple(player + 1 for player in round_.byes),
        )
        for number, round_ in enumerate(record.rounds, 1)
    )
    apart = tuple(ApartGroup(1, "", frozenset(m + 1 for m in g.members), True, g.rounds) for g in record.apart)
    return Snapshot(CHESS, Dutch.defaults.changed(record.settings), entrants, rounds, apart)


def assert_values(system, snapshot, table):
    with table.open(newline="") as file:
        rows = list(csv.DictReader(file))
    codes, orders = [code for code in rows[0] if code not in ("no", *ORDERS)], ORDERS.keys() & rows[0].keys()
    for order in orders:
        snapshot = replace(snapshot, settings=snapshot.settings.changed({"tie_breaks": ORDERS[order]}))
    standings = system.ranking(snapshot, snapshot.last_scored).standings(codes)
    found = {str(snapshot.by_id[row.entrant].spot.number): row for row in standings.rows}
    assert len(found) == len(rows)
    for row in rows:
        own = found[row["no"]]
        assert own.values == {code: Fraction(row[code] or UNDEFINED) for code in codes}, row["no"]
        assert all(own.place == int(row[order]) for order in orders), row["no"]


def cells(text):
    rows = (line for line in text.splitlines() if line.startswith("001"))
    return {int(line[4:8]): (line[14:52], line[80:84], line[89:].rstrip()) for line in rows}


@pytest.mark.parametrize("name", names_in(GENERATED, "*.trf"))
def test_a_generated_tournament_is_paired_and_ranked_the_same(name):
    snapshot = snapshot_of(importing.read_source(GENERATED / f"{name}.trf"))
    assert_values(Dutch(), snapshot, GENERATED / f"{name}.tb.csv")
    # The largest field is paired by the benchmark.
    for round_ in snapshot.rounds if len(snapshot.entrants) < 1000 else ():
        before = before_round(snapshot, round_.number)
        due = tuple(entrant.id for entrant in before.free(round_.number))
        proposal, review = Dutch().draw(before, DrawRequest(round_.number, due)), Dutch().review(before, round_.number)
        games = {match.entrants for match in round_.matches}
        assert {game.entrants for game in proposal.pairings} == games, round_.number
        assert tuple(bye.entrant for bye in filter(None, [proposal.bye])) == round_.byes
        # What tdapp tells the director must agree with what the engine did.
        assert not [flag for game in proposal.pairings for flag in game.flags if flag.kind.breaks_rule]
        assert {review.arrange(black, white).entrants for white, black in games} == games


@pytest.mark.parametrize(("feature", "number"), [("late", 1), ("late", 3), ("baku", 4), ("forbid", 2), ("withdraw", 6)])
def test_a_round_is_paired_the_same_after_an_import_that_stops_before_it(feature, number, tmp_path):
    [source] = GENERATED.glob(f"*_{feature}.trf")
    record = importing.read_source(source)
    with imported(source, tmp_path, before_round=number) as desk:
        stage = event.find_stage(desk)
        drawing.draw_and_publish(desk, stage)
        drawn = read_stage(desk, stage).snapshot.round(number)
    games = record.rounds[number - 1].games
    assert {match.entrants for match in drawn.matches} == {(game.first + 1, game.second + 1) for game in games}


@pytest.mark.parametrize("feature", ["310", "halfpab", "fullbye"])
def test_a_tournament_is_written_as_it_was_read(feature, tmp_path):
    [source] = GENERATED.glob(f"*_{feature}.trf")
    with imported(source, tmp_path) as desk:
        assert cells(exporting.prepare(desk, event.find_stage(desk), "trf").content.decode()) == cells(
            source.read_text()
        )


@pytest.mark.parametrize("name", ["dutch_C5", "dutch_C9"])
def test_the_criteria_for_the_bye(name, tmp_path):
    with imported(REAL / f"{name}.trf", tmp_path) as desk:
        stage = event.find_stage(desk)
        drawing.draw_and_publish(desk, stage)
        drawn = records.round_record(desk, stage, None)
    lines = [*(f"{m.sides[0][0]} {m.sides[1][0]}" for m in drawn.matches), *(f"{bye} 0" for bye in drawn.byes)]
    assert lines == (REAL / f"{name}.pairs.txt").read_text().splitlines()[1:]


@pytest.mark.parametrize("table", sorted(path.name for path in REAL.glob("*.tb.csv")) or ["no-files"])
def test_a_real_file_imports_with_its_tie_breaks(table, tmp_path):
    name, edition = table.split(".")[:2]
    # The exercises are of 2024, so that their date alone must choose that edition.
    settings = {"tiebreak_rules": "2026"} if edition == "rules2026" else {}
    with imported(REAL / f"{name}.trf", tmp_path, settings=settings) as desk:
        assert check(desk) == []
        data = read_stage(desk, event.find_stage(desk))
    assert data.system.name == ("round-robin" if "roundrobin" in name else "dutch")
    assert_values(data.system, data.snapshot, REAL / table)
