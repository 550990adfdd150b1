"""A ladder's order, its challenges, and what results and corrections do."""

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.play import results
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import progress
from tdapp.director.seasons import game_changes, games, ladder, ladder_view, nights
from tdapp.director.sections import moving, sections
from tdapp.director.setup import event
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.snapshot import Attendance
from tests.events import stored_rows


def why_not(club, name):
    return {target.name: target.why_not for target in ladder_view.targets(*club.at, club[name])}


def join(club, name, rating):
    registration.add_player(*club.at, {"family_name": name, "rating": str(rating)})


def test_the_first_order_follows_the_entries_until_the_first_challenge(new_club):
    club = new_club("ABC")
    join(club, "X", 2050)
    assert club.order == "AXBC"
    event.change_settings(*club.at, {"first_order": "entry"})
    assert club.order == "ABCX"
    event.change_settings(*club.at, {"first_order": "lot", "seed": "5"})
    by_lot = club.order
    assert sorted(by_lot) == sorted("ABCX") and by_lot not in ("AXBC", "ABCX")
    club.challenge(by_lot[1::-1])
    event.change_settings(*club.at, {"first_order": "rating"})
    join(club, "Y", 2500)
    assert club.order == f"{by_lot}Y"


def test_an_order_by_hand_is_where_the_records_start(new_club):
    club = new_club("ABCD", first_order="hand")
    ladder.move(*club.at, club["D"], 1)
    ladder.move(*club.at, club["D"], 2)
    club.challenge("CB")
    assert club.order == "ADBC"
    assert (club.rung("D").record.start, club.rung("D").record.best) == (2, 2)
    assert [reign.name for reign in ladder_view.records(*club.at).reigns] == ["A"]
    with pytest.raises(Refusal, match="no position 5"):
        ladder.move(*club.at, club["A"], 5)


def test_joining_by_rating_or_at_random_is_never_at_the_top(new_club):
    club = new_club("ABCD", joining="rating")
    club.challenge("BA")
    join(club, "X", 1900)
    join(club, "Y", 2900)
    assert club.order == "AYBCXD"
    event.change_settings(*club.at, {"joining": "random"})
    places = []
    for name in "PQR":
        join(club, name, 1000)
        places.append(len(club.order) - club.rung(name).position)
    assert club.order[0] == "A" and any(places)


@pytest.mark.parametrize(
    ("settings", "orders"),
    [
        ({}, {"1-0": "AEBCDF", "0-1": "ABCDEF", "=": "ABECDF", "+-": "ACDEBF", "-+": "ABCDFE", "--": "ABCDEF"}),
        (
            {
                "on_win": "switch",
                "on_draw": "none",
                "on_forfeit_win": "defender-out",
                "on_forfeit_loss": "challenger-out",
            },
            {"7-5": "AECDBF", "=": "ABCDEF", "+-": "ACDEF", "-+": "ABCDF", "nr": "ABCDEF"},
        ),
        ({"on_win": "defender-last", "match": "best-of-3"}, {"1-0": "ABCDEF", "1-0 0-1 1-0": "ACDEFB"}),
    ],
)
def test_what_a_result_does(new_club, settings, orders):
    club = new_club("ABCDEF", **settings)
    match, found = club.challenge("EB"), {}
    for result in orders:
        club.score(match, result)
        found[result] = club.order
    assert found == orders
    assert check(club.desk) == []


def test_a_handicap_game_gives_the_defender_white_and_time_counts_as_a_forfeit(new_club):
    club = new_club("ABCDEF", "go-ladder")
    match = club.challenge("EB")
    game = club.game(match)
    assert ([seat.name for seat in game.seats], game.game.handicap, game.challenger_name) == (["B", "E"], 3, "E")
    club.score(match, "B+2.5")
    assert club.order == "AEBCDF"
    club.score(match, "B+T")
    assert club.order == "ACDEBF"
    game_changes.change_game(*club.at, match, handicap=0, swap=True)
    game = club.game(match)
    assert ([seat.name for seat in game.seats], game.game.handicap, game.result) == (["E", "B"], 0, "1 – 0 (T)")
    assert club.order == "ACDEBF"
    with pytest.raises(Refusal, match="from 0 to 9"):
        club.challenge("FB", handicap=12)


@pytest.mark.parametrize(("roles", "order"), [("end", "CDAB"), ("start", "DABC")])
def test_the_challenger_is_whoever_is_lower_at_the_end_or_at_the_start(new_club, roles, order):
    club = new_club("ABCD", roles_stay=roles)
    slow = club.challenge("DC")
    club.play("DA")
    ladder.move(*club.at, club["A"], 2)
    assert club.order == "DABC"
    club.score(slow, "0-1")
    assert club.order == order


