"""The tables hold doubles, teams, brackets and several stages, and the journal covers all of them."""

from fractions import Fraction

from tdapp.director.core.presets import preset_named
from tdapp.director.reading.stage import read_stage
from tdapp.director.setup import event
from tdapp.engine.stage.snapshot import Attendance
from tdapp.models.play import Ending, Game, GameSide, LineUp, Match, Round, Side, SideEntry
from tdapp.models.tournament import Entry, Member, Placement, Stage
from tests.events import stored_rows


def sides(*entries):
    return [Side(position=n, entries=[SideEntry(entry_id=entry) for entry in side]) for n, side in enumerate(entries)]


def game(number, *scores):
    rows = [GameSide(position=n, role=(n + number) % 2, score=Fraction(score)) for n, score in enumerate(scores)]
    return Game(number=number, ending=Ending.PLAYED, sides=rows)


def test_every_later_shape_is_stored_read_and_undone(new_event):
    running = new_event(4)
    desk = running.desk
    empty = stored_rows(desk.path)
    with desk.command("Every shape") as work:
        session = work.session
        team_stage = event.add_tournament(desk, preset_named("manual"), name="Teams")
        teams = [
            Entry(
                tournament_id=2,
                name=name,
                attendance=Attendance.HERE,
                members=[Member(player_id=p, position=p) for p in players],
            )
            for name, players in (("North", (1, 2)), ("", (3, 4)))
        ]
        rounds = [Round(stage_id=stage, number=1, published=True) for stage in (running.stage, team_stage)]
        cut = Stage(
            tournament_id=1,
            position=2,
            system="manual",
            settings={},
            source_stage_id=running.stage,
            source_rule={"places": 2},
        )
        session.add_all([*teams, *rounds, cut])
        session.flush()
        doubles = Match(
            stage_id=running.stage, round=rounds[0], sides=sides([1, 4], [2, 3]), games=[game(1, 11, 9), game(2, 8, 11)]
        )
        boards = Match(
            stage_id=team_stage,
            round=rounds[1],
            sides=sides([teams[0].id], [teams[1].id]),
            games=[game(1, "1/2", "1/2"), game(2, 1, 1)],
        )
        session.add_all([doubles, boards, Placement(stage_id=cut.id, entry_id=1, seed=1, pool=2, number=1)])
        session.flush()
        session.add(LineUp(game_side_id=boards.games[0].sides[0].id, player_id=2))

    [match] = running.snapshot.rounds[0].matches
    assert (match.sides, [g.result.code for g in match.games]) == (((1, 4), (2, 3)), ["11-9", "8-11"])
    data = read_stage(desk, team_stage)
    assert [(e.name, data.labels[e.id].players) for e in data.snapshot.entrants] == [
        ("North", (1, 2)),
        ("P03, Pat / P04, Pat", (3, 4)),
    ]
    assert [(ref.tournament, ref.stage) for ref in event.stages(desk)] == [(1, 1), (1, 2), (2, 1)]

    full = stored_rows(desk.path)
    desk.undo()
    assert stored_rows(desk.path) == empty
    desk.redo()
    assert stored_rows(desk.path) == full
