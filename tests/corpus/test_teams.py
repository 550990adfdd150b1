"""OpenGotha's team files, against points added up here from the XML."""

from collections import Counter, defaultdict
from xml.etree import ElementTree

import pytest

from tdapp.director.oversight.check import check
from tdapp.director.places.standings import standings
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import line_ups
from tdapp.director.setup import event
from tests.corpus.reference import GO, imported, needs_corpus

pytestmark = needs_corpus


@pytest.mark.parametrize("name", ["juvisy2019", "romania-teams2020", "ligue-ouest-teams2020"])
def test_teams_have_their_games_match_points_and_board_points(name, tmp_path):
    root = ElementTree.parse(GO / "opengotha" / f"{name}.xml")
    size = int(root.find(".//TeamGeneralParameterSet").get("teamSize"))
    seats = {
        (board.get("roundNumber"), board.get("player")): (team.get("teamName").strip(), int(board.get("boardNumber")))
        for team in root.iter("Team")
        for board in team
    }
    points, won, games = defaultdict(Counter), Counter(), set()
    for game in root.iter("Game"):
        number, white, black = (game.get(key) for key in ("roundNumber", "whitePlayer", "blackPlayer"))
        winner = white if "WHITEWINS" in game.get("result") else black
        team, board = seats[number, winner]
        games.add((int(number), board, white, black, int(game.get("handicap")), winner))
        won[number, team] += 1
        points[team].update(BDW=1, BDW1U=int(board == 1), BDW2U=int(board <= 2))
    for (_, team), boards in won.items():
        points[team]["TEAMP"] += (2 * boards >= size) + (2 * boards > size)

    codes, ours = ["TEAMP", "BDW", "BDW1U", "BDW2U"], set()
    with imported(name, tmp_path) as desk:
        assert check(desk) == []
        stage = event.stages(desk)[1].id
        rows, snapshot = standings(desk, stage, by=codes).rows, read_stage(desk, stage).snapshot
        for round_ in snapshot.rounds:
            for board in (board for match in round_.matches for board in line_ups.boards(desk, stage, match.id)):
                names = ["".join(board.names(side).replace(",", "").split()).upper() for side in (0, 1)]
                white, black, winner = names[board.white], names[1 - board.white], names[board.result.scores.index(1)]
                ours.add((round_.number, board.number, white, black, board.handicap, winner))

    assert ours == games
    assert {row.plain_name: row.values for row in rows} == {
        team: {code: points[team][code] for code in codes} for team, _ in seats.values()
    }
    in_order = [(row.values["TEAMP"], row.values["BDW"]) for row in rows]
    assert in_order == sorted(in_order, reverse=True)
