"""Entries, statuses, rulings, the log and undo steps from the command line."""

from pathlib import Path

from tests.cli import test_commands
from tests.command_line import Script
from tests.events import sign_up_sheet

tdapp = test_commands.tdapp


def test_from_applications_to_the_final_results_and_the_next_event(tdapp):
    Path("list.csv").write_text(sign_up_sheet(5))
    tdapp("new e.tdapp --system swiss --set rounds=1")
    tdapp("entry-rules e.tdapp --set maximum=4 --set approval=yes --set fee=12.5")
    tdapp("directors e.tdapp --add Kim")
    tdapp("import e.tdapp list.csv")
    assert "not yet accepted" in tdapp("pair e.tdapp", status=1)
    now = tdapp("status e.tdapp --json")
    assert (now["status"], now["next"], now["checks"][0]["fix"]) == ("registration", "pairing", "entries")
    tdapp("entries e.tdapp --refuse 4")
    tdapp("entries e.tdapp --accept")
    tdapp("entry e.tdapp --new Late,Lee --set rank=3k --set comment=Phoned")
    assert [each["state"] for each in tdapp("entries e.tdapp --json")] == [*["registered"] * 4, "waiting"]
    assert "not a rank" in tdapp("entry e.tdapp 1 --set event_rank=x", status=1)
    tdapp("lock e.tdapp registration --note Full")
    assert "Note: Full" in tdapp("entry e.tdapp --new Later", status=1)
    tdapp("fees e.tdapp --paid 1 2")
    assert tdapp("fees e.tdapp --json")["totals"]["owed"] == 25

    first, second = (match["id"] for match in tdapp("pair e.tdapp --json")["matches"])
    assert "needs --match" in tdapp("rulings e.tdapp --annul --reason Why", status=2)
    tdapp(f"rulings e.tdapp --match {first} --result=-+ --reason Late")
    tdapp(f"rulings e.tdapp --match {second} --result=-- --reason Gone")
    tdapp(f"incidents e.tdapp --new Shouting --match {first}")
    tdapp("game-rules e.tdapp --size 9 --no-rated")
    tdapp("status e.tdapp --to closed")
    assert [game["result"] for game in tdapp("summary e.tdapp --json")["games"]] == ["-+", "--"]
    assert tdapp("final-results e.tdapp --json")[0]["place"] == 1
    assert [line["who"] for line in tdapp("log e.tdapp --find ruling --json")] == ["Kim", "Kim"]
    for listing in ("entry-rules", "entries", "fees", "directors", "rulings", "incidents", "game-rules", "summary"):
        assert tdapp(f"{listing} e.tdapp") and tdapp(f"{listing} e.tdapp --json")
    tdapp("status e.tdapp --resume Appeal")
    tdapp("copy next.tdapp e.tdapp")
    assert tdapp("check next.tdapp --json") == {"problems": []}
    assert "exists" in tdapp("copy next.tdapp e.tdapp", status=1)


def test_undoing_another_director_s_step_goes_ahead_with_a_warning(tdapp, capsys):
    run = Script(capsys)
    run("new --system swiss")
    for line in ("directors --add Kim", "directors --add Lee", "directors --keyboard Kim", "entry --new Berg"):
        run(line)
    run("directors --keyboard Lee")
    run("entry --new Cho")
    assert run("undo --json")["warnings"] == [] and run.said == ""
    [warning] = run("undo --json")["warnings"]
    assert warning.startswith("This change was made by Kim: ") and "Berg" in warning
    assert run.said == f"Warning: {warning}\n" and run.players("id") == []


def test_settings_and_a_list_are_imported_as_one_step_or_not_at_all(tdapp, capsys):
    run = Script(capsys)
    run("new --system swiss --set rounds=3")
    run.take("Name,Rank\nBerg,1k\nCho,x", options="--set rounds=4", status=1)
    assert run("settings --json")["rounds"] == "3"
    run.take("Name,Rank\nBerg,1k", options="--set rounds=4")
    assert (run("settings --json")["rounds"], run.players("id")) == ("4", [1])
    assert run("undo").startswith("Undo: Import list.csv")
    assert (run("settings --json")["rounds"], run.players("id")) == ("3", [])


def test_a_dated_game_takes_all_the_changes_of_one_call_or_none(tdapp, capsys):
    run = Script(capsys)
    run("new --system ladder --game go")
    run.take("Name,Rank\nBerg,1k\nCho,2k")
    match = run("challenge 2 1 --override --json")["id"]
    before = run("games --json")
    run(f"games --match {match} --swap --put-off", status=1)
    assert "not at a table" in run.said and run("games --json") == before
    run(f"games --match {match} --swap --take-back")
    assert run("games --json") == []
    run("undo")
    assert run("games --json") == before
