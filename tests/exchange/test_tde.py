import datetime
from fractions import Fraction

import pytest

from tdapp.director.transfer.importing import read_source
from tdapp.engine.errors import BadFile
from tdapp.exchange.aga.tde_lines import read_register_line
from tdapp.exchange.base.records import PlayerList
from tdapp.exchange.tournaments import read_folder
from tests.tournament_files import REGISTER, ROUND_1, games_of, read, written


def problems(folder, files):
    with pytest.raises(BadFile) as caught:
        read_source(written(folder, files))
    return caught.value.name, *caught.value.problems


def test_directives_set_the_tournament_up(tmp_path):
    record = read(tmp_path, "register.tde", REGISTER)
    assert (record.name, record.system, record.game_rules) == ("Harbour Cup # third", "swiss", {"rules": "AGA"})
    assert (record.start_date, record.end_date) == (datetime.date(2031, 5, 17), datetime.date(2031, 5, 18))
    assert (record.settings["rounds"], record.settings["handicap_ceiling"]) == ("4", "9")
    assert record.band_breaks == (2, -5)
    other = read(tmp_path, "register.tde", f"{REGISTER}## mcmahon\n## handicaps min\n## ROUNDS 6\n")
    assert (other.system, other.settings["handicap_ceiling"], other.settings["rounds"]) == ("mcmahon", "0", "6")


def test_players_with_their_flags(tmp_path):
    players = read(tmp_path, "register.tde", REGISTER).players
    assert [(p.name, p.rank, p.rating, p.club, p.federation_ids.get("aga"), p.skips) for p in players] == [
        ("de Mare, Inès Luz", "4d", None, "Quay", "7001", set()),
        ("O'Dell, Tom", "2d", 2185, "", "7002", set()),
        ("Reed, Ann, Jr.", "1k", 2050, "", "7003", {4}),
        ("Xu, Bo", "5k", None, "Quay", "7004", {2}),
        ("Ude, Ike", "5k", 1551, "", "7005", {3}),
        ("Vik, Liv", "12k", None, "", "7006", set()),
        ("Gone, Al", "12k", 900, "", "7007", set()),
        ("House", "20k", None, "", None, set()),
    ]
    assert [p.name for p in players if p.withdrawn] == ["Gone, Al"]
    assert [p.name for p in players if p.standby] == ["House"]


@pytest.mark.parametrize(
    ("line", "name", "strength", "flags"),
    [
        ("1 Vik 11, Liv 3k", "Vik 11, Liv", "3K", ()),
        ("1 Vik, Liv 10 kyu bye", "Vik, Liv", "10K", ("bye",)),
        ("1 Vik, Liv 3 Dan", "Vik, Liv", "3D", ()),
        ("1 Vik,Liv -4,5", "Vik, Liv", "-4.5", ()),
        ("1 Vik −4,5 note=a,b", "Vik", "-4.5", ("NOTE=a,b",)),
        ("1\tVik,\xa0Liv\t3 drop", "Vik, Liv", "3", ("drop",)),
    ],
)
def test_strengths_as_people_type_them(line, name, strength, flags):
    player = read_register_line(line)
    assert (player.name, player.strength, player.flags) == (name, strength, flags)


@pytest.mark.parametrize(
    ("directives", "breaks"),
    [
        ("## BAND_BREAKS -10,5 3d", (3, Fraction(-21, 2))),
        ("## BAND_BREAKS 1d,4k # as last year", (1, -4)),
        ("## BANDS 2", (-1,)),
        ("## BANDS 2\n## BAND_BREAKS 3k", (-3,)),
        ("## BAND 30k 6k\n## BAND 7d 1d\n## BAND 1k 5k", (1, -5)),
        ("## ROUNDS 3", ()),
    ],
)
def test_band_directives(tmp_path, directives, breaks):
    players = "1 A 3d\n2 B 1k\n3 C 4k\n4 D 9k\n"
    assert read(tmp_path, "register.tde", f"{directives}\n{players}").band_breaks == breaks


def test_a_rating_of_zero_is_unknown(tmp_path):
    record = read(tmp_path, "register.tde", "## ROUNDS 3\nTMP1 New, Kid 0.0\n")
    assert (record.players[0].rank, record.players[0].rating) == ("", None)
    assert "Line 2: New, Kid" in record.notices[0] and "30k" in record.notices[0]


