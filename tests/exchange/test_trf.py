"""Reading TRF16 and TRF26."""

import datetime
import unicodedata
from fractions import Fraction

import pytest

from tdapp.director.transfer.importing import read_source
from tdapp.engine.errors import BadFile
from tdapp.exchange.base.records import ApartRecord, PenaltyRecord
from tests.chess import row

HALF = Fraction(1, 2)
ROUND_ONE = (row(1, "3 w 1"), row(2, "4 b ="), row(3, "1 b 0"), row(4, "2 w ="))
ALL_PLAY_ALL = (row(1, "0000 - Z, 2 w 1, 3 b 1"), row(2, "3 w 1, 1 b 0, 0000 - Z"), row(3, "2 b 0, 0000 - Z, 1 w 0"))
FULL_ROW = "001    1 wWFM Müller-Løvås, Zoë                 2105 NOR     1500001 2001/04/30  1.0    1     2 w 1"


@pytest.fixture
def read(tmp_path):
    def read(*lines, end="\n", encoding="utf-8"):
        (path := tmp_path / "open.txt").write_bytes(end.join(["012 Lakeside Open", *lines]).encode(encoding))
        return read_source(path)

    return read


def games(record, number=1):
    return [(g.first + 1, g.second + 1, g.result and g.result.code) for g in record.rounds[number - 1].games]


@pytest.mark.parametrize(
    ("line", "end", "encoding"),
    [
        (FULL_ROW, "\r", "utf-8"),
        (FULL_ROW, "\r\n", "latin-1"),
        (FULL_ROW.replace(" ", "\xa0"), "\n", "utf-16"),
        (unicodedata.normalize("NFD", FULL_ROW), "\n", "utf-8-sig"),
        pytest.param(FULL_ROW.replace("Zoë    ", "Zoë"), "\n", "utf-8", id="columns counted in bytes"),
    ],
)
def test_a_player_reads_the_same_however_the_file_was_saved(read, line, end, encoding):
    record = read("### A comment", line, row(2, "1 b 0"), "142 5", end=end, encoding=encoding)
    player = record.players[0]
    assert (player.name, player.title, player.rating, player.country) == ("Müller-Løvås, Zoë", "WFM", 2105, "NOR")
    assert (player.federation_ids, player.sex, str(player.birth_date)) == ({"fide": "1500001"}, "F", "2001-04-30")
    assert games(record) == [(1, 2, "1-0")]


def test_the_oddities_of_real_files(read):
    record = read(
        "092 Individual: Swiss-System",
        row(5, "0000 - +, h, u, 0 - Z"),
        row(1, "2 - +, 3 w =, 2 b d, 3 b 0").replace("      P01", "    g P01"),
        row(2, "1 - -, -, 1 w D"),
        row(3, "4 w 0, 1 b 0, 0000 - =, 1 w 1"),
        row(4, "3 b 0"),
    )
    assert [player.number for player in record.players] == [1, 2, 3, 4, 5] and record.players[0].title == "GM"
    assert [games(record, n) for n in (1, 2)] == [[(1, 2, "+-"), (3, 4, "0-0")], [(1, 3, "½-0")]]
    assert record.rounds[2].games[0].unrated and record.rounds[2].byes == (4,)
    assert [player.asked_byes for player in record.players] == [{}, {}, {3: HALF}, {}, {1: 1, 2: HALF}]
    assert [player.withdrawn for player in record.players] == [False, True, False, True, False]


@pytest.mark.parametrize(
    ("first", "second", "problem"),
    [
        ("2 w 1", "1 b 1", "Line 2: In round 1, players 1 and 2 (line 3) have results that contradict each other"),
        ("2 w 1", "1 b =", "contradict each other: 1 against ="),
        ("2 w +", "1 b +", "contradict each other: + against +"),
        ("2 w 1", "1 b -", "contradict each other: 1 against -"),
        ("2 w 1", "1 b  ", "contradict each other: 1 against a blank"),
        ("2 w 1", "1 w 0", "Line 2: In round 1, players 1 and 2 (line 3) both have White."),
        ("2 - 1", "1 - 0", "have no colours"),
        ("2 w 1", "0000 - Z", "Line 2: In round 1, player 1 plays 2 (line 3), who has no game."),
        ("0000 - U", "7 w 1", "Line 3: In round 1, the opponent 7 is not in the file."),
        ("1 w 1", "0000 - U", "Line 2: In round 1, player 1 is their own opponent."),
        ("2 w X", "1 b 0", 'Line 2: In round 1, "X" is not a result.'),
        ("2 w H", "1 b 0", "H is a round without a game"),
        ("2 w  1", "1 b 0", "in columns 92 to 99"),
    ],
)
def test_a_bad_game_is_refused_with_its_line(read, first, second, problem):
    with pytest.raises(BadFile) as refusal:
        read(row(1) + first.rjust(10), row(2) + second.rjust(10))
    assert problem in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (row(1), "The number 1 is already that of the player in line 2."),
        (row(5).replace("001 ", "001  "), "Its columns are shifted"),
        (row(5).replace("Pat ", "Pat"), "Its columns are shifted: the rating"),
        (row(5).replace("    ", "\t", 1), "It has tabs"),
        (row(5, name=" "), "The name, in columns 15 to 47, is missing."),
        ("142 nine", '"nine" is not a number of rounds'),
        ("152 red", '"red" is not an initial colour.'),
        ("162  W 0.5", "A win must earn more than a draw"),
        ("202 BH/C1,LUCK", "tdapp has no tie-break LUCK"),
        ("240 H   2    9", "There is no player 9 in the file."),
        ("240 H   1    1", "Player 1 asks for H in round 1, but has 3 w 1."),
        ("250       1.0   1   3    1    9", "There is no player 9"),
        ("260   1   5    1", "at least two players"),
    ],
)
def test_a_bad_record_is_refused_with_its_line(read, line, problem):
    with pytest.raises(BadFile) as refusal:
        read(*ROUND_ONE, line)
    assert "Line 6: " in str(refusal.value) and problem in str(refusal.value)


