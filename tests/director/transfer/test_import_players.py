import pytest

from tdapp.director.core.presets import Preset
from tdapp.director.opening.desks import create_event
from tdapp.director.people.players import players
from tdapp.director.setup.event import find_stage
from tdapp.director.transfer import importing
from tdapp.director.transfer.import_plan import plan_import
from tdapp.engine.errors import BadFile, Refusal
from tests.events import Running, stored_rows

HEADING = "Name;Rank;Club;AGA id;Born;Email\n"
SHEET = HEADING + "Berg, Ola;1k;Oslo;0123;2011-04-30;ola@example.org\nO'Neil, Seán;2d;Cork\nCho, Min;5k;Seoul\n"


def entered(event, *keys):
    return [tuple(player.fields[key] for key in keys) for player in players(*event.at)]


def reading(text):
    return importing.read_list(importing.Content("list.csv", text), importing.Choices())


def test_the_same_list_again_changes_nothing(new_event):
    event = new_event(SHEET)
    before = stored_rows(event.desk.path)
    event.add(SHEET)
    assert stored_rows(event.desk.path) == before


def test_a_later_list_updates_by_id_or_by_name_and_club_as_its_plan_says(new_event):
    event = new_event(SHEET)
    later = reading(
        HEADING + "Lund, Ola;1d;;usa123;2011\nO’Neil, Sean;;cork\nCho, Min;5k;Seoul\nCho, Min;9k;Busan\nTotal;4"
    )
    assert [(p.line, p.outcome.value, p.note) for p in plan_import(*event.at, later)] == [
        (2, "update", "Family name Berg → Lund; Rank 1k → 1d"),
        (3, "update", "Family name O'Neil → O’Neil; Given name Seán → Sean; Club Cork → cork"),
        (4, "skip", "Entered already."),
        (5, "add", "Another player has the same name."),
        (6, "skip", "No player: Total 4"),
    ]
    importing.import_players(*event.at, later, "list.csv")
    assert event.desk.last_change.label == "Import list.csv: 1 player added, 3 already entered, 2 of them updated"
    assert entered(event, "family_name", "rank", "club", "aga", "birth_date") == [
        ("Lund", "1d", "Oslo", "0123", "2011-04-30"),
        ("O’Neil", "2d", "cork", "", ""),
        ("Cho", "5k", "Seoul", "", ""),
        ("Cho", "9k", "Busan", "", ""),
    ]


def test_rows_never_merge_and_a_second_import_of_twins_is_refused(new_event):
    twins = "Name,Rank\nKim,1k\nKim,2k\nNew,3k"
    event = new_event(twins)
    assert entered(event, "family_name", "rank") == [("Kim", "1k"), ("Kim", "2k"), ("New", "3k")]
    assert [planned.outcome.value for planned in plan_import(*event.at, reading(twins))] == ["bad", "bad", "skip"]
    with pytest.raises(BadFile, match="Line 3: Kim is ambiguous"):
        event.add(twins)


def test_a_list_with_a_bad_line_saves_nothing(new_event):
    event = new_event(SHEET)
    before = stored_rows(event.desk.path)
    with pytest.raises(BadFile, match="Line 3"):
        importing.import_players(*event.at, reading("Name,Rank\nNew,1k\nOdd,1x"), "list.csv")
    assert stored_rows(event.desk.path) == before


def test_the_players_of_an_earlier_event_come_without_its_games(new_event):
    old, new = new_event(SHEET), new_event()
    old.play()
    before = old.desk.path.read_bytes()
    for _ in range(2):
        importing.import_source(*new.at, importing.read_source(old.desk.path), "old.tdapp")
    keys = ("family_name", "given_name", "rank", "club", "aga", "birth_date", "contact")
    assert entered(new, *keys) == entered(old, *keys)
    assert entered(new, *keys)[0] == ("Berg", "Ola", "1k", "Oslo", "0123", "2011-04-30", "ola@example.org")
    assert (new.snapshot.rounds, old.desk.path.read_bytes()) == ((), before)


def test_a_go_rank_does_not_follow_a_player_into_another_game(new_event, tmp_path):
    source = importing.read_source(new_event("Name,Rank,Rating\nBerg,1k,2000").desk.path)
    with create_event(tmp_path / "darts.tdapp", Preset.of_system("manual")) as desk:
        darts = Running(desk, find_stage(desk))
        importing.import_source(*darts.at, source, "old.tdapp")
        assert entered(darts, "family_name", "rank", "rating") == [("Berg", "", "")]


def test_an_empty_or_damaged_earlier_event_is_refused(new_event, tmp_path):
    with pytest.raises(Refusal, match="has no players"):
        importing.read_source(new_event().desk.path)
    (tmp_path / "bad.tdapp").write_text("Name\nBerg")
    with pytest.raises(Refusal, match="not a tdapp event"):
        importing.read_source(tmp_path / "bad.tdapp")


def test_a_folder_is_read_as_a_tournament(tmp_path):
    (tmp_path / "register.tde").write_text("## TOURNEY Spring Open\nUSA90001 Quill, Zoe 2D\n")
    assert [player.name for player in importing.read_source(tmp_path).players] == ["Quill, Zoe"]
