"""An event that any release saved opens whole. The files in formats/ never change."""

import json
import shutil

import pytest

from scripts.freeze_format import FORMATS, json_keys, offered, tdapp
from scripts.json_keys import json_keys as toured_keys
from tdapp.models import migrate
from tdapp.models.schema import HEAD

SAVED = sorted(FORMATS.glob("*/*.tdapp"))


@pytest.fixture(autouse=True)
def one_upgrade_for_all_readers(monkeypatch, quick_files):
    """Each command that reads an old file upgrades a copy in memory. The same bytes need that only once in a test."""
    upgrade, upgraded = migrate.upgrade, {}

    def remembering(raw):
        [(_, _, file), *_] = raw.execute("PRAGMA database_list")
        if file:
            upgrade(raw)
        elif (before := raw.serialize()) in upgraded:
            raw.deserialize(upgraded[before])
        else:
            upgrade(raw)
            upgraded[before] = raw.serialize()

    monkeypatch.setattr(migrate, "upgrade", remembering)


def cut_to(now, then):
    """Later versions may print more fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: cut_to(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(cut_to, now, then))
    return now


def test_today_s_format_has_its_samples():
    assert (FORMATS / str(int(HEAD)) / "mcmahon.tdapp") in SAVED


def test_every_option_and_name_that_a_release_offered_is_still_there():
    released = {line for path in FORMATS.glob("*/offered.txt") for line in path.read_text("utf-8").splitlines()}
    assert "tdapp pair --json" in released and released - offered() == set()


@pytest.mark.parametrize("listed", sorted(FORMATS.glob("*/keys.txt")), ids=lambda path: path.parent.name)
def test_every_key_that_a_release_printed_is_still_there(listed, tmp_path):
    events = (shutil.copy(listed.with_name(f"{name}.tdapp"), tmp_path) for name in ("mcmahon", "monster-dyp"))
    assert set(listed.read_text("utf-8").split()) - set().union(*map(json_keys, events)) == set()


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_saved_event_shows_all_that_it_showed_and_takes_a_change(saved, tmp_path):
    event = tmp_path / saved.name
    shutil.copyfile(saved, event)
    for line, then in json.loads(saved.with_suffix(".json").read_bytes()).items():
        assert cut_to(tdapp(event, f"{line} --json"), then) == then, line
    tdapp(event, "attend 1 --pause")
    assert tdapp(event, "players --json")[0]["attendance"] == "paused"
    assert tdapp(event, "check --json") == {"problems": []}


@pytest.mark.parametrize("listed", sorted(FORMATS.glob("json-keys-*.txt")), ids=lambda path: path.stem)
def test_every_command_prints_the_keys_and_types_that_a_release_did(listed):
    assert set(listed.read_text("utf-8").splitlines()) - toured_keys() == set()


def test_the_tour_of_keys_takes_in_every_command_that_offers_json():
    toured = {
        line.split()[0] for path in FORMATS.glob("json-keys-*.txt") for line in path.read_text("utf-8").splitlines()
    }
    assert {line.split()[1] for line in offered() if line.endswith(" --json")} - toured == set()
