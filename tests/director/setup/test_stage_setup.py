"""Forecasts, pool settings in mid-event, and stages in a list that is split."""

from dataclasses import replace

import pytest

from tdapp.director.api import all_sections
from tdapp.director.core import forecast
from tdapp.director.core.presets import preset_named, presets
from tdapp.director.opening.desks import create_event
from tdapp.director.oversight.check import check
from tdapp.director.play import arranging
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import drawing
from tdapp.director.sections import moving, sections
from tdapp.director.sections.splitting import Split, split
from tdapp.director.setup import event, stage_views, stages
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.systems.registry import SYSTEMS
from tests.events import Running, sign_up_sheet


@pytest.mark.parametrize(
    ("preset", "game"),
    [("pools-knockout", "go"), ("championship", "general"), ("groups", "general"), ("go-mcmahon", "general")],
)
def test_a_preset_takes_what_its_forecast_says(tmp_path, preset, game):
    chosen = replace(preset_named(preset), profile=game)
    outlooks = forecast.preset_outlooks(chosen, 9)
    with create_event(tmp_path / "e.tdapp", chosen) as desk:
        running = Running(desk, event.find_stage(desk))
        running.add(sign_up_sheet(9))
        played = running.play_out()
        assert len(event.stages(desk)) == len(outlooks)
    games = list(map(len, played))
    assert forecast.in_words(outlooks).startswith(f"{len(games)} rounds")
    assert forecast.in_words(outlooks).endswith(f"{sum(games)} games, {max(games)} tables")


def test_a_draft_follows_the_pool_settings_and_a_published_round_says_that_it_cannot(new_event):
    running = new_event(8, "round-robin")
    drawing.draw(*running.at)
    event.change_settings(*running.at, {"pools": "2"})
    assert {frozenset(pair) for pair in running.tables().values()} >= {frozenset({"P02", "P07"})}
    assert {spot.pool for spot in arranging.spots(read_stage(*running.at)).values()} == {0, 1}
    drawing.publish(*running.at)
    before = stage_views.lines(*running.at)
    event.change_settings(*running.at, {"win": "3", "forfeit_win": "3"})
    assert not running.desk.last_change.warnings
    event.change_settings(*running.at, {"pools": "4"})
    assert "nobody changes pool" in running.desk.last_change.warnings[0]
    assert stage_views.lines(*running.at) == before


def test_a_split_keeps_later_starts_and_leaves_picks_and_spots_behind(new_event):
    running = new_event(12, "pools-knockout")
    desk, bracket = running.desk, stages.chain(*running.at)[1]
    assert [ref.name for ref in event.stages(desk)] == ["Pools", "Knock-out"]
    stages.set_starters(desk, bracket, [1, 7])
    stages.set_qualifying(desk, bracket, Qualifying(3, 0, (2, 8)))
    arranging.swap(*running.at, 2, 9)
    drawing.draw(*running.at)
    split(desk, 1, Split("rating", "2494"))
    second = event.find_stage(desk, 2, 2)
    assert event.stages(desk)[3].name == "Under 2494: Knock-out"
    assert [read_stage(desk, second).name(entry) for entry in stage_views.starters(desk, second)] == ["P07, Pat"]
    assert read_rules(desk, second).qualifying == Qualifying(3)
    assert stages.current_qualifying(desk, bracket) == Qualifying(3, 0, (2,))
    assert [(line.spot.pool, line.entry) for line in stage_views.lines(*running.at)] == [(0, e) for e in range(2, 7)]
    assert check(desk) == []


def test_late_starters_and_those_seeded_by_hand_move_to_a_tournament_of_one_stage(new_event):
    running = new_event(8, "pools-knockout")
    desk = running.desk
    stages.set_starters(desk, stages.chain(*running.at)[1], [1])
    arranging.swap(*running.at, 2, 3)
    drawing.draw(*running.at)
    side = sections.add_section(desk, preset_named("knockout"), "Side")
    moving.move(desk, [1, 2], read_rules(desk, side).tournament_id)
    assert [line.name for line in stage_views.lines(desk, side)] == ["P01, Pat", "P02, Pat"]
    assert sum(map(len, running.play_out())) == 6 + 4
    assert check(desk) == []


def test_drawing_all_sections_goes_on_to_the_next_stage(new_event):
    running = new_event(4, "pools-knockout")
    running.play(3)
    all_sections.draw_all(running.desk)
    assert [row.state for row in stage_views.stage_rows(*running.at)] == ["Finished", "Round 1"]


def test_the_smallest_fields_have_a_forecast(new_event):
    for preset in presets().values():
        system = SYSTEMS[preset.system]
        for players in range(4 if system.rotates else 2, 8):
            most = players if system.any_sides else players // 2
            assert all(1 <= o.tables <= most for o in forecast.preset_outlooks(preset, players))
    assert forecast.preset_in_words(presets()["whist"], 3) == "Too few for a match of doubles"
    rows = stage_views.stage_rows(*new_event(0, "pools-knockout").at)
    assert [(row.entrants, row.outlook.matches, row.state) for row in rows] == [(0, 0, "Not begun")] * 2
