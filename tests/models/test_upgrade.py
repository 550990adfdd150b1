"""Files of the first release keep their rows, their log and their undo history, and gain uids."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from scripts.freeze_format import FORMATS
from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event, open_desk
from tdapp.director.opening.next_event import copy_event
from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.play import results
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tests.events import stored_rows

FIRST_RELEASE = sorted((FORMATS / "1").glob("*.tdapp"))


def rows(path, query):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(query).fetchall()


def uids(desk):
    with desk.reading() as session:
        query = "SELECT 'event', uid FROM event UNION ALL SELECT family_name, uid FROM player"
        return dict(session.connection().exec_driver_sql(query).all())


@pytest.fixture
def copied(tmp_path):
    return lambda name: shutil.copyfile(FORMATS / "1" / f"{name}.tdapp", tmp_path / f"{name}.tdapp")


@pytest.mark.parametrize("name", [saved.stem for saved in FIRST_RELEASE])
def test_every_step_of_an_old_file_can_be_undone_and_redone(name, copied):
    path = copied(name)
    log, steps = (
        rows(path, "SELECT * FROM log"),
        rows(path, "SELECT label FROM journal_step WHERE NOT undone ORDER BY id"),
    )
    with open_desk(path) as desk:
        assert rows(path, "SELECT * FROM log") == log
        upgraded, undone = stored_rows(path), []
        while label := desk.undo_and_redo_labels()[0]:
            undone.insert(0, (label,))
            desk.undo()
        assert (undone, rows(path, "SELECT * FROM player")) == (steps, [])
        for _ in steps:
            desk.redo()
        assert (stored_rows(path), check(desk)) == (upgraded, [])


@pytest.mark.parametrize("name", ["mcmahon", "dutch", "knockout", "monster-dyp", "ladder"])
def test_an_old_file_is_undone_to_before_its_first_draw_and_played_on(name, copied):
    with open_desk(copied(name)) as desk:
        while list(read_stage(desk, 1).snapshot.all_matches):
            desk.undo()
        registration.add_player(desk, 1, {"family_name": "Late"})
        pair_next(desk, 1, override=True)
        data = read_stage(desk, 1)
        won = "7-3" if data.rules.profile.counts_goals else "1-0"
        results.enter_results(desk, {match.id: won for match in data.snapshot.all_matches})
        assert {match.is_over for match in read_stage(desk, 1).snapshot.all_matches} == {True}
        assert check(desk) == []


def test_a_reader_of_an_old_file_sees_the_uids_that_the_writer_will_give(copied):
    with open_desk(path := copied("mcmahon"), write=False) as reader:
        seen = uids(reader)
    with open_desk(path) as writer, open_desk(copied("dutch")) as other:
        assert uids(writer) == seen
        assert len({*seen.values(), *uids(other).values()}) == 2 * len(seen) == 20


def test_the_id_of_a_removed_player_is_not_used_again_after_the_upgrade(copied):
    with closing(sqlite3.connect(path := copied("mcmahon"))) as file, file:
        file.execute("UPDATE sqlite_sequence SET seq = 40 WHERE name = 'player'")
    with open_desk(path) as desk:
        registration.add_player(desk, 1, {"family_name": "Late", "rank": "5k"})
    assert rows(path, "SELECT max(id) FROM player") == [(41,)]


def test_players_keep_their_uids_in_a_later_event_which_has_its_own(copied, tmp_path):
    with open_desk(old := copied("mcmahon"), write=False) as reader:
        before = uids(reader)
    with (
        copy_event(tmp_path / "copy.tdapp", old) as copy,
        create_event(tmp_path / "new.tdapp", preset_named("go-swiss")) as new,
    ):
        importing.import_source(new, event.find_stage(new), importing.read_source(old), old.name)
        for later in map(uids, (copy, new)):
            assert later["event"] != before["event"] and later | {"event": before["event"]} == before


def test_a_renamed_player_is_known_by_their_uid_when_the_earlier_event_is_imported_again(copied, tmp_path):
    source = importing.read_source(copied("mcmahon"))
    with create_event(tmp_path / "new.tdapp", preset_named("go-swiss")) as new:
        importing.import_source(new, 1, source, "old")
        registration.edit_players(new, 1, [1], {"family_name": "Married", "club": "Elsewhere"})
        importing.import_source(new, 1, source, "old")
        assert new.last_change.label.startswith("Import old: 0 players added, 9 already entered")


def test_old_copies_of_one_event_give_different_people_different_uids(copied, tmp_path):
    with closing(sqlite3.connect(other := shutil.copyfile(copied("mcmahon"), tmp_path / "other.tdapp"))) as file, file:
        file.execute("UPDATE player SET family_name = 'Stranger' WHERE id = 1")
    with open_desk(other) as desk:
        importing.import_source(desk, 1, importing.read_source(tmp_path / "mcmahon.tdapp"), "old")
        assert desk.last_change.label.startswith("Import old: 1 player added, 8 already entered")


def test_several_threads_upgrade_their_files_at_once(copied):
    def upgraded(path):
        with open_desk(path) as desk:
            return check(desk), len(set(uids(desk).values()))

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(upgraded, map(copied, ("mcmahon", "dutch", "ladder", "knockout"))))
    assert found == [([], 10)] * 4


def test_setting_nothing_in_an_old_file_is_no_step(copied):
    with open_desk(copied("knockout")) as desk:
        before = desk.undo_and_redo_labels()
        event.change_settings(desk, 1, {})
        assert desk.undo_and_redo_labels() == before
