"""What goes wrong at a weekend event, each put right through the window."""

from PySide6.QtCore import Qt

from tdapp.director.setup import event
from tests.ui.driver import cells


def status(app):
    return dict(cells(app.view.registration.table, "Family name", "Notes"))


def test_advance_entries_are_not_drawn_until_they_check_in(app, opened):
    opened(4)
    app.click(app.view.registration.entry_row.here)
    app.add_player("Doubtful\tDora\t3k")
    assert status(app)["Doubtful"] == "Not here yet"
    app.press("Ctrl+Return")
    assert app.games() == {1: {"P01", "P03"}, 2: {"P02", "P04"}}
    assert "not checked in, and not drawn: Doubtful, Dora" in app.view.pairings.why.toPlainText()


def test_the_queue_at_the_desk_takes_a_few_letters_each_whatever_the_script(app, opened):
    opened(
        "Last name,First name,Latin name,Here\nGrzybowicz,Łucja,,no\n"
        "林,雨桐,Lin Yutong,no\n한,도윤,,no\nBerg,Ola,,no\nLindberg,Bo,,no"
    )
    assert app.next_step == "Check players in"
    for letters in ("lucja", "lin yu", "한", "berg"):
        app.type(letters)
        app.press("Return")
    assert [name for name, note in status(app).items() if note] == ["Lindberg"]
    assert app.view.registration.head_count.text() == "4 of 5 here"


def test_two_players_share_a_name_and_a_third_is_entered_twice(app, opened):
    opened("Last name,First name,Club\nBerg,Ola,Oslo\nCho,Min,\nWu,Li,")
    app.add_player("Berg\tOla\t\t\tBergen")
    assert "same name" in app.banner
    app.add_player("Cho\tMin\t4k")
    app.select_players("Cho")
    app.choose(app.view.registration.merge)
    app.press("Return")
    assert ("Cho", "4k") in cells(app.view.registration.table, "Family name", "Rank")
    app.press("Ctrl+Return")
    shown = {name for game in cells(app.view.pairings.table, "White", "Black") for name in game}
    assert shown == {"Berg, Ola (Oslo)", "Berg, Ola (Bergen)", "Cho, Min", "Wu, Li"}


def test_two_players_with_fixed_tables_meet_at_the_lower_and_both_are_marked(app, opened):
    opened(8)
    app.edit_player("P04", fixed_table="2")
    app.edit_player("P08", fixed_table="1")
    app.press("Ctrl+Return", "Ctrl+Return")
    sheet = app.previewed()[0]
    app.press("Escape")
    assert app.games() == {1: {"P04", "P08"}, 3: {"P01", "P05"}, 4: {"P02", "P06"}, 5: {"P03", "P07"}}
    assert "P04, Pat *" in sheet and "P08, Pat *" in sheet
    assert "P04, Pat has table 2 as a fixed table, and plays at table 1" in sheet


def test_siblings_are_kept_apart_and_a_ban_that_blocks_the_round_is_named(app, opened):
    opened(4, rounds=1)
    app.select_players("P01", "P03")
    app.choose(app.view.registration.keep_apart)
    app.type("Siblings")
    app.press("Return", "Ctrl+Return")
    assert {"P01", "P03"} not in app.games().values()

    app.click(app.view.pairings.discard_button)
    app.select_players("P01", "P02", "P04")
    app.choose(app.view.registration.keep_apart)
    app.press("Return", "Ctrl+Return")
    assert "groups that must not meet" in app.dialog.blocked.cause and "P01, Pat" in app.dialog.blocked.cause
    app.press("Escape")
    assert app.games() == {}
    app.press("Ctrl+Return", "Return")
    assert [flags for (flags,) in cells(app.view.pairings.table, "Flags") if flags] == ["⚠ ban"]


def test_an_odd_field_takes_the_standby_player_or_a_chosen_bye(app, opened):
    opened(6)
    app.edit_player("P01", standby=True)
    app.press("Ctrl+Return")
    assert len(app.games()) == 3
    app.click(app.view.pairings.discard_button)
    app.press("Ctrl+F")
    app.type("p03")
    app.press("Down")
    app.choose(app.view.pairings.changes.bye)
    app.press("Ctrl+Return")
    assert cells(app.view.pairings.table, "White", "Black")[2:] == [("P03, Pat", "Bye"), ("P01, Pat", "Standby")]


