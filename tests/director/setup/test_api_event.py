"""An open event of the Python API."""

import pytest

import tdapp


def test_undo_and_redo_follow_the_draw_from_stage_to_stage(new_event):
    running = new_event(4, "pools-knockout", pool_size=4)
    running.play(3)
    running.desk.close()
    with tdapp.open_event(running.desk.path) as event:
        knock_out = event.pair()
        event.undo()
        assert event.pairings().round == 3
        event.redo()
        assert event.pairings() == knock_out


def test_a_challenge_is_a_match_and_misuse_is_refused(tmp_path):
    with tdapp.create_event(tmp_path / "e.tdapp", "ladder") as event:
        upper, lower = event.add_player("Alder", rating=2000), event.add_player("Birch", rating=1900)
        assert event.challenge(lower, upper) == event.pairings().matches[0]
        assert list(event.standings(by="WINS")[0].values) == ["WINS"]
        with pytest.raises(tdapp.Refusal, match="no match"):
            event.enter_results({2**70: "1-0"})
    event.close()
    with pytest.raises(tdapp.Refusal, match="has been closed"):
        event.players()
