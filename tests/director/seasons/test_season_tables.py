"""The tables of a club night, whose games have no round."""

from tdapp.director.rounds import tables
from tdapp.director.seasons import games, nights
from tdapp.director.setup import event


def seated(club):
    return {game.id: game.table for game in games.games(*club.at) if game.is_on}


def test_a_game_that_is_on_leaves_a_table_that_goes_out_of_use(new_club, calendar):
    club = new_club("ABCD")
    nights.pair_all(*club.at)
    first, second = seated(club)
    games.slips_printed(*club.at)
    tables.set_out_of_use(club.desk, "1")
    assert seated(club) == {first: 3, second: 2}
    assert club.warnings == "The game at table 1 has moved to table 3."
    assert [game.id for game in games.for_slips(*club.at, only_new=True)] == [first]

    calendar.wait(7)
    tables.set_out_of_use(club.desk, "1-3")
    assert (seated(club), club.warnings) == ({}, "")


def test_setting_a_number_of_tables_leaves_the_games_that_are_on(new_club):
    club = new_club("ABCD")
    nights.pair_all(*club.at)
    before = seated(club)
    event.change_settings(*club.at, {"tables": "1"})
    assert seated(club) == before and len(before) == 2