def test_every_broken_rule_is_named_and_the_director_can_allow_it(new_club):
    club = new_club("ABCDEF", range=2, challenges=1, defences=1)
    club.challenge("CB")
    club.challenge("FE")
    before = stored_rows(club.desk.path)
    with pytest.raises(Objection) as objection:
        club.challenge("FB")
    assert str(objection.value).splitlines() == [
        "Out of range: F is 6th and may challenge up to the 4th, but B is 2nd.",
        "F has made 1 open challenge, and the limit is 1.",
        "B has 1 open defence, and the limit is 1.",
    ]
    with pytest.raises(Objection, match=r"(?s)upwards.*open game already"):
        club.challenge("BC")
    with pytest.raises(Refusal, match="themselves"):
        club.challenge("DD", override=True)
    assert stored_rows(club.desk.path) == before
    assert why_not(club, "D") == {
        "A": "is out of range",
        "B": "has 1 open defence, and the limit is 1",
        "C": "",
        "E": "is below",
        "F": "is below",
    }
    assert club.game(club.challenge("FB", override=True)).label == "allowed by the director"
    assert "Overridden: Out of range" in event.log(club.desk)[-1].text


def test_the_most_generous_range_applies_and_the_top_may_defend_more(new_club):
    club = new_club(
        "ABCDEFGH", range=1, range_by_rating="yes", rating_offset=1, defences=1, top_places=1, top_defences=2
    )
    ladder.move(*club.at, club["C"], 8)
    assert [name for name, why in why_not(club, "C").items() if not why] == list("EFGH")
    event.change_settings(*club.at, {"range_percent": "100"})
    for pair in ("DA", "EA", "FB"):
        club.challenge(pair)
    assert [why_not(club, "G")[name][-10:] for name in "AB"] == ["limit is 2", "limit is 1"]
    with pytest.raises(Refusal, match="needs a range"):
        event.change_settings(*club.at, {"range": "0", "range_percent": "0", "range_by_rating": "no"})


def test_a_rematch_waits_in_both_directions_but_not_after_no_result(new_club, calendar):
    club = new_club("ABC", rematch_wait=7)
    club.play("CB", "nr")
    club.play("CB")
    calendar.wait(6)
    with pytest.raises(Objection, match="may have a rematch from 14 Jan 2031"):
        club.challenge("BC")
    assert ladder.due(*club.at) == []
    calendar.wait(1)
    [item] = ladder.due(*club.at)
    assert item.text == "The rematch wait is over for 1 game of 7 Jan 2031: C – B."
    ladder.confirm(*club.at, [item.key])
    assert ladder.due(*club.at) == []
    club.challenge("BC")


def test_a_rematch_can_wait_for_club_nights(new_club, calendar):
    club = new_club("ABC", rematch_wait=2, wait_in_nights="nights")
    club.play("CB", "0-1")
    calendar.wait(30)
    nights.start_night(*club.at)
    club.attend("A")
    assert why_not(club, "C")["B"] == "rematch in 1 club night"
    calendar.wait(1)
    assert why_not(club, "C")["B"] == ""


def test_results_apply_in_the_order_of_their_lines(new_club):
    club = new_club("ABC")
    first, second = club.challenge("BA"), club.challenge("CA")
    results.enter_result_list(club.desk, f"{second},1-0\n{first},1-0".encode(), "results")
    assert club.order == "CBA"
    club.desk.undo()
    results.enter_result_list(club.desk, f"{first},1-0\n{second},1-0".encode(), "results")
    assert club.order == "BCA"


def test_a_correction_replays_the_ladder_under_the_rules_of_the_time(new_club):
    club = new_club("ABCDE")
    old = club.play("DB", "0-1")
    club.play("ED")
    event.change_settings(*club.at, {"on_win": "switch"})
    assert club.order == "ABCED"
    club.score(old, "1-0")
    assert club.order == "AEDBC"
    assert "replayed: E goes from 4th to 2nd, D goes from 5th to 3rd" in club.warnings
    assert club.game(old).effect == "D 4 → 2; B 2 → 3"
    club.desk.undo()
    assert club.order == "ABCED"


def test_clearing_a_result_asks_before_it_breaks_a_limit(new_club):
    club = new_club("ABC")
    old = club.play("CB", "0-1")
    club.challenge("CB")
    with pytest.raises(Objection, match="B and C would have 2 open games"):
        club.score(old, None)
    club.score(old, None, override=True)
    assert len(club.rung("C").challenging) == 2


