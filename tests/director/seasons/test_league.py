"""A league's pyramid, its unplayed games, and one season after another."""

import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.places import play_offs, standings
from tdapp.director.rounds.progress import progress
from tdapp.director.seasons import game_changes, games, league, nights
from tdapp.director.seasons.league import Unplayed
from tdapp.director.seasons.league_view import league_view
from tdapp.director.setup import event, stages
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance, Entrant, Snapshot
from tdapp.engine.systems.seasons.league import pyramid
from tdapp.engine.systems.seasons.league.pyramid import Zone, tier_of
from tdapp.engine.systems.seasons.league.season import Season
from tdapp.engine.systems.seasons.league.system import League

TWELVE = "ABCDEFGHIJKL"


@pytest.fixture
def club(new_club):
    """A1 is ABCD, B1 is EHIL and B2 is FGJK."""
    made = new_club(TWELVE, "league", pool_size=4, smallest_pool=3, promoted=1)
    league.start_season(*made.at)
    return made


def points(club):
    return {row.name: row.values["PTS"] for row in standings.standings(*club.at).rows}


def go_on(club, **options):
    club.running.stage = league.start_next_season(*club.at, **options)


def members(club):
    return {pool: "".join(sorted(names)) for pool, names in club.pools().items()}


def test_too_few_for_a_tier_wait_for_the_director(new_club):
    club = new_club(TWELVE, "league")
    assert club.pools() == {"A1": "ABCDEFGHIJ", "": "KL"}
    league.place(*club.at, club["K"], "B1")
    assert club.pools() == {"A1": "ABCDEFGHIJ", "B1": "K", "": "L"}
    league.lay_out_again(*club.at)
    league.start_season(*club.at)
    assert (len(club.open_pairs()), club.warnings[-8:]) == (45, "K and L.")


def test_games_are_played_in_any_order_and_the_rest_are_owed(club):
    assert club.pools() == {"A1": "ABCD", "B1": "EHIL", "B2": "FGJK"}
    club.beat("D", "C")
    club.beat("D", "A")
    row = league_view(*club.at).rows[0]
    assert (row.name, row.played, [game.opponent(row.entry).name for game in row.owed]) == ("D", 2, ["B"])
    assert progress(*club.at).status.startswith("2 of 18 games")
    club.attend("BEHIFGJK", Attendance.EXPECTED)
    assert [set(s.names) for s in nights.tonight(*club.at).suggestions] == [{"A", "C"}]


def test_pairing_night_after_night_plays_every_game_once(club):
    met = []
    for _ in range(3):
        nights.pair_all(*club.at)
        for game in [game for game in games.games(*club.at) if game.is_on]:
            met.append(frozenset(seat.name for seat in game.seats))
            club.score(game.id, "1-0")
    assert len(met) == len(set(met)) == 18
    with pytest.raises(Refusal, match="Start the next season"):
        nights.pair_all(*club.at)


def test_as_many_go_down_as_come_up_and_the_next_season_follows(club):
    with pytest.raises(Refusal, match="Still to be played: 18 games"):
        go_on(club)
    club.play_season(TWELVE[::-1])
    assert (club.moving(Zone.UP), club.moving(Zone.DOWN)) == ("LK", "BA")
    first = club.at
    with pytest.raises(Refusal, match="6 Jan 2031, has passed"):
        go_on(club, deadline=datetime.date(2031, 1, 6))
    go_on(club)
    assert members(club)["A1"] == "CDKL"
    assert [len(names) for names in club.pools().values()] == [4, 4, 4]
    assert {row.name: row.before for row in league_view(*club.at).rows}["L"] == "1st in B1"
    assert [ref.name for ref in event.stages(club.desk)] == ["Season 1", "Season 2"]
    assert (event.find_stage(club.desk), len(club.open_pairs())) == (club.at[1], 18)

    club.attend("D", Attendance.WITHDRAWN)
    assert league_view(*first).rows[0].moves == ""
    old = next(game for game in games.games(*first) if {seat.name for seat in game.seats} == {"K", "J"})
    club.score(old.id, "1-0" if old.seats[0].name == "J" else "0-1")
    assert "Season 2 has begun" in club.warnings
    assert members(club)["A1"] == "CDKL"
    with pytest.raises(Refusal, match="Season 1 is over"):
        league.decide(*first, club["J"], Zone.STAY)
    assert check(club.desk) == []