def test_every_bad_line_is_listed_and_a_duplicate_names_both(tmp_path):
    text = "## ROUNDS many\nUSA0012 A, B 3k\nC, D 4k\n12 E, F 5k\nUS-3 G, H 1d\n4 I, J 3p\n5 K, L\n## BAND_BREAKS 1x\n"
    name, *found = problems(tmp_path, {"register.tde": text})
    assert name == "register.tde"
    assert [problem.partition(":")[0] for problem in found] == [f"Line {n}" for n in (1, 3, 4, 5, 6, 7, 8)]
    assert found[2] == "Line 4: E, F has the id USA12, which is also on line 2."


@pytest.mark.parametrize("names", [("register.tde", "1.tde"), ("REGISTER.TDE", "1.TDE")])
def test_round_files_are_read_from_the_register_its_folder_or_a_round(tmp_path, names):
    register = written(tmp_path, dict(zip(names, (REGISTER, ROUND_1), strict=True)))
    record = read_source(register)
    assert record == read_folder(tmp_path) == read_source(tmp_path / names[1])
    assert games_of(record) == [("de Mare", "O'Dell", 2, "1-0"), ("Reed", "Xu", 4, "0-1"), ("Ude", "Vik", 7, None)]
    assert record.rounds[0].games[1].komi == -5


@pytest.mark.parametrize(
    ("round_file", "byes", "absent"),
    [
        ("1 2 w 0 7\n3 4 w 0 7", ["E"], ["Dropped"]),
        ("1 2 w 0 7", [], ["C", "D", "E", "Dropped"]),
        ("1 2 w 0 7\n# BYE: usa4 D", ["D"], ["C", "E", "Dropped"]),
    ],
)
def test_who_had_the_bye(tmp_path, round_file, byes, absent):
    register = "1 A 1k\n2 B 1k\n3 C 1k\n4 D 1k\n5 E 1k\n6 Dropped 1k DROP\n7 Standby 1k BYE"
    record = read_source(written(tmp_path, {"register.tde": register, "1.tde": round_file}))
    assert [record.players[at].name for at in record.rounds[0].byes] == byes
    assert [player.name for player in record.players if 1 in player.skips] == absent


def test_a_round_file_is_named_with_its_bad_lines(tmp_path):
    games = "7001 7002 w 0 7\n7002 7003 w 0 7\n7004 9 w 0 7\n7005 7006 j 0 7\n7005 7006 w\n"
    assert problems(tmp_path, {"register.tde": REGISTER, "1.tde": games})[:4] == (
        "1.tde",
        "Line 2: USA7002 already has a game on line 1.",
        "Line 3: The register has no USA9.",
        'Line 4: "j" is not a result. Write w, b or ?.',
    )


def test_an_empty_last_round_is_left_out_with_a_notice(tmp_path):
    record = read_source(written(tmp_path, {"register.tde": REGISTER, "1.tde": ROUND_1, "2.tde": ""}))
    assert (len(record.rounds), record.notices[0]) == (1, "2.tde has no games, and is left out.")


@pytest.mark.parametrize(("piece", "cause"), [("#\n", "more than 50000 lines"), ("# ", "Line 2: It is longer than")])
def test_limits(tmp_path, piece, cause):
    assert cause in problems(tmp_path, {"register.tde": "## ROUNDS 3\n" + piece * 50_001})[1]


def test_reading_stops_at_two_hundred_problems(tmp_path):
    found = problems(tmp_path, {"register.tde": "## ROUNDS 3\n" + "1 Nobody\n" * 999})
    assert (len(found), found[-1]) == (202, "Reading stopped after 200 problems.")


def test_a_round_needs_the_one_before(tmp_path):
    assert "no 1.tde" in problems(tmp_path, {"register.tde": REGISTER, "2.tde": ROUND_1})[1]


def test_a_folder_needs_a_register(tmp_path):
    with pytest.raises(BadFile, match=r"no register\.tde"):
        read_folder(tmp_path)


def test_the_content_tells_a_register_from_a_list(tmp_path):
    assert read(tmp_path, "a.txt", "USA1 Vik, Liv 3k\nTMP1 Xu, Bo 2d\n").origin.keys() == {"tde"}
    assert isinstance(read(tmp_path, "b.tde", "Last name,First name,Rank\nVik,Liv,3k\n"), PlayerList)
