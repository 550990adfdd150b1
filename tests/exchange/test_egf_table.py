from fractions import Fraction

import pytest

from tdapp.engine.errors import BadFile, Refusal
from tdapp.exchange.base.clock import Clock
from tests.tournament_files import TABLE, games_of, read


def test_players_games_and_header(tmp_path):
    record = read(tmp_path, "anything.txt", TABLE)
    assert [(p.name, p.rank, p.country, p.club, p.federation_ids.get("egf"), p.skips) for p in record.players] == [
        ("De Mare, Inès", "4d", "FR", "75Qu", "10000001", set()),
        ("Odell, Tom", "2d", "UK", "", None, set()),
        ("Reed, Ann", "1k", "", "Quay", None, set()),
        ("Xu, Bo", "5k", "CN", "Quay", "10000004", {3}),
    ]
    assert games_of(record, 2) == [("Reed", "De Mare", 0, "="), ("Odell", "Xu", 3, "1-0")]
    assert (games_of(record, 3), record.rounds[2].byes) == ([("Odell", "Reed", 0, "+-")], (0,))
    assert (record.name, record.venue, record.system, record.settings["komi"]) == (
        "Harbour Cup",
        "Bodø",
        "swiss",
        "6.5",
    )
    assert record.notices == ()


@pytest.mark.parametrize(("name", "stones"), [("cup.h0", 6), ("cup.h2", 4), ("cup.h9", 0)])
def test_an_unstated_handicap_follows_the_ending(tmp_path, name, stones):
    game = games_of(read(tmp_path, name, "1 Xu Bo 5 CN xxxx 2+ 1\n2 Odell Tom 2d UK xxxx 1- 0\n"))[0]
    assert game == (("Odell", "Xu", stones, "0-1") if stones else ("Xu", "Odell", 0, "1-0"))


@pytest.mark.parametrize(
    ("days", "first", "notices"),
    [
        ("2031/5/17", "2031-05-17", 0),
        ("04/05/2031", "None", 1),
        ("2031-02-30", "None", 1),
        ("2031-05-17,2030-01-01", "2031-05-17", 1),
    ],
)
def test_a_doubtful_date_is_left_out_with_a_notice(tmp_path, days, first, notices):
    record = read(tmp_path, "cup.h9", TABLE.replace("2031-05-17,2031-05-18", days))
    assert (str(record.start_date), record.end_date, len(record.notices)) == (first, None, notices)


def test_mcmahon_scores_give_the_bar_the_floor_and_corrections(tmp_path):
    rows = ["5d NO x 32 2+ 0=", "2d NO x 31 1- 0=", "2d NO x 33 4+ 0=", "3k NO x 27 3- 0=", "25k NO x 11 6+ 0="]
    text = "".join(f"{n} P{n} Pat {row}\n" for n, row in enumerate([*rows, "22k NO x 10 5- 0="], 1))
    record = read(tmp_path, "cup.h9", text)
    assert (record.system, record.settings["bar"], record.settings["floor"]) == ("mcmahon", "2d", "20k")
    assert [player.correction for player in record.players] == [0, 0, 1, 0, 0, 0]
    assert (record.settings["mms_absent"], record.players[0].skips) == ("0.5", {2})


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("1-/b0", "1+/w0", "Line 9: In round 1 this line and line 10 disagree on the colours."),
        ("1=/w0", "1+/w0", "Line 9: In round 2 this line and line 11 disagree on the result."),
        ("3-/b2", "3-/b5", "Line 11: In round 1 this line and line 12 disagree on the handicap."),
        ("0+ ", "9+ ", "Line 9: In round 3 the opponent is row 9, but there is no such other row."),
        ("0+ ", "4+ ", "Line 9: In round 3 the opponent is row 4, whose line 12 does not say so."),
        ("  3+!w0", "", "Line 10: The row has 2 rounds, and the others have 3."),
        ("4+/w3", "4*", 'Line 10: "4*" is neither a score nor a round such as 12+/w0.'),
    ],
)
def test_a_table_that_contradicts_itself_is_refused(tmp_path, old, new, problem):
    with pytest.raises(BadFile) as caught:
        read(tmp_path, "cup.h9", TABLE.replace(old, new))
    assert caught.value.problems == (problem,)


@pytest.mark.parametrize(
    ("typed", "adjusted", "classes"),
    [
        ("45+15", 75, "AD"),
        ("60+3x30", Fraction("82.5"), "AD"),
        ("30+15/300", 50, "CX"),
        ("40", 40, "CX"),
        ("20", 20, "XX"),
    ],
)
def test_a_clock_gives_the_adjusted_time_and_the_class(typed, adjusted, classes):
    clock = Clock.of(Clock.read(typed).as_rules)
    assert (str(clock), clock.adjusted_minutes) == (typed, adjusted)
    assert clock.egf_class(online=False) + clock.egf_class(online=True) == classes


@pytest.mark.parametrize("typed", ["an hour", "45+0/300", "45+"])
def test_what_is_no_clock_is_refused(typed):
    with pytest.raises(Refusal, match="is not a clock"):
        Clock.read(typed)