def test_pair_tonight_seats_open_challenges_and_makes_legal_ones(new_club):
    club = new_club("ABCDEFGH", range=2)
    made = club.challenge("DB")
    club.attend("H", Attendance.EXPECTED)
    plan = nights.tonight(*club.at)
    assert [("".join(s.names), s.match) for s in plan.suggestions][:2] == [("CA", None), ("DB", made)]
    assert len(plan.suggestions) == 3 and len(plan.left_out) == 1 and "H" not in plan.left_out
    assert nights.pair(*club.at, plan.suggestions[:2]) == 1
    assert [(game.table, game.challenger_name) for game in games.games(*club.at)] == [(1, "C"), (2, "D")]
    assert {name for s in nights.tonight(*club.at).suggestions for name in s.names} <= set("EFG")
    game_changes.leave_table(*club.at, made)
    assert made in [s.match for s in nights.tonight(*club.at).suggestions]


def test_pair_tonight_prefers_those_who_have_not_met_lately(new_club, calendar):
    club = new_club("ABCD")
    met = set()
    for _ in range(3):
        nights.pair_all(*club.at)
        met |= {frozenset(pair) for pair in club.open_pairs()}
        results.enter_results(club.desk, {game.id: "0-1" for game in games.games(*club.at) if game.is_on})
        calendar.wait(7)
    assert len(met) == 6


def test_a_table_of_an_earlier_night_is_free(new_club, calendar):
    club = new_club("ABCD")
    nights.pair_all(*club.at)
    with pytest.raises(Refusal, match="missing 2 results"):
        nights.pair_all(*club.at)
    calendar.wait(7)
    club.attend("AB", Attendance.EXPECTED)
    nights.pair_all(*club.at)
    assert [(game.table, game.challenger_name) for game in games.games(*club.at)] == [(1, "D"), (None, "B")]


def test_a_new_night_clears_only_the_old_check_ins(new_club, calendar):
    club = new_club("ABC")
    calendar.wait(7)
    join(club, "X", 1000)
    assert progress(*club.at).step_label == "Start a club night"
    nights.start_night(*club.at)
    assert [rung.name for rung in ladder_view.rungs(*club.at) if rung.is_here] == ["X"]
    assert progress(*club.at).step_label == "Check players in"


def test_only_a_game_at_a_table_keeps_its_players_from_another_section(new_club):
    club = new_club("ABCD")
    club.challenge("BA")
    club.challenge("DC")
    side = sections.add_section(club.desk, preset_named("go-swiss"), "Blitz")
    moving.enter_also(club.desk, [club["A"], club["B"]], read_rules(club.desk, side).tournament_id)
    drawing.draw_and_publish(club.desk, side)
    nights.pair_all(*club.at)
    assert [(game.table, game.challenger_name) for game in games.games(*club.at)] == [(2, "D"), (None, "B")]


def test_records_and_reigns(new_club, calendar):
    club = new_club("ABCD", fame_streak=2, crown_defences=2)
    club.play("BA", "0-1")
    calendar.wait(10)
    club.play("DA")
    calendar.wait(21)
    for pair, result in (("AD", "="), ("CD", "nr"), ("CD", "0-1"), ("CB", "1-0")):
        club.play(pair, result)
    assert club.order == "DACB"
    king, faller = club.rung("D"), club.rung("B")
    assert (king.record.start, king.record.best, king.record.streak, king.score) == (4, 1, 3, "2–1–0")
    assert (king.movement, king.last_movement, faller.movement, faller.last_movement) == ("", "+3", "−1", "−1")
    assert (club.rung("A").record.streak, club.rung("A").record.best) == (1, 1)
    [item] = ladder.due(*club.at)
    assert item.text == "D has held the top for 21 days and 2 defences."
    ladder.confirm(*club.at, [item.key])
    records = ladder_view.records(*club.at)
    assert [(r.name, r.days, r.defences, r.crowning) for r in records.reigns] == [
        ("D", 21, 2, "7 Feb 2031, at 1800"),
        ("A", 10, 1, ""),
    ]
    assert [(streak.name, streak.length) for streak in records.streaks] == [("D", 3)]
    assert [order.index(club["D"]) + 1 for _, order in records.history] == [4, 4, 1, 1]
    with pytest.raises(Refusal, match="was crowned on 7 Feb"):
        ladder.crown(*club.at)


def test_a_result_stays_provisional_when_the_colours_are_swapped(new_club):
    club = new_club("AB", "go-ladder")
    club.score(match := club.challenge("BA"), "1-0", provisional=True)
    game_changes.change_game(*club.at, match, swap=True)
    assert club.game(match).is_provisional


def test_of_an_odd_number_the_king_is_not_the_one_left_out(new_event):
    running = new_event(5, "king-of-the-hill")
    nights.pair_all(*running.at)
    assert running.entry("P01") in {entry for game in running.snapshot.dated for entry in game.match.entrants}
