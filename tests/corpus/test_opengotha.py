"""Imports, standings, weights and draws against OpenGotha's and Pairgoth's own output."""

import gzip
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import rustworkx

from tdapp.director.oversight.check import check
from tdapp.director.places.standings import standings
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.systems.go import weights
from tdapp.engine.systems.go.draw import draw, field_of
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.reasons import Reviewer
from tdapp.engine.systems.go.scales import WeightedScale
from tdapp.engine.systems.go.weights import Term
from tests.corpus.reference import GO, before_round, expected, imported, names_in, needs_corpus, snapshot_of

pytestmark = needs_corpus

TOURNAMENTS = names_in(GO / "opengotha", "*.xml")
COSTS = {
    "baseDuplicateGameCost": Term.REMATCH,
    "baseRandomCost": Term.RANDOM,
    "baseBWBalanceCost": Term.COLOUR,
    "mainCategoryCost": Term.CATEGORY,
    "mainScoreDiffCost": Term.SCORE,
    "mainDUDDCost": Term.DRAW_UP,
    "mainSeedCost": Term.SEEDING,
    "secHandiCost": Term.HANDICAP,
    "secGeoCost": Term.GEOGRAPHY,
}


def key(*parts):
    return "".join("".join(parts).split()).upper()


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_standings_equal_opengothas(name, tmp_path):
    rows = expected(name, "standings")
    codes = list(rows[0])[list(rows[0]).index("SMMS") :]
    with imported(name, tmp_path) as desk:
        assert check(desk) == []
        stage = event.find_stage(desk)
        view, placement = standings(desk, stage, by=codes), read_stage(desk, stage).snapshot.settings.placement
    ours = {key(row.plain_name.replace(", ", "")): row for row in view.rows}
    pairs = [(row, ours[key(row["name"], row["first_name"])]) for row in rows]

    assert (view.after_round, len(view.rows)) == (int(rows[0]["after_round"]), len(rows))
    faulty = {"SOSM-1"} if name == "bosp2024" else set()
    for theirs, own in pairs:
        assert own.place == int(theirs["place"]), theirs["name"]
        for code in set(codes) - faulty - {"DC", "SDC"}:
            assert own.values[code] == Fraction(theirs[code]), (theirs["name"], code)
    for code in {"DC", "SDC"} & set(placement):
        earlier = placement[: placement.index(code)]
        for (theirs, own), (their_other, own_other) in combinations(pairs, 2):
            if all(theirs[c] == their_other[c] for c in earlier):
                their_order = np.sign(float(theirs[code]) - float(their_other[code]))
                own_order = np.sign(float(own.values[code] - own_other.values[code]))
                assert own_order == their_order, (theirs["name"], their_other["name"])


@pytest.mark.parametrize("name", sorted(set(names_in(GO / "weights", "*.gz"))))
def test_every_weight_term_agrees(name, tmp_path):
    snapshot = snapshot_of(name, tmp_path)
    ids = {key(e.family_name, e.given_name): e.id for e in snapshot.entrants}
    for path in (GO / "weights").glob(f"{name}.R*.txt.gz"):
        number = int(re.search(r"\.R(\d+)", path.name)[1])
        text = gzip.decompress(path.read_bytes()).decode()
        blocks = [
            dict(line.split("=", 1) for line in f"Player1Name{b}".strip().splitlines())
            for b in text.split("Player1Name")[1:]
        ]
        first, second = ([ids[key(block[f"Player{n}Name"])] for block in blocks] for n in (1, 2))
        members = (
            {*first, *second} if name == "bosp2024" else {e.id for e in snapshot.entrants if number not in e.skips}
        )
        field = Field(before_round(snapshot, number), number, members)
        a, b = field.at(first), field.at(second)
        terms = dict(weights.terms(field, a, b))
        for cost, term in COSTS.items():
            theirs = np.array([int(float(block[cost])) for block in blocks])
            assert np.abs(terms.get(term, 0) - theirs).max() <= 10, (path.name, cost)
        totals = np.array([int(float(block["totalCost"])) for block in blocks])
        assert np.abs(WeightedScale(field).table[a, b] - totals).max() <= 10, path.name


@pytest.mark.parametrize("name", TOURNAMENTS)
def test_each_round_drawn_again_is_the_optimum(name, tmp_path):
    whole = snapshot_of(name, tmp_path)
    whole = replace(whole, settings=replace(whole.settings, look_ahead=False))
    ids = {key(e.family_name, e.given_name): e.id for e in whole.entrants}
    # The import trims stray spaces from names, which gives those players other lots for colour.
    spellings = [
        (p.get("name"), p.get("firstName")) for p in ElementTree.parse(GO / "opengotha" / f"{name}.xml").iter("Player")
    ]
    respelt = {key(*parts) for parts in spellings if any(part != " ".join(part.split()) for part in parts)}
    for round_ in whole.rounds:
        snapshot, players = before_round(whole, round_.number), sorted(round_.playing)
        field = field_of(snapshot, round_.number, players)
        table = WeightedScale(field).table
        graph = rustworkx.PyGraph()
        graph.add_nodes_from(range(len(table)))
        graph.add_edges_from([(a, b, int(table[a, b])) for a, b in combinations(field.at(players).tolist(), 2)])
        best = sum(int(table[pair]) for pair in rustworkx.max_weight_matching(graph, True, weight_fn=int))

        games = draw(snapshot, DrawRequest(round_.number, tuple(players))).pairings

        assert sorted(entry for game in games for entry in (game.first, game.second)) == players
        assert sum(int(table[field.index[game.first], field.index[game.second]]) for game in games) == best
        reviewer = Reviewer(field)
        for theirs in expected(name, "repaired"):
            if int(theirs["round"]) == round_.number:
                white, black = ids[key(theirs["white"])], ids[key(theirs["black"])]
                game = reviewer.arrange(black, white)
                assert game.handicap == int(theirs["handicap"]), theirs
                assert game.first == white or {theirs["white"], theirs["black"]} & respelt, theirs
