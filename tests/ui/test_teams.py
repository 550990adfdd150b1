"""Pairs and teams in the Registration tab."""

from tdapp.director.people import teams
from tests.director.setup.test_teams import SHEET, squads
from tests.ui.driver import cells


def test_a_team_is_formed_ordered_edited_and_broken_up(app, opened):
    event = opened(SHEET)
    tab = app.view.registration
    app.select_players("O1", "O2", "O3")
    app.press("Ctrl+J")
    app.type("Oak & <b>")
    app.press("Ctrl+Down", "Return")
    assert squads(event) == {"Oak & <b>": ["O1", "O2", "O3"]}
    assert (event.snapshot.settings.boards, event.snapshot.settings.placement[0]) == (3, "TEAMP")
    assert cells(tab.table, "Plays for", "Board", "Family name")[2:4] == [("Oak & <b>", "3", "O3"), ("", "", "E1")]

    app.select_players("O2", "O4")
    app.press("Ctrl+J", "Return")
    app.edit_player("O4", rating="1250")
    assert cells(tab.table, "Board", "Rating")[:4] == [("1", "2000"), ("2", "2300"), ("3", "1600"), ("Reserve", "1250")]
    app.select_players("O1", "O3")
    app.press("Space")
    assert tab.head_count.text() == "3 of 7 here"
    app.select_players("O4")
    app.press("Delete")
    assert squads(event) == {"Oak & <b>": ["O1", "O2", "O3"]}
    app.select_players("O3")
    app.choose(tab.break_up)
    assert (squads(event), len(event.snapshot.entrants)) == ({}, 6)


def test_all_teams_are_formed_in_one_undo_step(app, opened):
    event = opened(SHEET)
    app.choose(app.view.registration.form_all)
    app.press("Return")
    assert (list(squads(event)), event.snapshot.settings.boards) == (["Oak", "Elm"], 3)
    app.press("Ctrl+Z")
    assert (teams.teams(*event.at), event.snapshot.settings.boards) == ([], 1)


def test_the_entry_row_has_school_and_team_where_the_rules_use_them(app, opened):
    opened(2)
    assert not app.view.registration.entry_row.fields["school"].isVisible()
    event = opened(0, "strict-swiss")
    app.add_player("Berg\tOla\t5k\t\t\tHill School\tReds")
    assert [(e.school, e.team) for e in event.snapshot.entrants] == [("Hill School", "Reds")]
    assert app.window.minimumSizeHint().width() <= 1280
