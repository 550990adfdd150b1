"""Several tournaments in one event."""

import datetime
import random
from collections import Counter
from contextlib import suppress

import pytest

from tdapp.director.api import all_sections
from tdapp.director.core.presets import preset_named
from tdapp.director.oversight.check import check
from tdapp.director.papers.documents import document
from tdapp.director.people import registration
from tdapp.director.places.group_ranking import GroupRule, rank_groups, set_group_rule
from tdapp.director.play import attendance, results
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import drawing, tables
from tdapp.director.sections import moving, sections
from tdapp.director.sections.splitting import Split, plan_split, split
from tdapp.director.setup import apart, event
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.models.event import Player
from tdapp.models.tournament import Stage
from tests.events import Running, stored_rows
from tests.sweeps import sweep

PUPILS = """Last name,Rank,Rating,School,Birth date
Ash,1d,2100,North,2016-05-02
Beech,1k,1800,north,2016-05-01
Cedar,10k,1799,South,2012-05-02
Dale,11k,1400,South,2012-05-01
Elm,20k,,South,
Fir,,,,2019-01-01"""
DAY = datetime.date(2026, 5, 1)


def running(desk):
    return [Running(desk, section.stage_id) for section in sections.sections(desk)]


def who(desk):
    return {
        s.name: " ".join(row.name.split(",")[0] for row in sections.entry_rows(desk, s.id))
        for s in sections.sections(desk)
    }


def id_of(each):
    return read_rules(*each.at).tournament_id


def with_side(main):
    return Running(main.desk, sections.add_section(main.desk, preset_named("go-swiss"), "Side"))


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        (
            Split("age", "U14, 10", day=DAY),
            {"Under 10": "Ash Fir", "Under 14": "Beech Cedar", "14 and over": "Dale", "No birth date": "Elm"},
        ),
        (
            Split("rating", "1400 1800", rest=3),
            {"1800 and above": "Ash Beech", "Under 1800": "Cedar Dale", "Under 1400": "Elm Fir"},
        ),
        (
            Split("rank", "1d, 10k"),
            {"1d and above": "Ash", "1k to 10k": "Beech Cedar", "11k and below": "Dale Elm", "No rank": "Fir"},
        ),
        (Split("School", rest=1), {"North": "Ash Beech Fir", "South": "Cedar Dale Elm"}),
    ],
)
def test_a_split_is_as_previewed_and_one_step(new_event, how, expected):
    main = new_event(PUPILS)
    before, plan = stored_rows(main.desk.path), plan_split(main.desk, 1, how)
    split(main.desk, 1, how)
    assert who(main.desk) == expected == {part.name: " ".join(part.names) for part in plan.parts}
    assert any(all(name in text for name in plan.lacking) for text in main.desk.last_change.warnings)
    assert check(main.desk) == []
    main.desk.undo()
    assert stored_rows(main.desk.path) == before


def test_a_custom_field_splits_in_the_order_of_its_numbers(new_event):
    main = new_event(4)
    with main.desk.command("Years") as work:
        for player, year in enumerate(("10", "9", "10", "9"), 1):
            work.get(Player, player).custom = {"Year": year}
    split(main.desk, 1, Split("year"))
    assert list(who(main.desk).items()) == [("Year 9", "P02 P04"), ("Year 10", "P01 P03")]


