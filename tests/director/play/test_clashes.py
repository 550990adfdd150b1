"""Tournaments that share a hall."""

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.people import registration
from tdapp.director.play import results
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing, tables
from tdapp.director.rounds.clashes import refuse_clashes
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tests.events import Running, sign_up_sheet


@pytest.fixture
def hall(new_event):
    """Eight players in Main, and six others in Side."""
    main = new_event(8)
    side = Running(main.desk, event.add_tournament(main.desk, preset_named("go-swiss"), name="Side"))
    side.add(sign_up_sheet(6).replace("\nP", "\nQ"))
    return main, side


def give(*ranges):
    tables.set_ranges(ranges[0][0].desk, {read_rules(*each.at).tournament_id: text for each, text in ranges})


def test_games_skip_the_tables_of_another_draft_and_then_stay_at_their_own(hall):
    main, side = hall
    drawing.draw(*main.at)
    side.play()
    assert list(side.tables()) == [5, 6, 7]
    main.play()
    drawing.draw(*side.at)
    assert list(side.tables()) == [5, 6, 7]


def test_games_keep_to_their_range_and_out_of_the_others(hall):
    main, side = hall
    give((side, "2, 4-5"))
    main.play()
    side.play()
    assert (list(main.tables()), list(side.tables())) == ([1, 3, 6, 7], [2, 4, 5])


def test_a_fixed_table_is_kept_free_by_the_other_tournaments(hall):
    main, side = hall
    registration.edit_players(*side.at, side.entries("Q03"), {"fixed_table": "1"})
    drawing.draw(*main.at)
    drawing.draw(*side.at)
    assert "Q03" in side.tables()[1]


def test_a_range_that_is_too_small_says_what_is_missing(hall):
    main, side = hall
    give((main, "1-4"), (side, "4-6"))
    assert "both have 4" in main.desk.last_change.warnings[0]
    tables.set_out_of_use(main.desk, "6")
    drawing.draw(*main.at)
    with pytest.raises(Refusal, match=r"Side needs 2 more tables.*are 4-6. Out of use: 6. In use by Main: 4\."):
        drawing.draw(*side.at)


def test_drafts_follow_an_exchange_of_ranges_in_their_order(hall):
    main, side = hall
    drawing.draw(*main.at)
    drawing.draw(*side.at)
    before = list(main.tables().values())
    give((main, "4-7"), (side, "1-3"))
    assert main.tables() == dict(enumerate(before, 4))
    assert list(side.tables()) == [1, 2, 3]


def test_a_game_cannot_move_to_a_table_of_another_tournament(hall):
    main, side = hall
    give((main, "1-5"))
    drawing.draw_and_publish(*main.at)
    drawing.draw_and_publish(*side.at)
    game = side.view().matches[0].id
    with pytest.raises(Refusal, match="Table 2 has a game of Main"):
        tables.move_game(main.desk, game, 2)
    with pytest.raises(Refusal, match="Table 5 belongs to Main"):
        tables.move_game(main.desk, game, 5)


def test_a_table_that_is_in_use_again_is_a_clash(hall):
    main, side = hall
    main.play()
    drawing.draw(*side.at)
    refuse_clashes(*side.at, 1)
    results.enter_result(main.desk, main.view().matches[1].id, None)
    with pytest.raises(Refusal, match=r"in use by Main: table 2\."):
        refuse_clashes(*side.at, 1)


def test_a_person_who_is_still_playing_elsewhere_is_a_clash(hall):
    main, side = hall
    side.add(sign_up_sheet(2))
    drawing.draw(*main.at)
    drawing.draw(*side.at)
    refuse_clashes(*side.at, 1)
    drawing.publish(*main.at)
    with pytest.raises(Refusal, match=r"Still playing in Main: P0., Pat \(table .\) and P0., Pat"):
        refuse_clashes(*side.at, 1)
    main.finish_round()
    refuse_clashes(*side.at, 1)
