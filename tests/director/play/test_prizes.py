import datetime
from fractions import Fraction

import pytest

from tdapp.director.api import records
from tdapp.director.core.presets import Preset
from tdapp.director.opening.desks import create_event, open_desk
from tdapp.director.people import registration
from tdapp.director.places import bands, prizes
from tdapp.director.places.play_offs import record_play_off
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, results
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.engine.entries.prizes import Basis, Plan, Prize
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tests.events import Running, stored_rows


def won(running, *lines, **options):
    view = prizes.winners(*running.at, plan=Plan(lines, **options))
    return [(row.title, row.winner and row.winner.name.split(",")[0]) for row in view.rows]


def test_bands_and_prizes_are_one_undo_step_each_and_survive_a_restart(new_event):
    running = new_event(12)
    plan = Plan((Prize(Basis.BAND, 2, band=1, award="<€50>"), Prize(Basis.AGE, oldest=9)), True, False)
    before = stored_rows(running.desk.path)
    for _ in range(2):
        bands.set_equal_bands(*running.at, 2)
        prizes.set_prizes(*running.at, plan)
    with open_desk(running.desk.path, write=False) as desk:
        assert prizes.prize_plan(desk, running.stage) == plan
        assert [band.players for band in bands.field(desk, running.stage).bands] == [5, 7]
    running.desk.undo()
    running.desk.undo()
    assert stored_rows(running.desk.path) == before


def test_a_game_without_ranks_is_banded_by_rating(tmp_path):
    with create_event(tmp_path / "e.tdapp", Preset.of_system("manual")) as desk:
        running = Running(desk, event.find_stage(desk))
        with pytest.raises(Refusal, match="No player has a rating"):
            bands.set_equal_bands(*running.at, 2)
        running.add("Last name,Rating\nA,2000\nB,1999\nC,\nD,1200")
        bands.set_bands(*running.at, [Fraction(1500), Fraction(2000)])
        assert [player.band for player in records.player_records(*running.at)] == [0, 1, 2, 2]
        assert desk.last_change.warnings == ("The last band includes 1 player with no rating.",)


def test_too_few_ranks_give_fewer_bands_and_a_warning(new_event):
    running = new_event(5)
    bands.set_equal_bands(*running.at, 4)
    assert running.desk.last_change.warnings == ("Players of one rank stay together, which leaves 2 bands.",)


def test_with_nothing_set_up_the_best_three_of_each_band_win(new_event):
    running = new_event(16, "go-mcmahon", placement="MMS,Rating")
    running.play(2)
    flat = records.standing_records(*running.at, None, ())
    bands.set_equal_bands(*running.at, 2)
    assert records.standing_records(*running.at, None, ()) == flat
    best = sorted((row for row in standings(*running.at).rows if row.band_place <= 3), key=lambda row: row.band)
    titles = [f"{place} in band {band}" for band in "AB" for place in ("1st", "2nd", "3rd")]
    assert won(running) == [(title, row.name[:3]) for title, row in zip(titles, best, strict=True)]


def test_who_never_played_wins_nothing(new_event):
    running = new_event(6, "go-mcmahon", bar="none")
    attendance.set_attendance(*running.at, running.entries("P01"), Attendance.WITHDRAWN)
    drawing.draw_and_publish(*running.at)
    first, second = running.view().matches
    results.enter_results(running.desk, {first.id: "+-", second.id: "1-0"})
    assert {name for _, name in won(running, Prize(Basis.OVERALL, 6))} == {None, *running.tables()[second.table]}


def test_a_tie_is_shown_until_a_play_off_settles_it(new_event):
    running = new_event(2, rounds=1)
    running.play(result="=")
    prizes.set_prizes(*running.at, Plan((Prize(Basis.OVERALL, award="€50"), Prize(Basis.OVERALL, award="€20"))))
    view = prizes.winners(*running.at)
    assert [(row.title, row.award) for row in view.rows] == [("1st overall (tie)", "€50 + €20, shared")] * 2
    assert view.warnings[0].startswith("Tied: 1st overall.")
    assert [row.band_place for row in view.standings.rows] == [1, 1]
    record_play_off(*running.at, running.entries("P02", "P01"), "lot")
    assert won(running, Prize(Basis.OVERALL, 2)) == [("1st overall", "P02"), ("2nd overall", "P01")]


def test_ages_are_taken_on_the_first_day_or_else_today(new_event, monkeypatch):
    running = new_event()
    for name, born in (("Young", "2010-05-03"), ("Unknown", "")):
        registration.add_player(*running.at, {"family_name": name, "birth_date": born}, checked_in=True)
    running.play()
    junior = Prize(Basis.AGE, oldest=15)
    monkeypatch.setattr(event, "now", lambda: datetime.datetime(2026, 5, 3))
    assert won(running, junior) == [("1st under 16", None)]
    event.set_details(running.desk, event.Details("Open", start_date=datetime.date(2026, 5, 2)))
    assert won(running, junior) == [("1st under 16", "Young")]
    assert prizes.winners(*running.at, plan=Plan((junior,))).warnings == (
        "No prize by age can go to the 1 player with no birth date: Unknown.",
    )


def test_a_bye_is_a_win_unless_the_director_says_not(new_event):
    running = new_event(3)
    running.play(3, result="=")
    assert len(won(running, Prize(Basis.WINS, wins=2))) == 3
    assert won(running, Prize(Basis.WINS, wins=2), byes_are_wins=False) == [("2 wins or more", None)]


def test_a_prize_for_a_band_that_is_gone_is_pointed_out(new_event):
    view = prizes.winners(*new_event(4).at, plan=Plan((Prize(Basis.BAND, band=2),)))
    assert view.warnings == ("There is a prize for band C, but no such band.",)
