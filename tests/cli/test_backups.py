"""Backups, restoring and copies from the command line."""

import json

from tdapp.cli.main import main
from tests.events import stored_rows


def test_backups_are_listed_made_and_restored(new_event, tmp_path, capsys):
    running = new_event(4)
    running.play()
    path, latest = str(running.desk.path), stored_rows(running.desk.path)
    assert main(["backups", path, "--now", "--second-folder", str(tmp_path), "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    shown = [(row["occasion"], row["in_second_folder"], row["holds"]["results"]) for row in listed["backups"]]
    assert sorted(shown) == [("by hand", False, 2), ("by hand", True, 2), ("round 1", False, 0)]
    assert (main(["restore", path, "3"]), "open elsewhere" in capsys.readouterr().err) == (1, True)
    running.desk.close()
    assert (main(["restore", path, "9"]), "no backup 9" in capsys.readouterr().err) == (1, True)
    assert (main(["restore", path, "3"]), stored_rows(path)) == (0, stored_rows(listed["backups"][2]["path"]))
    assert main(["backups", path, "--no-second-folder"]) == 0
    assert "4 players, 1 round and 2 results" in capsys.readouterr().out
    assert (main(["restore", path, "1"]), stored_rows(path)) == (0, latest)
    assert main(["lock", path, "read-only"]) == 0
    assert (main(["restore", path, "1"]), "is read-only" in capsys.readouterr().err) == (1, True)


def test_a_copy_replaces_a_file_only_when_told_to(new_event, tmp_path, capsys):
    path, copy = new_event(4).desk.path, tmp_path / "copy.tdapp"
    copy.write_text("mine")
    assert (main(["save-copy", str(path), "-o", str(copy)]), copy.read_text()) == (1, "mine")
    assert "--replace" in capsys.readouterr().err
    assert main(["save-copy", str(path), "-o", str(copy), "--replace"]) == 0
    assert stored_rows(copy) == stored_rows(path)