def test_the_draft_is_checked_for_club_games_before_it_is_posted(app, opened):
    opened("Name,Club\nAlder,X\nBirch,X\nCedar,X\nDale,X\nElm,X\nFir,Y", same_club="avoid", rounds=1)
    app.press("Ctrl+Return")
    why = app.view.pairings.why
    assert "Same club: 2" in why.toPlainText()
    why.setFocus()
    app.press("Tab", "Return")
    assert cells(app.view.pairings.table, "Flags") == [("same club",), ("same club",)]
    assert "are from the same club (X)" in why.toPlainText()
    app.press("Ctrl+Return")
    assert [page.split(" Table")[0].split(" Name")[0] for page in app.previewed()[:2]] == [
        "Test Open Round 1 pairings",
        "Test Open Round 1 pairings by name",
    ]


def test_latecomers_meet_the_bye_holder_or_each_other_and_only_their_slips_are_printed(app, opened):
    opened(5)
    app.publish()
    before = app.games()
    app.add_player("Late")
    app.press("Ctrl+3")
    app.click(app.view.pairings.draw_button)
    app.add_player("Later")
    app.add_player("Latest")
    app.press("Ctrl+3")
    app.click(app.view.pairings.draw_button)
    assert app.games() == {**before, 3: {"P05", "Late"}, 4: {"Later", "Latest"}}
    app.click(app.view.pairings.reprint_button)
    [page] = app.previewed()
    assert [f"Table {table}" in page for table in (1, 2, 3, 4)] == [False, False, True, True]


def test_the_opponents_of_two_no_shows_meet_and_the_no_shows_withdraw_in_one_step(app, opened):
    opened(8)
    app.publish()
    before = app.games()
    app.choose(app.view.pairings.changes.no_shows)
    for name in ("P02", "P08"):
        app.type(name)
        app.qtbot.wait(500)
        app.press("Space")
        assert app.dialog.players.currentItem().checkState() == Qt.CheckState.Checked
        app.qtbot.wait(500)
    app.press("Alt+W", "Return")
    assert app.games() == {1: before[1], 2: {"P04", "P06"}, 3: before[3]}
    app.press("Ctrl+1")
    assert status(app)["P02"] == status(app)["P08"] == "Withdrawn · skips 1"
    app.press("Ctrl+Z")
    assert app.games() == before


def test_a_forfeit_offers_to_withdraw_the_loser(app, opened):
    opened(4)
    app.publish()
    black = cells(app.view.pairings.table, "Black")[0][0]
    app.press("Shift+W")
    assert cells(app.view.pairings.table, "Result")[0] == ("1 – 0 F",)
    app.click(app.window.banner.offer_button)
    app.press("Ctrl+1")
    assert status(app)[black.split(",")[0]] == "Withdrawn"


def test_a_player_says_ahead_that_they_skip_round_two(app, opened):
    opened(7)
    app.press("Ctrl+2")
    app.type("p04")
    app.press("Down", "Right", "Right", "Right", "Space")
    assert cells(app.view.rounds.grid, "Round 1", "Round 2") == [("", "absent")]
    drawn = []
    for _ in range(3):
        app.play_round()
        drawn.append(any("P04, Pat" in line for line in cells(app.view.pairings.table, "White", "Black")))
    assert drawn == [True, False, True]


def test_a_slow_game_gets_a_provisional_result_that_nags_until_it_is_settled(app, opened):
    opened(8, rounds=2)
    app.publish()
    app.press("W", "W", "W")
    app.click(app.view.pairings.missing_only)
    assert cells(app.view.pairings.table, "Table") == [("4",)]
    app.press("P", "J")
    assert cells(app.view.pairings.table, "Result") == [("½ – ½ ?",)]
    app.click(app.view.pairings.missing_only)
    app.play_round()
    assert (app.view.nag.isVisible(), app.next_step) == (True, "Settle 1 provisional result")
    app.press("Ctrl+Return", "B")
    assert cells(app.view.pairings.table, "Result")[3] == ("0 – 1",)
    assert (app.view.nag.isVisible(), app.next_step) == (False, "Print the final standings")