def test_sections_keep_the_stages_the_settings_and_the_players_wishes(new_event):
    main = new_event(PUPILS, rounds=3)
    attendance.set_skip(*main.at, main.entries("Dale"), 2, skip=True)
    attendance.set_attendance(*main.at, main.entries("Elm"), Attendance.EXPECTED)
    apart.keep_apart(*main.at, main.entries("Cedar", "Dale"), name="Twins", never=True)
    drawing.draw(*main.at)
    with main.desk.command("Final") as work:
        work.session.add(Stage(tournament_id=1, position=2, system="swiss", settings={}, source_stage_id=main.stage))
    split(main.desk, 1, Split("school", rest=1))
    north, south = (each.snapshot for each in running(main.desk))
    assert (north.rounds, north.apart, south.settings) == ((), (), north.settings)
    assert [(set(e.skips), e.attendance.value) for e in south.entrants] == [
        (set(), "here"),
        ({2}, "here"),
        (set(), "expected"),
    ]
    assert [south.by_id[entry].name for entry in sorted(south.apart[0].members)] == ["Cedar", "Dale"]
    with main.desk.reading() as session:
        assert session.get(Stage, event.find_stage(main.desk, 2, 2)).source_stage_id == event.find_stage(main.desk, 2)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        (Split("age"), "Say where to cut"),
        (Split("age", "ten"), "not a limit"),
        (Split("club"), "No player of Main"),
        (Split("shoe size"), "Split by one of"),
        (Split("school", "3"), "Limits go with"),
        (Split("school", rest=3), "no section 3"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(new_event, how, cause):
    with pytest.raises(Refusal, match=cause):
        split(new_event(PUPILS).desk, 1, how)


def test_a_side_event_shares_the_person(new_event):
    main = new_event(4)
    side = with_side(main)
    attendance.set_attendance(*main.at, main.entries("P01"), Attendance.WITHDRAWN)
    moving.enter_also(main.desk, main.entries("P01"), id_of(side))
    moving.enter_also(main.desk, main.entries("P01", "P02"), id_of(side))
    assert main.desk.last_change.warnings == ("Already in Side: P01, Pat.",)
    registration.edit_players(*main.at, main.entries("P02"), {"family_name": "Oak"})
    assert [entrant.family_name for entrant in side.snapshot.free(1)] == ["P01", "Oak"]


def test_players_move_out_of_a_draft_but_not_once_they_have_played(new_event):
    main = new_event(6)
    side = with_side(main)
    drawing.draw(*main.at)
    moving.move(main.desk, main.entries("P06"), id_of(side))
    assert who(main.desk) == {"Main": "P01 P02 P03 P04 P05", "Side": "P06"}
    assert "must be paired again" in main.desk.last_change.warnings[0]
    main.play()
    for entrant in main.snapshot.entrants:
        with pytest.raises(Refusal, match="published round of Main"):
            moving.move(main.desk, [entrant.id], id_of(side))
    with pytest.raises(Refusal, match="cannot be split"):
        split(main.desk, 1, Split("club"))
    with pytest.raises(Refusal, match="cannot be removed"):
        sections.remove(main.desk, 1)


def test_removing_a_tournament_keeps_those_who_are_in_another(new_event):
    main = new_event(4)
    side = with_side(main)
    moving.enter_also(main.desk, main.entries("P01"), id_of(side))
    with pytest.raises(Refusal, match="already a tournament named"):
        sections.rename(main.desk, 1, "side")
    drawing.draw(*main.at)
    before = stored_rows(main.desk.path)
    sections.remove(main.desk, 1)
    assert (who(main.desk), len(stored_rows(main.desk.path)["player"])) == ({"Side": "P01"}, 1)
    with pytest.raises(Refusal, match="only tournament"):
        sections.remove(main.desk, id_of(side))
    main.desk.undo()
    assert stored_rows(main.desk.path) == before


def test_all_are_drawn_in_one_step_and_one_that_does_not_fit_is_left_whole(new_event):
    desk = new_event(12).desk
    split(desk, 1, Split("rating", "2496 2492"))
    sections.share_tables(desk)
    assert [section.tables for section in sections.sections(desk)] == ["1-2", "3-4", "5-6"]
    tables.set_ranges(desk, {2: "3"})
    before = stored_rows(desk.path)
    all_sections.draw_all(desk)
    assert [len(each.snapshot.rounds) for each in running(desk)] == [1, 0, 1]
    assert "Under 2496 was left. Under 2496 needs 1 more table" in desk.last_change.warnings[0]
    all_sections.publish_all(desk)
    assert desk.last_change.label == "Publish 2496 and above, Under 2492"
    papers = all_sections.papers(desk, ["pairings"])
    assert [paper.event for paper in papers.documents] == ["Test Open · 2496 and above", "Test Open · Under 2492"]
    assert papers.left == ("Under 2496 is left out. Round 1 has not been drawn.",)
    with pytest.raises(Refusal, match=r"(?s)No tournament is ready.*Enter 2 results"):
        all_sections.publish_all(desk)
    desk.undo()
    desk.undo()
    assert stored_rows(desk.path) == before


def test_a_change_during_the_draws_means_drawing_again(new_event):
    main = new_event(4)
    job = all_sections.plan_draws(main.desk)
    registration.add_player(*main.at, {"family_name": "Late"})
    with pytest.raises(drawing.OutOfDate):
        all_sections.save_draws(main.desk, job, job())


@pytest.mark.parametrize("seed", sweep(range(4), sample=range(1)))
def test_no_table_or_person_is_ever_in_two_unfinished_games(new_event, seed):
    lots, main = random.Random(seed), new_event(16, rounds=5)
    desk = main.desk
    split(desk, 1, Split("rating", "2492"))
    side = with_side(main)
    for each in running(desk)[:2]:
        moving.enter_also(desk, lots.sample(sorted(each.snapshot.by_id), 3), id_of(side))
    everyone, games, together = running(desk), [], 0
    for _ in range(40):
        one = lots.choice(everyone)
        due = {match.id: "1-0" for stage, shown, match in games if shown and stage == one.stage}
        changes = [
            (all_sections.draw_all,),
            (all_sections.publish_all,),
            (all_sections.draw_and_publish_all,),
            (drawing.draw, one.stage),
            (results.enter_results, due),
            (results.enter_results, dict(list(due.items())[:2])),
            (tables.set_ranges, {id_of(one): lots.choice(["", "1-6", "4-9", "10-14"])}),
            (tables.set_out_of_use, str(lots.randint(1, 9))),
            (tables.move_game, lots.choice(games)[2].id if games else 0, lots.randint(1, 12)),
        ]
        change, *arguments = lots.choice(changes)
        with suppress(Refusal):
            change(desk, *arguments)
        games = [
            (each.stage, round_.published, match)
            for each in everyone
            for round_ in each.snapshot.rounds
            for match in round_.matches
            if not match.has_result
        ]
        people = Counter(
            read_stage(desk, stage).labels[entry].players
            for stage, shown, match in games
            for entry in match.entrants
            if shown
        )
        assert len({match.table for *_, match in games} - {None}) == len(games)
        assert set(people.values()) <= {1}
        together += len({stage for stage, shown, _ in games if shown}) > 1
    assert together


def test_groups_count_their_best_scores_without_the_start_scores(new_event):
    main = new_event(PUPILS, "go-mcmahon", bar="none")
    registration.add_player(*main.at, {"family_name": "Ghost", "school": "West"}, checked_in=False)
    main.play(2)
    wins = main.values("NBW")
    set_group_rule(*main.at, GroupRule("school", 2))
    view = rank_groups(*main.at)
    south = sorted(wins[name] for name in ("Cedar", "Dale", "Elm"))
    assert {row.name.lower(): (row.score, len(row.counted), len(row.others)) for row in view.rows} == {
        "north": (wins["Ash"] + wins["Beech"], 2, 0),
        "south": (sum(south[1:]), 2, 1),
    }
    assert view.rows[0].score >= view.rows[1].score
    assert "With no school, and so not counted: Fir." in document(*main.at, "group-ranking").notes


def test_groups_on_the_same_score_share_a_place(new_event):
    main = new_event(4)
    main.play()
    assert [row.shown_place for row in rank_groups(*main.at).rows] == ["1=", "1=", "3=", "3="]
