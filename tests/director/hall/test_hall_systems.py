"""The hall, for the systems that have no rounds or no human players."""

import datetime

from tdapp.director.hall.content import Publishing
from tdapp.director.play import results
from tdapp.director.programs import rounds
from tdapp.director.programs.playing import Referee
from tdapp.director.seasons import games, ladder, ladder_view, league, nights
from tdapp.engine.systems.seasons.ladder.facts import Cause
from tests.halls import NAMES, lines, panels
from tests.players import tournament


def by_key(running, **options):
    return {panel.key.split("-")[0]: panel for panel in panels(running, **options).values()}


def test_a_ladder_shows_its_order_and_its_open_challenges(new_event):
    assert panels(new_event(preset="ladder")) == {}
    running = new_event(NAMES, "ladder")
    zeller, alund, berg, bakke = running.entries("Zeller", "Ålund", "Berg", "Bakke")
    won = ladder.challenge(*running.at, alund, zeller)
    ladder.challenge(*running.at, bakke, berg)
    assert lines(by_key(running)["open"], "Challenger", "Defender") == [
        ("Ålund, Bo", "Zeller, Anna"),
        ("Bakke, Ola", "Berg, Ola"),
    ]
    results.enter_result(running.desk, won, "1-0")
    ladder.leave(*running.at, berg, Cause.REMOVAL)
    shown = by_key(running, short=True)
    assert lines(shown["standings"], "Name") == [("Bo Å.",), ("Anna Z.",), ("Ola Ba.",), ("Inès M.",)]
    assert lines(shown["open"], "Defender", "Remark") == [("Ola Be.", "detached")]


def test_the_last_day_of_an_excuse_reaches_neither_the_hall_nor_the_page(new_club, monkeypatch, tmp_path):
    club = new_club("ABC")
    ladder.excuse(*club.at, club["B"], datetime.date(2031, 3, 8))
    # Even a sheet that printed the director's own note would not give it away.
    monkeypatch.setattr(ladder_view.Rung, "state", property(lambda rung: str(rung.record.excused_until or "-")))
    assert club.rung("B").state == "2031-03-08"
    assert lines(by_key(club.running)["standings"], "Note") == [("-",)] * 3
    monkeypatch.undo()
    assert lines(by_key(club.running)["standings"], "Note") == [("",), ("excused",), ("",)]
    Publishing(club.desk.path, page := tmp_path / "page.html")()
    assert "8 Mar" not in page.read_text(encoding="utf-8")


def test_a_league_shows_its_pools_once_the_season_has_begun(new_event, tmp_path):
    running = new_event(20, "league")
    assert list(by_key(running)) == ["players"]
    league.start_season(*running.at)
    nights.pair_all(*running.at)
    shown, own = by_key(running), games.games(*running.at)
    on = [game for game in own if game.is_on]
    assert list(shown) == ["tables", "standings", "open"]
    assert lines(shown["tables"], "Table", "First") == [(str(game.table), game.seats[0].name) for game in on]
    assert shown["tables"].calls == {game.id for game in on}
    assert len(lines(shown["open"], "Pool")) == len(own) - len(on)
    results.enter_results(running.desk, {game.id: "1-0" for game in on})
    tables = by_key(running)["standings"]
    assert {move for (move,) in lines(tables, "Moves")} == {"", "▲ up", "▼ down"}
    Publishing(running.desk.path, page := tmp_path / "page.html")()
    assert page.read_text(encoding="utf-8").count('class="ruled"') == sum(len(t.ruled_rows) for t in tables.tables) > 0

    results.enter_results(running.desk, {game.id: "1-0" for game in games.games(*running.at) if game.is_open})
    assert list(by_key(running)) == ["standings"]
    league.start_next_season(*running.at, override=True)
    assert {panel.section for panel in by_key(running).values()} == {"Season 2"}


def test_programs_show_their_boards_and_their_own_goal_values(new_event, tmp_path):
    running = tournament(new_event, ["random"] * 2, "programs-rotation", "lanterns")
    referee = Referee(running.desk)
    rounds.play_next(referee, *running.at)
    referee.pump()
    live = by_key(running)["boards"]
    assert live.is_live and live.title == "Now playing" and live.calls
    referee.wait()
    shown = by_key(running)
    goals = [(who.name, str(who.goal)) for scene in shown["boards"].scenes for who in scene.contenders]
    assert not shown["boards"].is_live
    assert lines(shown["round"], "Name", "Result") == sorted(goals) and len(goals) == 2
    Publishing(running.desk.path, page := tmp_path / "page.html")()
    squares = sum(len(g.rows) * len(g.columns) for scene in shown["boards"].scenes for g in scene.grids)
    assert page.read_text(encoding="utf-8").count("<b>") == squares > 0