@pytest.mark.parametrize(
    ("lines", "system"),
    [
        (ALL_PLAY_ALL, "round-robin"),
        (("092 Individual: Swiss-System", *ALL_PLAY_ALL), "dutch"),
        (("192 FIDE_DUTCH", *ALL_PLAY_ALL), "dutch"),
        (ROUND_ONE, "dutch"),
        (("092 Team: Round Robin", "013 Rooks", *ROUND_ONE), "dutch"),
        (("192 BERGER_ROUNDROBIN", *ROUND_ONE), "round-robin"),
    ],
)
def test_the_system_is_as_stated_or_else_by_whether_all_have_met(read, lines, system):
    assert read(*lines).system == system


@pytest.mark.parametrize(
    "rules",
    [
        "142 4|152 B|162  W 3.0    D 1.0    P 1.0|240 Z   2    4|250       3.0   1   2    1    2|260   1   4    1    2",
        "XXR 4|XXC black1|XXS W=3 D=1 PAB=1|XXZ 4|XXA    1  3.0  3.0|XXA    2  3.0  3.0|XXP 1 2",
    ],
)
def test_the_records_of_trf26_and_the_older_extensions_say_the_same(read, rules):
    record = read(*ROUND_ONE, *rules.split("|"))
    expected = {"rounds": "4", "initial_colour": "black", "win": "3", "draw": "1", "pairing_bye": "draw"}
    expected |= {"acceleration": "custom", "accelerated_group": "2", "virtual_points": "3 3"}
    assert expected.items() <= record.settings.items()
    assert (record.apart, record.players[3].skips) == ((ApartRecord((0, 1)),), {2})


def test_tie_breaks_baku_rounds_of_a_ban_and_penalties(read):
    lines = "142 5|192 FIDE_DUTCH_BAKU|202 BH-C1/V2024, DE, RTNG|260   2   3    1    2|299          -0.5    1    3"
    record = read(*ROUND_ONE, *lines.split("|"))
    expected = {"tie_breaks": "PTS,BH/C1,DE,Rating", "tiebreak_rules": "2024", "acceleration": "baku"}
    assert expected.items() <= record.settings.items()
    assert (record.apart, record.penalties) == ((ApartRecord((0, 1), {2, 3}),), (PenaltyRecord(2, HALF, 1),))


def test_without_its_record_the_initial_colour_is_that_of_round_one(read):
    late_first = (row(1, "0000 - Z"), row(2, "3 b 1"), row(3, "2 w 0"))
    assert [read(*rows).settings["initial_colour"] for rows in (ROUND_ONE, late_first)] == ["white", "black"]


@pytest.mark.parametrize(
    ("first", "last", "notice"),
    [
        ("2031/04/05", "2031/04/06", ""),
        ("05. 04. 2031", "", ""),
        ("Apr 5, 2031", "", ""),
        ("04/05/2031", "04/13/2031", ""),
        ("05/04/2031", "", "is read with the day first"),
    ],
)
def test_the_first_day_in_free_form(read, first, last, notice):
    record = read(*ROUND_ONE, f"042 {first}", f"052 {last}")
    assert record.start_date == datetime.date(2031, 4, 5)
    assert [notice in each for each in record.notices] == [True] * bool(notice)


def test_what_cannot_be_taken_gets_a_notice(read):
    rows = (row(1, "2 w 1", points="3.0"), row(2, "1 b 0").replace("      P02", "   NM P02"), row(3, "0000 - U"))
    notices = read(*rows, "042 Easter", "142 5", "250       1.0   1   2    2    3", "299 W         1.0").notices
    starts = (
        "The file's acceleration",
        "The special points",
        'The date "Easter"',
        "The points column",
        "These are not",
    )
    assert len(notices) == len(starts) and all(map(str.startswith, notices, starts))


def test_a_player_whose_line_is_damaged_does_not_go_unnoticed(read):
    assert read("062 3", "142 5", row(1), row(2), row(3)[1:]).notices == (
        "These lines begin with no record's code, and are left out: 6.",
        "The file speaks of 3 players, and lists 2.",
    )
