"""Pairgoth files, EGF tables and exports against real tournaments."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import pytest

import tdapp
from tdapp.director.places.standings import standings
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.director.transfer import exporting, importing
from tdapp.engine.game.countries import go_code
from tdapp.engine.words import fold, read_number
from tests.corpus.reference import GO, expected, imported, names_in, needs_corpus

pytestmark = needs_corpus

EXPORTED = ("canadian-open2020", "virginia-other2020", "seygo2020-6")


def key(name):
    return re.sub(r"[\W_]", "", fold(name))


def reproduced_columns(name):
    """From the index: for each criterion, the score column that it equals in every row."""
    row = re.search(rf"\| {name}\.h9 \| (\d+) \| \d+ \|(.*)\|", (GO / "INDEX.md").read_text("utf-8"))
    if row is None:
        return {"MMS": 1, "SOSM": 2}
    cells = zip(("NBW", "SOSW", "SOSOSW"), row[2].split("|"), strict=True)
    return {code: int(found[1]) for code, cell in cells if (found := re.search(rf"col (\d): {row[1]} ", cell))}


@pytest.mark.parametrize("name", names_in(GO / "tables", "*.h9"))
def test_a_table_gives_the_scores_that_it_prints(name, tmp_path):
    source, columns = GO / "tables" / f"{name}.h9", reproduced_columns(name)
    rows = [line for line in source.read_text("latin-1").splitlines() if line.strip() and not line.startswith(";")]
    with tdapp.import_event(tmp_path / "event.tdapp", source) as tournament:
        values = {row.players[0]: row.values for row in tournament.standings(by=list(columns))}
        players = tournament.players()
    for player, row in zip(players, rows, strict=True):
        after_club = re.split(r"\s\d+[kdpKDP]?\s+[A-Z]{2}\s+\S+", row)[1].split()
        printed = [number for word in after_club if (number := read_number(word)) is not None]
        assert {code: values[player.id][code] for code in columns} == {c: printed[n - 1] for c, n in columns.items()}, (
            row
        )


@pytest.mark.parametrize("name", names_in(GO / "pairgoth", "*.tour"))
def test_a_pairgoth_file_has_its_games_and_opengothas_standings(name, tmp_path):
    source = GO / "pairgoth" / f"{name}.tour"
    content = json.loads(source.read_text("utf-8-sig"))
    with tdapp.import_event(tmp_path / "event.tdapp", source) as tournament:
        ids = {theirs["id"]: ours.id for theirs, ours in zip(content["players"], tournament.players(), strict=True)}
        for number, games in enumerate(filter(None, content["games"]), 1):
            assert {(m.sides, m.handicap, m.result) for m in tournament.pairings(number).matches} == {
                (((ids[g["w"]],), (ids[g["b"]],)), g["h"], {"w": "1-0", "b": "0-1", "?": None}[g["r"]])
                for g in games
                if g["w"] and g["b"]
            }
        ours = {key(row.name): row.values for row in tournament.standings()}
    if name in ("paris2021", "grenoble2024"):
        for row in expected(name, "standings"):
            values = ours[key(row["name"] + row["first_name"])]
            assert values == {code: Fraction(row[code]) for code in values}, row["name"]


def facts(desk, codes):
    stage = event.find_stage(desk)
    snapshot = read_stage(desk, stage).snapshot
    # A round that was only partly paired comes in as a draft, which no export holds.
    published = snapshot.rounds[: snapshot.published]
    rounds = [([replace(match, id=0) for match in r.matches], r.byes, r.unassigned) for r in published]
    # A gap means nothing where club-mates are allowed to meet, and is then not written.
    unused = {"club_gap": 0} if snapshot.settings.same_club.value == "allow" else {}
    view = standings(desk, stage, by=codes)
    # GB is written as the Go programs write it, UK.
    rows = tuple(replace(row, country=go_code(row.country)) for row in view.rows)
    return replace(view, rows=rows), rounds, replace(snapshot.settings, seed=0, **unused)


@pytest.mark.parametrize("name", names_in(GO / "opengotha", "*.xml"))
def test_opengotha_export_and_import_keep_standings_rounds_and_settings(name, tmp_path):
    codes, out = list(expected(name, "standings")[0]), tmp_path / "out.xml"
    codes = codes[codes.index("SMMS") :]
    with imported(name, tmp_path) as desk:
        exporting.export(desk, event.find_stage(desk), "opengotha", out)
        before = facts(desk, codes)
    with importing.create_from_source(tmp_path / "back.tdapp", importing.read_source(out), out.name) as desk:
        assert facts(desk, codes) == before


def rounds_by_player(text):
    """Each player's cells, with opponents by name. OpenGotha marks a forfeit where tdapp leaves the opponent out."""
    rows = [line for line in text.splitlines() if line.strip() and not line.startswith(";")]
    names = [key(re.match(r"[\d ]*(.*?) *\d+[kdpKDP] ", row)[1])[:18] for row in rows]
    cells = [re.findall(r" (\d+)([-+=?])([/!]?)(\w\d|)(?= |$)", row) for row in rows]
    return {
        name: [(sign,) if mark == "!" or n == "0" else (names[int(n) - 1], sign, rest) for n, sign, mark, rest in row]
        for name, row in zip(names, cells, strict=True)
    }


def games_by_name(text):
    names = {id_: key(name) for id_, name in re.findall(r"(?m)^(\d+)\t([^\t]*,[^\t]*)\t", text)}
    games = re.findall(r"(?m)^(\d+)\t(\d+)\t([WB])\t(\d)\t(\d)", text)
    return sorted(
        (names[white], names[black], winner, stones, komi == "0") for white, black, winner, stones, komi in games
    )


@pytest.mark.parametrize("name", EXPORTED)
def test_reports_say_what_opengothas_own_say(name, tmp_path):
    theirs = {end: (GO / "tables" / f"{name}.{end}").read_text("latin-1") for end in ("h9", "tou", "aga.txt")}
    with imported(name, tmp_path) as desk:
        stage = event.find_stage(desk)
        ours = {each: exporting.prepare(desk, stage, each).content.decode("latin-1") for each in ("egf", "ffg", "aga")}
    assert rounds_by_player(ours["egf"]) == rounds_by_player(theirs["h9"])
    assert re.search(r"CL\[.\]", theirs["h9"])[0] in ours["egf"]
    # OpenGotha's FFG file shows forfeits as games, so the comparison is with its table.
    assert rounds_by_player(ours["ffg"]) == rounds_by_player(theirs["h9"])
    assert games_by_name(ours["aga"]) == games_by_name(theirs["aga.txt"]) != []
