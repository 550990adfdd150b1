import pytest

from tdapp.engine.errors import BadFile
from tdapp.exchange.base.clock import Clock
from tests.tournament_files import games_of, read, tour


def problems(folder, text):
    with pytest.raises(BadFile, match=r"cup\.tour") as caught:
        read(folder, "cup.tour", text)
    return caught.value.problems


def test_players_games_and_absences(tmp_path):
    record = read(tmp_path, "anything.txt", "\ufeff" + tour())
    assert [(p.name, p.rank, p.correction, p.checked_in, p.skips) for p in record.players] == [
        ("de Mare, Inès", "4d", 0, True, set()),
        ("Odell, Tom", "1k", 1, True, set()),
        ("Xu, Bo", "2p", 0, True, {3}),
        ("Late, Liv", "12k", 0, False, {1}),
    ]
    assert (games_of(record), record.rounds[0].byes, len(record.rounds)) == ([("de Mare", "Odell", 2, "0-1")], (2,), 1)


def test_settings_come_from_the_file_and_else_from_pairgoths_preset(tmp_path):
    record = read(tmp_path, "cup.tour", tour())
    wanted = {"bar": "3d", "placement": "MMS,SOSM-1", "first_seeding": "fold", "mms_absent": "0", "komi": "6.5"}
    wanted |= {"score_weight": "100000000000", "handicap_threshold": "20k"}
    assert {key: record.settings[key] for key in wanted} == wanted
    assert str(Clock.of(record.game_rules)) == "45+15"
    assert read(tmp_path, "cup.tour", tour(pairing={"type": "SWISS"})).system == "swiss"


@pytest.mark.parametrize(("letter", "code"), [("=", "="), ("#", "1-1"), ("0", "0-0"), ("X", "--"), ("?", None)])
def test_results(tmp_path, letter, code):
    assert games_of(read(tmp_path, "cup.tour", tour(games=[[{"t": 1, "w": 11, "b": 12, "r": letter}]])))[0][3] == code


def test_every_bad_line_is_listed(tmp_path):
    games = [{"t": 1, "w": 11, "b": 99}, {"t": 2, "w": 11, "b": 13, "r": "z"}, {"t": 3, "w": 13, "b": 14}]
    assert problems(tmp_path, tour(games=[games]).replace('"rank": -1,', '"rank": "1k",')) == (
        'Line 3: "rank" must be a whole number from -99 to 99, not "1k".',
        "Line 6: There is no player with the id 99.",
        'Line 7: "z" is not a result.',
        "Line 8: Xu, Bo plays twice in round 1.",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tour()[:-40], "damaged or cut short"),
        ("[" * 100_000, "nested more than 50 deep"),
        ('{"pairing": ' + "9" * 5000 + "}", "thousands of digits"),
        ('{"name": "Cup"}', "not a Pairgoth tournament"),
        (tour(type="TEAM3"), "pairs or teams"),
        (tour(rounds=float("nan")), "must be a whole number"),
        (tour(players={}), '"players" must be a list'),
        (tour(games=[7]), "a list of objects for each round"),
        (tour(pairing={"type": "SWISS", "placement": ["LUCK"]}), "LUCK"),
    ],
    ids=["cut", "depth", "digits", "other", "teams", "nan", "players", "games", "criterion"],
)
def test_what_cannot_be_read_is_refused(tmp_path, text, cause):
    assert cause in problems(tmp_path, text)[0]
