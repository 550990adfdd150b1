"""What is alike in every command."""

import pytest

from tdapp.cli.arguments import parse
from tests.cli import test_commands

tdapp, started = test_commands.tdapp, test_commands.started


def test_an_objection_names_the_option_that_lifts_it(tdapp):
    tdapp("new e.tdapp --system knockout --set third_place=yes")
    tdapp("import e.tdapp players.csv")
    for _ in range(3):
        test_commands.finish(tdapp, tdapp("pair e.tdapp --json"))
    assert "add --override" in tdapp("settings e.tdapp --set third_place=no", status=1)
    tdapp("settings e.tdapp --set third_place=no --override")
    assert len(tdapp("pairings e.tdapp --json")["matches"]) == 1


def test_an_option_cannot_be_shortened(tdapp, started):
    assert "unrecognized" in tdapp("standings e.tdapp --after 1", status=2)


def test_whatever_writes_a_file_says_so_in_json(tdapp, started):
    for line in ("print e.tdapp players", "print-all e.tdapp players", "web-page e.tdapp"):
        assert tdapp(f"{line} -o out.html --json") == {"written": "out.html", "warnings": []}


@pytest.mark.parametrize("lock", ["registration", "read-only"])
def test_a_new_note_on_a_lock_is_reported_as_a_change(tdapp, started, lock):
    assert "Nothing" not in tdapp(f"lock e.tdapp {lock} --note Full")
    assert tdapp(f"lock e.tdapp {lock} --note Closed") == "Note on the locks: Closed\n"


def test_a_day_is_read_alike_everywhere(tdapp):
    for line in ("split e.tdapp age 10 --on", "rating-lists --on", "games e.tdapp --date"):
        assert "is not a date such as" in tdapp(f"{line} tomorrow", status=2)


def test_a_round_alone_chooses_no_game(tdapp):
    assert "goes with --choose" in tdapp("library e.tdapp --round 2", status=2)


def test_a_number_that_is_none_or_too_large_is_wrong_usage(tdapp, started):
    assert "too large" in tdapp(f"incidents e.tdapp --resolve {2**63}", status=2)
    assert "invalid int value" in tdapp("incidents e.tdapp --resolve one", status=2)
    assert "no incident" in tdapp(f"incidents e.tdapp --resolve {2**63 - 1}", status=1)


def test_a_stale_draft_can_be_discarded(tdapp):
    for line in ("new {} --system mcmahon", "import {} players.csv", "draw-all {}", "settings {} --set bar=10k"):
        tdapp(line.format("e.tdapp"))
    assert "tdapp discard-draft" in tdapp("pair e.tdapp", status=1)
    tdapp("discard-draft e.tdapp")
    assert tdapp("pair e.tdapp --json")["round"] == 1


def test_a_stale_draft_can_be_published_all_the_same(tdapp):
    for line in ("new {} --system mcmahon", "import {} players.csv", "draw-all {}", "settings {} --set bar=10k"):
        tdapp(line.format("e.tdapp"))
    assert "--override" in tdapp("pair e.tdapp", status=1)
    assert tdapp("pair e.tdapp --override --json")["published"]
    assert "Overridden" in tdapp("log e.tdapp --json")[-1]["text"]


@pytest.mark.parametrize(("options", "warns"), [("", False), ("--tournament 1", False), ("--stage 1", True)])
def test_a_command_for_the_whole_event_says_that_it_cannot_be_narrowed(capsys, options, warns):
    parse(["undo", "e.tdapp", *options.split()])
    assert ("undo is for the whole event" in capsys.readouterr().err) == warns


def test_json_gives_ids_codes_numbers_and_null(tdapp):
    tdapp("new e.tdapp --system monster-dyp")
    tdapp("import e.tdapp players.csv")
    [match] = tdapp("pair e.tdapp --json")["matches"]
    assert tdapp("queue e.tdapp --json")["playing"][0]["sides"] == match["sides"]
    assert tdapp("summary e.tdapp --json")["games"][0]["sides"] == match["sides"]
    assert {tdapp(f"{command} e.tdapp --json")[0]["system"] for command in ("sections", "stages")} == {"monster-dyp"}
    assert (tdapp("entry e.tdapp --new Late --json")["id"], tdapp("announce e.tdapp --new Hi --json")["id"]) == (8, 1)
    late = tdapp("entries e.tdapp --json")[-1]
    assert (late["club"], late["terms"]["start_stage"], late["terms"]["event_rating"]) == (None, 1, None)


def test_leaving_out_a_player_of_a_formed_team_means_that_player(tdapp):
    tdapp("new e.tdapp --system monster-dyp")
    tdapp("import e.tdapp players.csv")
    test_commands.finish(tdapp, tdapp("pair e.tdapp --json"), "7-3")
    tdapp("knock-out e.tdapp --teams 2")
    leader, partner = tdapp("pairings e.tdapp --json")["matches"][0]["sides"][0]
    tdapp(f"qualifiers e.tdapp --leave-out {partner} --override")
    playing = {player for side in tdapp("pair e.tdapp --json")["matches"][0]["sides"] for player in side}
    assert leader in playing and partner not in playing
