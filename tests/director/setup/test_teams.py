"""Pairs and teams: forming them, their line-ups, and whole tournaments."""

import pytest

from tdapp.director.api import records
from tdapp.director.core.presets import preset_named
from tdapp.director.oversight import rulings
from tdapp.director.oversight.check import check
from tdapp.director.people import registration, teams
from tdapp.director.people.players import players
from tdapp.director.people.registration import RankEffect
from tdapp.director.places.standings import standings
from tdapp.director.play import repairs, results
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing, line_ups
from tdapp.director.sections import moving, sections
from tdapp.director.setup import apart, event
from tdapp.director.transfer import importing
from tdapp.director.transfer.import_plan import Outcome, plan_import
from tdapp.engine.errors import Refusal
from tests.events import Running, stored_rows

# Ids follow the lines. Oak's second line is its best player, and its last is a reserve.
SHEET = """Last name,Rank,Rating,Team
O1,1k,2000,Oak
O2,3d,2300,Oak
O3,5k,1600,oak
O4,9k,1200,Oak
E1,3d,2290,Elm
E2,1k,1990,Elm
E3,1k,1980,Elm
"""
FOUR_TEAMS = "Last name,Rank,Rating,Team\n" + "".join(f"P{n},1d,{2200 - n},T{n // 3}\n" for n in range(12))


def in_teams(new_event, sheet=SHEET, preset="go-swiss", boards=3, **settings):
    running = new_event(sheet, preset, **settings)
    teams.form_from_column(*running.at)
    teams.set_boards(*running.at, boards)
    return running


def squads(running):
    return {team.label: [player.name for player in team.players] for team in teams.teams(*running.at)}


def seating(running, match):
    """White, Black and the handicap of each board."""
    return [(b.names(b.white), b.names(1 - b.white), b.handicap) for b in line_ups.boards(*running.at, match.id)]


def played_by(running, match, team):
    side = match.entrants.index(running.entry(team))
    return [board.names(side) for board in line_ups.boards(*running.at, match.id)]


def first_match(running):
    drawing.draw_and_publish(*running.at)
    return running.snapshot.rounds[0].matches[0]


def test_the_team_column_forms_teams_by_rating_in_one_step(new_event):
    running = new_event(SHEET + "Solo,2k,1900,\n")
    before = stored_rows(running.desk.path)
    teams.form_from_column(*running.at)
    assert squads(running) == {"Oak": ["O2", "O1", "O3", "O4"], "Elm": ["E1", "E2", "E3"]}
    assert running.desk.last_change.warnings == ("In no team, and still entered alone: Solo.",)
    assert {p.id: p.rating for p in records.player_records(*running.at)}.items() >= {1: 2000, 2: 2300, 7: 1980}.items()
    running.desk.undo()
    assert stored_rows(running.desk.path) == before


@pytest.mark.parametrize(
    ("preset", "first"),
    [("go-swiss", "TEAMP"), ("go-mcmahon", "MMS"), ("round-robin", None), ("knockout", None), ("pools-knockout", None)],
)
def test_teams_play_a_whole_tournament(new_event, preset, first):
    running = in_teams(new_event, FOUR_TEAMS, preset, **({"rounds": 3} if first else {}))
    running.play_out(lambda match: "1-0 0-1 1-0" if match.entrants[0] < match.entrants[1] else "0-1 1-0 0-1")
    best = standings(*running.at).rows[0]
    assert (best.plain_name, best.players, check(running.desk)) == ("T0", (1, 2, 3), [])
    assert all(len(side) == 1 for b in line_ups.boards(*running.at, running.view().matches[0].id) for side in b.sides)
    if first:
        assert read_rules(*running.at).settings.placement == (first, "BDW", "BDW2U", "BDW1U", "Rating")
        assert best.values["BDW"] == 6


