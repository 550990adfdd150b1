"""Work that must not be done again for each game. These count it, and benchmarks/growth.py times it."""

from tdapp.director.play import results
from tdapp.director.rounds import drawing
from tdapp.director.rounds.pairings import round_view
from tdapp.engine.systems.scheduled import knockout


def test_a_bracket_is_worked_out_as_often_for_many_games_as_for_few(new_event, monkeypatch):
    resolve, calls = knockout.resolve, []
    monkeypatch.setattr(knockout, "resolve", lambda *arguments: calls.append(1) or resolve(*arguments))

    def times(size):
        event = new_event(size, "knockout")
        calls.clear()
        drawing.draw_and_publish(event.desk, event.stage)
        games = round_view(event.desk, event.stage, 1).matches
        results.enter_results(event.desk, {game.id: "1-0" for game in games})
        return len(calls)

    # Both fill a bracket of 32: one with a single game in round 1, and one with sixteen.
    assert times(32) <= times(17)
