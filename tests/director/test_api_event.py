"""Which stage an open event of the Python API works on."""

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