def test_boards_get_handicaps_by_rank_and_alternate_colours(new_event):
    running = in_teams(new_event, handicap_ceiling=9)
    match = first_match(running)
    top, second, third = seating(running, match)
    assert ({top[0][0], second[0][0]}, top[2], second[2], third) == ({"O", "E"}, 0, 0, ("E3", "O3", 4))

    line_ups.set_line_up(running.desk, match.id, running.entry("Oak"), [2, 4, None])
    assert seating(running, match)[:2] == [top, ("E2", "O4", 8)]
    repairs.change_game(running.desk, match.id, swap_colours=True)
    assert seating(running, match)[:2] == [(top[1], top[0], 0), ("E2", "O4", 8)]
    assert played_by(running, running.snapshot.rounds[0].matches[0], "Oak") == ["O2", "O4", ""]
    for order, cause in (([2, 2, 1], "two boards"), ([2, 1, 5], "not in that team"), ([2, 1], "3 boards")):
        with pytest.raises(Refusal, match=cause):
            line_ups.set_line_up(running.desk, match.id, running.entry("Oak"), order)


def test_a_corrected_bracket_seats_the_team_that_goes_on(new_event):
    running = in_teams(new_event, FOUR_TEAMS, "knockout")
    running.play(result="1-0 1-0 1-0")
    drawing.draw_and_publish(*running.at)
    results.enter_result(running.desk, running.snapshot.rounds[0].matches[0].id, "0-1 0-1 0-1", override=True)
    assert played_by(running, running.snapshot.rounds[1].matches[0], "T3") == ["P9", "P10", "P11"]


def test_a_short_team_is_named_and_a_late_player_fills_its_board(new_event):
    running = in_teams(new_event, boards=4)
    match = first_match(running)
    assert "too few players: Elm." in running.desk.last_change.warnings[0]
    assert played_by(running, match, "Elm") == ["E1", "E2", "E3", ""]
    teams.change_team(*running.at, running.entry("Elm"), name="Elm Street")
    running.add("Last name,Rank,Team\nE4,7k,Elm")
    teams.form_from_column(*running.at)
    assert played_by(running, match, "Elm Street") == ["E1", "E2", "E3", "E4"]


def test_those_who_have_played_stay_and_a_reserve_may_go(new_event):
    running = in_teams(new_event)
    running.play(result="1-0 0-1 =")
    oak = running.entry("Oak")
    with pytest.raises(Refusal, match="Oak has been in a published round"):
        teams.break_up(*running.at, [oak])
    with pytest.raises(Refusal, match="O3 has played for the team"):
        teams.change_team(*running.at, oak, players=[2, 1, 4])
    with pytest.raises(Refusal, match="already a team called"):
        teams.change_team(*running.at, oak, name="ELM")
    teams.change_team(*running.at, oak, players=[3, 2, 1])
    assert played_by(running, running.snapshot.rounds[0].matches[0], "Oak") == ["O2", "O1", "O3"]
    assert [(p.name, p.attendance.value) for p in players(*running.at) if not p.plays_for] == [("O4", "paused")]


def test_a_pair_plays_one_game_and_breaks_up_out_of_a_draft(new_event):
    running = new_event(4)
    pairs = [teams.form_team(*running.at, ids) for ids in ([4, 1], [2, 3])]
    drawing.draw(*running.at)
    [board] = line_ups.boards(*running.at, running.snapshot.rounds[0].matches[0].id)
    assert {board.names(0), board.names(1)} == {"P01, Pat / P04, Pat", "P02, Pat / P03, Pat"}
    with pytest.raises(Refusal, match="already in"):
        teams.form_team(*running.at, [1, 2])
    teams.break_up(*running.at, pairs[:1])
    teams.remove_people(*running.at, [3])
    assert sorted((p.player, p.plays_for) for p in players(*running.at)) == [(1, ""), (2, ""), (4, "")]


def test_a_second_import_updates_members_and_adds_nobody(new_event):
    running = in_teams(new_event)
    sheet = SHEET.replace("E3,1k,1980", "E3,1k,1985")
    plan = plan_import(*running.at, importing.read_player_list(sheet, "sheet.csv"))
    assert [line.outcome for line in plan] == [Outcome.SKIP] * 6 + [Outcome.UPDATE]
    running.add(sheet)
    assert (len(running.snapshot.entrants), players(*running.at)[-1].rating) == (2, 1985)


def test_a_corrected_rank_moves_the_start_by_the_teams_mean(new_event):
    running = in_teams(new_event, preset="go-mcmahon")
    first_match(running)
    elm = running.entry("Elm")
    registration.edit_players(*running.at, [elm], {"rank": "7k"}, rank_effect=RankEffect(True, False), only=[7])
    assert [p.fields["rank"] for p in players(*running.at) if p.entry == elm] == ["3d", "1k", "7k"]
    assert running.snapshot.by_id[elm].start_rank == (2 - 1 - 7) // 3