def test_a_two_kyu_turns_out_to_be_twelve_kyu(app, opened):
    opened("Name,Rank\nAlder,2k\nBirch,2k\nCedar,2k\nDale,2k", "go-mcmahon", bar="4d")
    app.play_round()
    app.select_players("Birch")
    app.press("Right", "Right", "F2")
    app.type("12k")
    app.press("Return")
    assert cells(app.view.registration.table, "Rank", "Start")[1] == ("2k", "28")
    app.press("Return")
    assert cells(app.view.registration.table, "Rank", "Start")[1] == ("12k", "18")
    assert "the start score follows" in event.log(app.event.desk)[-1].text


def test_an_old_result_is_corrected_while_round_three_runs(app, opened):
    running = opened(16)
    app.play_round()
    app.play_round()
    app.publish()
    published, wins = [running.tables(number) for number in (1, 2, 3)], running.values("NBW")
    app.press("Alt+Left", "Alt+Left")
    app.type("2")
    app.press("B")
    white, black = published[0][2]
    assert running.values("NBW") == {**wins, white: wins[white] - 1, black: wins[black] + 1}
    assert [running.tables(number) for number in (1, 2, 3)] == published
    assert event.log(running.desk)[-1].text == f"Round 1, table 2: {black}, Pat wins, in place of 1 – 0"
    app.click(app.window.banner.offer_button)
    assert "Crosstable after round 2" in app.previewed()[0]


def test_a_table_goes_out_of_use_and_a_game_is_moved(app, opened):
    opened(6)
    app.publish()
    before = app.games()
    app.press("Ctrl+2")
    app.view.rounds.out_of_use.setFocus()
    app.type("2")
    app.press("Return")
    assert app.games() == {1: before[1], 3: before[3], 4: before[2]}
    app.type("1")
    app.press("T")
    app.type("9")
    app.press("Return")
    assert app.games() == {3: before[3], 4: before[2], 9: before[1]}
    app.press("W", "W", "W", "Ctrl+Return")
    assert list(app.games()) == [1, 3, 4]


def test_the_event_goes_on_from_a_copy_when_the_laptop_dies(app, opened, tmp_path, monkeypatch):
    opened(8)
    app.publish()
    app.press("W", "B")
    shown = cells(app.view.pairings.table, "White", "Result", "Black")
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_: (str(tmp_path / "stick"), ""))
    app.press("Ctrl+Shift+S", "Ctrl+W")
    app.open(tmp_path / "stick.tdapp")
    assert (cells(app.view.pairings.table, "White", "Result", "Black"), app.next_step) == (shown, "Enter 2 results")
    app.press("Ctrl+Z")
    assert app.next_step == "Enter 3 results"


def test_three_players_go_home_and_keep_their_results(app, opened):
    running = opened(9)
    app.play_round()
    before = running.values("NBW"), running.values("SOSW")
    app.select_players("P01", "P02", "P03")
    app.choose(next(each for each in app.view.registration.table.actions() if "Withdraw" in each.text()))
    assert (running.values("NBW"), running.values("SOSW")) == before
    app.press("Ctrl+Return")
    assert set().union(*app.games().values()) == {f"P0{n}" for n in range(4, 10)}


def test_why_am_i_fourth(app, opened):
    opened(12, rounds=3, placement="NBW,SOSW,Rating")
    for _ in range(3):
        app.play_round()
    app.press("Ctrl+4", "Down", "Down", "Down")
    (third, *_), (fourth, _, sos) = cells(app.view.standings.table, "Name", "Wins", "SOS")[2:4]
    story = app.view.standings.why.toPlainText()
    assert f"Why is {fourth} 4th?" in story and f"Behind {third}: equal on Wins" in story
    parts = story.partition("\nSOS\n")[2].partition("Rating")[0].split("\n")
    assert parts[0] == sos and sum(int(part) for part in parts[1:] if part.isdigit()) == int(sos)