def test_gaps_are_filled_from_below_and_newcomers_start_lowest(club):
    registration.add_player(*club.at, {"family_name": "X", "rating": "2900"})
    assert "In no pool until you place them" in club.warnings
    club.play_season(TWELVE)
    why = {each.name: each.why for each in league.preview_next(*club.at, [club["A"]])}
    assert [why[name] for name in "ABCEHX"] == [
        "leaves",
        "",
        "relegated",
        "promoted",
        "moves up to fill a gap",
        "newcomer",
    ]
    go_on(club, gone=[club["A"]], name="Spring 2031")
    assert members(club)["A1"] == "BEFH"
    assert sorted(members(club)["B1"] + members(club)["B2"]) == sorted("CDGIJKLX")
    assert (club.attendance("A"), league.next_name(*club.at)) == (Attendance.WITHDRAWN, "Spring 2032")


def test_the_directors_choice_outlasts_results_and_warns_of_an_imbalance(club):
    league.decide(*club.at, club["L"], Zone.UP)
    club.play_season(TWELVE)
    assert (club.moving(Zone.UP), club.moving(Zone.DOWN)) == ("ELF", "CD")
    assert league_view(*club.at).warnings == (
        "From tier B, 3 go up, and from tier A, 2 go down. Its pools will be larger.",
    )
    league.decide(*club.at, club["E"], Zone.STAY)
    assert league_view(*club.at).warnings == ()
    with pytest.raises(Refusal, match="no tier above"):
        league.decide(*club.at, club["A"], Zone.UP)
    go_on(club)
    assert members(club)["A1"] == "ABFL"


def test_a_tie_at_the_edge_of_a_zone_is_asked_about_until_a_play_off_settles_it(club):
    club.play_season(TWELVE)
    club.beat("I", "E")
    with pytest.raises(Objection, match="E, H and I share 1st place in B1"):
        go_on(club)
    play_offs.record_play_off(*club.at, [club[name] for name in "IHE"], "lot")
    go_on(club)
    assert members(club)["A1"] == "ABFI"


@pytest.mark.parametrize(
    ("how", "expected"),
    [(Unplayed.BOTH, [4, 0, 0, 0]), (Unplayed.BEHIND, [6, 2, 2, 0]), (Unplayed.ANNUL, [4, 0, 0, 0])],
)
def test_unplayed_games_are_settled_in_one_step_after_the_deadline(club, calendar, how, expected):
    event.change_settings(*club.at, {"deadline": "2031-01-31"})
    club.beat("A", "B")
    club.beat("A", "C")
    calendar.wait(24)
    assert progress(*club.at).step_label == "Start a club night"
    calendar.wait(1)
    assert progress(*club.at).step_label == "Settle 16 unplayed games"
    league.settle_unplayed(*club.at, how)
    assert [points(club)[name] for name in "ABCD"] == expected
    assert club.between("BC").result == ("annulled" if how is Unplayed.ANNUL else "0 – 0 F")
    assert standings.standings(*club.at).is_final
    club.desk.undo()
    league.settle_unplayed(*club.at, Unplayed.BOTH, at_fault=club["B"])
    assert ([points(club)[name] for name in "ABCD"], len(club.open_pairs())) == ([4, 0, 2, 2], 14)


def test_a_withdrawal_forfeits_what_is_owed_until_the_player_returns(club):
    club.beat("B", "A")
    club.attend("B", Attendance.WITHDRAWN)
    assert ([points(club)[name] for name in "ABCD"], len(club.open_pairs())) == ([0, 2, 2, 2], 15)
    assert "B" not in club.moving(Zone.UP) + club.moving(Zone.STAY) + club.moving(Zone.DOWN)
    club.attend("B")
    assert ([points(club)[name] for name in "ABCD"], len(club.open_pairs())) == ([0, 2, 0, 0], 17)