TEAM_FILE = """<Tournament dataVersion="201"><Players>
<Player name="A"/><Player name="B"/><Player name="C"/><Player name="D"/><Player name="E"/></Players><Games>
<Game roundNumber="1" whitePlayer="C" blackPlayer="A" result="RESULT_BLACKWINS"/>
<Game roundNumber="1" whitePlayer="B" blackPlayer="D" handicap="2" result="RESULT_WHITEWINS"/>
<Game roundNumber="2" whitePlayer="A" blackPlayer="C" result="RESULT_BLACKWINS"/>
<Game roundNumber="2" whitePlayer="B" blackPlayer="E" result="RESULT_BLACKWINS"/></Games><Teams>
<Team teamName="North"><Board boardNumber="1" player="A"/><Board boardNumber="2" player="B"/></Team>
<Team teamName="South"><Board boardNumber="1" player="C"/><Board boardNumber="2" player="D"/></Team></Teams>
<TeamTournamentParameterSet><TeamGeneralParameterSet teamSize="2"/></TeamTournamentParameterSet></Tournament>"""


def test_an_opengotha_file_brings_its_teams_and_names_what_does_not_fit(tmp_path):
    (source := tmp_path / "old.xml").write_text(TEAM_FILE)
    with importing.create_from_source(tmp_path / "e.tdapp", importing.read_source(source), source.name) as desk:
        running, notices = Running(desk, event.stages(desk)[1].id), " ".join(desk.last_change.warnings)
        assert seating(running, running.snapshot.rounds[0].matches[0]) == [("C", "A", 0), ("B", "D", 2)]
        assert (running.values("BDW"), running.values("TEAMP")) == ({"North": 2, "South": 1}, {"North": 2, "South": 1})
        assert all(part in notices for part in ("second tournament", ": 1 game.", ": 1 board."))
    source.write_text(TEAM_FILE.replace('player="D"', 'player="X"'))
    record = importing.read_source(source)
    assert record.teams is None and 'no player "X"' in record.notices[0]


def kept_apart(running):
    return [{running.snapshot.by_id[entry].family_name for entry in group.members} for group in running.snapshot.apart]


def test_a_team_is_kept_apart_from_whom_its_players_were(new_event):
    running = new_event(SHEET)
    apart.keep_apart(*running.at, running.entries("O1", "O2", "E3"), name="Family", never=True)
    teams.form_team(*running.at, [1, 2, 3], "Oak")
    elm = teams.form_team(*running.at, [5, 6], "Elm")
    assert kept_apart(running) == [{"Oak", "E3"}]
    teams.change_team(*running.at, elm, players=[5, 6, 7])
    assert kept_apart(running) == [{"Oak", "Elm"}] and not running.desk.last_change.warnings
    teams.break_up(*running.at, [elm])
    assert running.desk.last_change.warnings == ("Elm was kept apart in the group Family, and its players are not.",)
    assert check(running.desk) == []


@pytest.mark.parametrize("way", ["form", "join", "break up", "move"])
def test_a_ruling_does_not_vanish_with_its_entry(new_event, way):
    running = new_event(SHEET)
    oak, alone = teams.form_team(*running.at, [1, 2], "Oak"), running.entry("O3")
    sections.add_section(running.desk, preset_named("go-swiss"), "Juniors")
    rulings.disqualify(*running.at, oak if way == "break up" else alone, "Barred")
    command = {
        "form": lambda: teams.form_team(*running.at, [3, 4]),
        "join": lambda: teams.change_team(*running.at, oak, players=[1, 2, 3]),
        "break up": lambda: teams.break_up(*running.at, [oak]),
        "move": lambda: moving.move(running.desk, [alone], 2),
    }[way]
    before = stored_rows(running.desk.path)
    with pytest.raises(Refusal, match=r"would be lost: (Oak|O3): disqualified"):
        command()
    assert stored_rows(running.desk.path) == before
    rulings.take_back(running.desk, 1)
    command()
    assert stored_rows(running.desk.path)["entry"] != before["entry"]
