"""The check passes whatever the commands do in any system, and finds what is broken behind their back."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tdapp.director.core.presets import presets
from tdapp.director.opening.next_event import copy_event
from tdapp.director.oversight import closing as final
from tdapp.director.oversight import game_list, rulings, statuses
from tdapp.director.oversight.check import check, check_file
from tdapp.director.oversight.summary import summary
from tdapp.director.play import results
from tdapp.director.programs import library
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.progress import is_finished
from tdapp.director.seasons import league
from tdapp.director.setup import event
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.sanctions import ranks_by_points
from tdapp.engine.systems.registry import SYSTEMS
from tests.events import make_event

ONE_OF_EACH = {
    preset.system: key
    for key, preset in reversed(presets().items())
    if Action.DRAW in SYSTEMS[preset.system].actions or not SYSTEMS[preset.system].in_rounds
}
# These two differ from Swiss and the knock-out in nothing that the desk touches.
del ONE_OF_EACH["mcmahon"], ONE_OF_EACH["double-knockout"]


def play_a_round(running):
    if read_rules(*running.at).profile.refereed and not running.snapshot.rounds:
        library.choose_game(*running.at, "thin-ice", 1)
    running.stage, _ = pair_next(*running.at)
    result = "7-3" if read_rules(*running.at).profile.has_sets else "1-0"
    results.enter_results(running.desk, {g.match: result for g in game_list.games(running.desk) if not g.code})


@pytest.mark.parametrize("preset", ONE_OF_EACH.values())
def test_every_system_takes_rulings_closes_and_is_copied(new_event, tmp_path, preset):
    running = new_event(4, preset)
    desk, system = running.desk, read_rules(*running.at).system
    play_a_round(running)
    assert (check(desk), statuses.situation(*running.at).status) == ([], Status.PLAY)
    game = game_list.games(desk)[0]
    rulings.unrate(desk, game.match, "Friendly")
    rulings.annul(desk, game.match, "Wrong table")
    assert check(desk) == []
    rulings.take_back(desk, 2)
    rulings.penalise(*running.at, 1, "1" if ranks_by_points(system) else "0", "Late")
    rulings.disqualify(*running.at, game.entries[1][0], "Cheating")
    assert (check(desk), game_list.game_row(desk, game.match).code) == ([], game.code)
    while system.is_scheduled and not is_finished(*running.at):
        play_a_round(running)
    if system.in_rounds and not system.is_scheduled:
        event.finish_early(*running.at)
    for owed in (each for each in game_list.games(desk) if "?" in (each.code or "?")):
        rulings.annul(desk, owed.match, "Out of time")
    statuses.go_to(*running.at, Status.CLOSED)
    stored = final.final_results(*running.at)
    assert stored[0].place == 1 and not any(row.disqualified for row in stored[:-1])
    assert check(desk) == [] and stored[0].name in dict(summary(desk).lines)["Status"]
    with copy_event(tmp_path / "copy.tdapp", desk.path) as copy:
        assert (check(copy), game_list.games(copy)) == ([], [])


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """Files that pass, by their preset."""
    files = {}
    for preset in ("go-swiss", "knockout", "ladder", "league"):
        running = make_event(tmp_path_factory.mktemp("sound") / "e.tdapp", 4, preset)
        with running.desk as desk:
            if preset == "league":
                league.start_season(*running.at)
            for _ in range(1 + (preset == "knockout")):
                play_a_round(running)
            files[preset] = desk.path
            assert check(desk) == []
    return files


@pytest.mark.parametrize(
    ("preset", "damage", "words"),
    [
        ("go-swiss", "DELETE FROM player WHERE id = 1", "refers to a missing player"),
        ("go-swiss", "UPDATE entry SET state = 'vip' WHERE id = 2", "Row 2 of entry has a state that cannot be read"),
        ("go-swiss", "UPDATE game_side SET score = 'one'", "score that cannot be read"),
        ("go-swiss", "UPDATE stage SET settings = '{'", "settings that cannot be read"),
        ("go-swiss", "UPDATE stage SET system = 'bingo'", "bingo"),
        ("go-swiss", """UPDATE tournament SET entry_rules = '{"maximum": "x"}'""", "Most entrants"),
        ("go-swiss", "UPDATE stage SET position = 2", "not numbered from 1"),
        ("go-swiss", "INSERT INTO director (name, is_owner) VALUES ('Kim', 0)", "0 owners"),
        ("go-swiss", "UPDATE member SET player_id = 1 WHERE id = 2", "Player 1 is entered twice"),
        ("go-swiss", "UPDATE entry SET state = 'applied' WHERE id = 1", "Entry 1 has a game, but is not registered"),
        ("go-swiss", "UPDATE game_side SET score = NULL WHERE id = 1", "lacks a score"),
        ("go-swiss", "UPDATE tournament SET status = 'new'", "has games, but its status is new"),
        ("go-swiss", "UPDATE tournament SET status = 'closed'", "no final results"),
        ("go-swiss", "UPDATE round SET number = 2", "without a gap"),
        ("go-swiss", "UPDATE round SET published = 0", "a draft, but has results"),
        ("go-swiss", 'UPDATE "match" SET table_number = 1', "two games at table 1"),
        ("go-swiss", "UPDATE side_entry SET entry_id = 1", "is twice in the match"),
        ("go-swiss", "DELETE FROM side_entry WHERE id = 1", "is incomplete"),
        ("knockout", "UPDATE game_side SET score = 1 - score WHERE game_id = 1", "does not follow from"),
        ("knockout", "UPDATE placement SET number = 1", "two entrants hold spot 1"),
        ("ladder", "DELETE FROM action_entry; DELETE FROM stage_action", "has no challenge"),
        ("league", 'PRAGMA foreign_keys = ON; DELETE FROM "match" WHERE id = 6', "lack a game"),
    ],
)
def test_damage_is_named(sound, tmp_path, preset, damage, words):
    path = shutil.copy(sound[preset], tmp_path / "damaged.tdapp")
    with closing(sqlite3.connect(path)) as file:
        file.executescript(damage)
    assert words in "\n".join(check_file(path))