def test_checking_out_leaves_the_pools_alone(club):
    club.attend("AE", Attendance.EXPECTED)
    assert (club.pools(), len(club.open_pairs())) == ({"A1": "ABCD", "B1": "EHIL", "B2": "FGJK"}, 18)


def test_a_move_between_pools_makes_only_the_missing_games(club):
    club.beat("E", "H")
    with pytest.raises(Objection, match="1 result in their pool"):
        league.place(*club.at, club["E"], "b2")
    league.place(*club.at, club["E"], "b2", override=True)
    assert (members(club)["B2"], points(club)["E"], club.between("EH").label) == ("EFGJK", 0, "detached")
    assert (len(club.open_pairs()), check(club.desk)) == (6 + 3 + 10, [])
    with pytest.raises(Refusal, match="Choose one of: A1, A2, B1, B2, B3, C1"):
        league.place(*club.at, club["E"], "D1")
    registration.remove_players(*club.at, [club["K"]])
    assert (len(club.open_pairs()), check(club.desk)) == (6 + 3 + 6, [])


def test_handicaps_follow_the_ranks_until_they_are_set_by_hand(new_club):
    club = new_club("ABCD", "league")
    with club.desk.command("Play Go") as work:
        work.session.get_one(event.Tournament, 1).profile = "go"
    for rank, name in enumerate("ABCD", 1):
        registration.edit_players(*club.at, [club[name]], {"rank": f"{2 * rank}k"})
    league.start_season(*club.at)
    game_changes.change_game(*club.at, club.between("AB").id, handicap=5)
    event.change_settings(*club.at, {"handicap_ceiling": "9"})
    assert [club.between(pair).game.handicap for pair in ("AB", "AC", "AD", "CD")] == [5, 4, 6, 2]
    assert [club.between(pair).seats[0].name for pair in ("AB", "AC", "AD", "CD")] == list("AAAC")


def test_a_season_without_results_can_be_removed_and_no_other_stage_added(club):
    with pytest.raises(Refusal, match="a tournament of its own"):
        stages.add_stage(*club.at, "knockout", Qualifying())
    club.play_season(TWELVE)
    first = club.running.stage
    go_on(club)
    club.beat("A", "B")
    with pytest.raises(Refusal, match="Season 2 has results"):
        stages.remove_last_stage(*club.at)
    club.desk.undo()
    stages.remove_last_stage(*club.at)
    club.running.stage = first
    registration.add_player(*club.at, {"family_name": "X"})
    assert (club.pools()[""], progress(*club.at).step_label) == ("X", "Start next season")


@settings(max_examples=20)
@given(st.integers(2, 36), st.integers(3, 6), st.integers(1, 3), st.integers(0, 4), st.data())
def test_movement_balances_and_everyone_gets_one_spot_in_the_next_season(players, size, feeders, promoted, data):
    chosen = League.defaults.changed({"pool_size": str(size), "feeders": str(feeders), "promoted": str(promoted)})
    snapshot = League().lay_out(Snapshot(GENERAL, chosen, tuple(Entrant(n, f"P{n}") for n in range(1, players + 1))))
    season = Season(snapshot)
    rows = season.standings().rows
    moves, tier = season.movement(rows), {entrant: tier_of(spot.pool) for entrant, spot in season.spots.items()}
    assert sorted(tier[entrant] + zone.step for entrant, zone in moves.zones.items()) == sorted(tier.values())

    gone = data.draw(st.sets(st.sampled_from(sorted(tier)), max_size=len(tier) - 2))
    spots = pyramid.next_spots(snapshot, rows, moves, season.unplaced, gone)
    assert spots.keys() == snapshot.by_id.keys() - gone
    assert len(set(spots.values())) == len(spots)
    new = {entrant: tier_of(spot.pool) for entrant, spot in spots.items()}
    assert all(new[e] <= tier[e] + zone.step for e, zone in moves.zones.items() if e not in gone)
    assert all(list(new.values()).count(n) == feeders**n * size for n in range(max(new.values())))
