"""Directors, their rulings and notes, the log, and what of it reaches paper and the federations."""

import re

import pytest

from tdapp.director.oversight import game_list, incidents, logbook, rulings, statuses
from tdapp.director.papers import printing
from tdapp.director.papers.documents import document
from tdapp.director.people import entries, merging
from tdapp.director.places import prizes
from tdapp.director.places.final_ranking import final_ranking
from tdapp.director.places.standings import explain_place, standings
from tdapp.director.play import attendance, results
from tdapp.director.reading.stage import going_on
from tdapp.director.rounds import drawing
from tdapp.director.setup import directors, event, game_rules, stages
from tdapp.director.setup.game_rules import Conditions
from tdapp.director.transfer import exporting
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tests.events import pdf_pages, stored_rows


def order(running):
    return [(row.place, row.entry) for row in standings(*running.at).rows]


def exported(running, name):
    content = exporting.prepare(*running.at, name).content
    return (content if isinstance(content, bytes) else content["1.tde"]).decode("latin-1")


def test_changes_are_logged_under_whoever_is_at_the_keyboard(new_event):
    running = new_event(4)
    desk = running.desk
    for name in ("Kim", "Åsa"):
        directors.add_director(desk, name)
    for bad, words in (
        (lambda: directors.add_director(desk, "asa"), "already"),
        (lambda: directors.remove_director(desk, 1), "owner"),
    ):
        with pytest.raises(Refusal, match=words):
            bad()
    drawing.draw_and_publish(*running.at)
    directors.take_keyboard(desk, directors.director_named(desk, "asa"))
    match = running.snapshot.rounds[0].matches[0]
    results.enter_result(desk, match.id, "1-0")
    desk.undo()
    assert [(line.who, line.role) for line in event.log(desk)[-4:]] == [("Kim", "owner"), *[("Åsa", "director")] * 3]
    assert [line.text[:4] for line in logbook.search(desk, "asa wins")] == ["Roun", "Undo"]
    # The loser is not named in the line, and is concerned all the same.
    loser, bystander = match.entrants[1], next(e for e in range(1, 5) if e not in match.entrants)
    assert [len(logbook.search(desk, "wins", player=each)) for each in (loser, bystander)] == [2, 0]
    event.set_details(desk, event.Details("Test Open", director="Åsa"))
    assert [(each.name, each.is_owner) for each in directors.directors(desk)] == [("Åsa", True), ("Kim", False)]


def test_a_ruling_on_a_result_needs_a_reason_and_can_be_taken_back(new_event):
    running = new_event(4)
    desk = running.desk
    drawing.draw(*running.at)
    match = running.snapshot.rounds[0].matches[0].id
    with pytest.raises(Refusal, match="draft"):
        rulings.annul(desk, match, "Early")
    running.play(2)
    before = stored_rows(desk.path)
    with pytest.raises(Refusal, match="needs its reason"):
        rulings.set_result(desk, match, "0-1", " ")
    for impossible in ("=", "B+6"):
        with pytest.raises(Objection, match=r"With komi 7\.5"):
            rulings.set_result(desk, match, impossible, "Recount")
    assert stored_rows(desk.path) == before
    rulings.set_result(desk, match, "B+6.5", "Recount")
    assert re.fullmatch(
        r"Ruling: 0 – 1 \(6.5\), in place of 1 – 0 · Round 1, .*Reason: Recount", desk.last_change.label
    )
    rulings.annul(desk, match, "Both had help")
    assert [(each.kind, each.overtaken) for each in rulings.rulings(desk)] == [("result", True), ("annulment", False)]
    rulings.take_back(desk, 2)
    assert (game_list.game_row(desk, match).code, game_list.game_row(desk, match).marks) == ("0-1/6.5", ("by ruling",))
    results.enter_result(desk, match, "0-0")
    rulings.take_back(desk, 1)
    assert (game_list.game_row(desk, match).code, rulings.rulings(desk)) == ("0-0", [])


def test_an_annulled_game_earns_nothing_and_in_a_bracket_is_played_again(new_event):
    pool = new_event(2, "round-robin", no_result="1")
    pool.play(1, "nr")
    assert set(pool.values("PTS").values()) == {1}
    rulings.annul(pool.desk, 1, "Agreed beforehand")
    assert set(pool.values("PTS").values()) == {0}
    cup = new_event(4, "knockout")
    cup.play_out()
    with pytest.raises(Objection, match="This changes"):
        rulings.annul(cup.desk, 1, "Wrong pieces")
    rulings.annul(cup.desk, 1, "Wrong pieces", override=True)
    assert game_list.game_row(cup.desk, 1).code is None
    with pytest.raises(Refusal, match="no points to take off"):
        rulings.penalise(*cup.at, 1, "1", "Noise")


def test_a_penalty_moves_only_the_penalised_and_decides_who_goes_on(new_event):
    running = new_event(4, "round-robin", win="1", draw="0.5")
    running.play_out()
    assert order(running) == [(1, 1), (2, 2), (3, 3), (4, 4)]
    others = running.values("SODOS")
    rulings.penalise(*running.at, 1, "0.5", "Phone rang")
    assert order(running)[:2] == [(1, 1), (2, 2)]
    rulings.penalise(*running.at, 1, "0.5", "And again")
    assert order(running) == [(1, 2), (2, 1), (3, 3), (4, 4)]
    assert (running.values("PTS")["P01"], running.values("SODOS")) == (2, others)
    assert list(going_on(*running.at, Qualifying(1))) == [2]
    assert standings(*running.at, after_round=1).rows[0].values["PTS"] == 1
    story = explain_place(*running.at, 1)
    assert ("Penalty: Phone rang", "-½") in story.sums[0].terms and "smaller penalty" in story.verdicts[0]
    with pytest.raises(Refusal, match="not a number of points"):
        rulings.penalise(*running.at, 1, "-1", "Bonus")


