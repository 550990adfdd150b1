"""The sample event: invented players, in the middle of round 3."""

from pathlib import Path

from tdapp import paths
from tdapp.director import attendance, drawing, event, importing, results
from tdapp.director.desk import Desk
from tdapp.director.presets import preset_named
from tdapp.director.stage import read_stage
from tdapp.engine.lots import lot


def create_demo(path: Path) -> Desk:
    def fill(desk: Desk) -> None:
        with desk.command("Create the sample event"):
            event.set_details(desk, event.Details("Lakeside Open (sample)", "Lakeside Community Hall"))
            stage_id = event.add_tournament(desk, preset_named("go-mcmahon"), name="Main")
            event.change_settings(desk, stage_id, {"seed": "1"})
            sheet = paths.RESOURCES / "samples" / "lakeside-open.csv"
            importing.import_players(
                desk, stage_id, importing.read_player_list(sheet.read_text("utf-8"), sheet.name), sheet.name
            )
            entries = [entrant.id for entrant in read_stage(desk, stage_id).snapshot.entrants]
            attendance.set_skip(desk, stage_id, entries[20:21], 3, skip=True)
            attendance.set_skip(desk, stage_id, entries[30:33], 5, skip=True)
            for still_playing in (0, 0, 7):
                _play_round(desk, stage_id, still_playing)

    return Desk.create(path, fill)


def _play_round(desk: Desk, stage_id: int, still_playing: int) -> None:
    number = drawing.draw_and_publish(desk, stage_id)
    snapshot = read_stage(desk, stage_id).snapshot
    games = sorted(snapshot.round(number).matches, key=lambda match: lot(0, "slow", match.id))
    outcomes = {}
    for match in games[still_playing:]:
        white, black = (snapshot.by_id[entry].rank for entry in match.entrants)
        white_wins = lot(0, "result", match.id) % 100 < 50 + 12 * (white - black - match.games[0].handicap)
        outcomes[match.id] = "1-0" if white_wins else "0-1"
    results.enter_results(desk, outcomes)