def test_the_disqualified_are_last_of_all_get_no_prize_and_stay_out(new_event):
    running = new_event(4, "round-robin")
    stages.add_stage(*running.at, "knockout", Qualifying(2))
    running.play_out()
    rulings.disqualify(*running.at, 1, "Engine")
    assert [row.entry for row in final_ranking(*running.at).rows] == [2, 3, 4, 1]
    assert [row.winner.entry for row in prizes.winners(*running.at).rows if row.winner] == [2, 3, 4]
    with pytest.raises(Refusal, match="is disqualified"):
        attendance.set_attendance(*running.at, [1], Attendance.HERE)
    rulings.take_back(running.desk, 1)
    attendance.set_attendance(*running.at, [1], Attendance.HERE)
    assert final_ranking(*running.at).rows[0].entry == 1


def test_added_time_is_recorded_for_a_side(new_event):
    running = new_event(3)
    drawing.draw_and_publish(*running.at)
    round_ = running.snapshot.rounds[0]
    for minutes, entry, words in (("0", None, "not a number"), ("5", round_.byes[0], "not in this game")):
        with pytest.raises(Refusal, match=words):
            rulings.add_time(running.desk, 1, minutes, "Alarm", entry=entry)
    rulings.add_time(running.desk, 1, "2,5", "Alarm", entry=round_.matches[0].entrants[0])
    assert "2.5 minutes more for P0" in rulings.rulings(running.desk)[0].text


def test_the_federations_get_no_unrated_game_and_no_event_rating(new_event):
    running = new_event(6, rounds=1)
    running.play(1)
    assert [exported(running, name).count(mark) for name, mark in (("egf", "/w"), ("aga", "\tW\t"))] == [3, 3]
    scores = running.values("NBW")
    rulings.unrate(running.desk, 1, "Teaching game")
    assert running.values("NBW") == scores
    rulings.annul(running.desk, 2, "Wrong opponents")
    entries.edit(*running.at, [1], {"event_rating": "1234"})
    marks = {"egf": "/w", "ffg": "+w", "aga": "\tW\t", "tde": " ? "}
    assert [exported(running, name).count(mark) for name, mark in marks.items()] == [1, 1, 1, 2]
    assert 'rating="2499"' in exported(running, "opengotha") and "1234" not in exported(running, "opengotha")
    game_rules.set_conditions(*running.at, Conditions(), rated=False)
    assert all("marked as unrated" in "".join(exporting.prepare(*running.at, name).obstacles) for name in marks)


def test_fide_gets_an_unrated_tournament_as_unrated_games(new_event):
    running = new_event(2, "chess-round-robin")
    running.play(1)
    game_rules.set_conditions(*running.at, Conditions(), rated=False)
    assert sorted(line.rstrip()[-3:] for line in exported(running, "trf").splitlines() if line[:3] == "001") == [
        "b L",
        "w W",
    ]


def test_paper_has_the_game_rules_and_nothing_private(new_event):
    running = new_event(4, rounds=1)
    desk = running.desk
    with pytest.raises(Refusal, match="not a board size"):
        game_rules.set_conditions(*running.at, Conditions(size="19x13"))
    game_rules.set_conditions(*running.at, Conditions("Japanese", "45+3x30", size="13x13", remarks="<b>No phones"))
    entries.change_rules(*running.at, {"fee": "7.5"})
    entries.edit(*running.at, [1], {"note": "SECRET one", "comment": "By train"})
    running.play(1)
    incidents.note_incident(desk, "SECRET two", player=1, match=1)
    incidents.resolve(desk, 1, "SECRET three")
    rulings.penalise(*running.at, 2, "1", "Hid a stone")
    statuses.go_to(*running.at, Status.CLOSED)

    def printed(name):
        return " ".join(pdf_pages(printing.render([document(*running.at, name)], ".pdf", printing.Paper.A4)[0]))

    assert printed("slips").count("Japanese rules · 13 × 13 · 45 minutes, byo-yomi 3 x 30 seconds · <b>No phones") == 2
    assert "By train" in printed("entries") and "Total 30.00 0.00 0.00 30.00" in printed("fees")
    assert "Hid a stone" in printed("log") and "Hid a stone" in printed("rulings")
    assert "P02, Pat -1" in printed("standings") and "Hid" not in printed("standings")
    for name in ("players", "entries", "fees", "final-results", "games", "rulings", "log"):
        assert "SECRET" not in repr(document(*running.at, name))
    assert [(each.state, each.about[:8]) for each in incidents.incidents(desk)] == [("Resolved", "P01, Pat")]


def test_a_merge_cannot_bring_the_disqualified_back(new_event):
    running = new_event(3)
    rulings.disqualify(*running.at, 1, "Banned")
    for keep, drop in ((1, 2), (2, 1)):
        with pytest.raises(Refusal, match="is disqualified"):
            merging.merge_players(*running.at, keep=keep, drop=drop)
