"""What was recorded about a player or a tournament goes with it through a change."""

from fractions import Fraction

from tdapp.director.people import merging, registration, teams
from tdapp.director.play.asked_byes import asked_byes, give_asked_bye
from tdapp.director.programs import library, presence
from tdapp.director.reading.stage import read_stage
from tdapp.director.sections.splitting import Split, split
from tdapp.director.setup import event
from tdapp.models.event import Player


def test_a_requested_bye_keeps_its_points_when_a_pair_is_formed_and_broken_up(new_event):
    running = new_event(4, "chess-swiss")
    give_asked_bye(*running.at, [1, 2], 2, Fraction(1, 2))
    pair = teams.form_team(*running.at, [1, 2])
    assert asked_byes(*running.at) == {(pair, 2): Fraction(1, 2)}
    teams.break_up(*running.at, [pair])
    assert list(asked_byes(*running.at).values()) == [Fraction(1, 2)] * 2


def test_a_merge_keeps_the_custom_fields_of_both(new_event):
    running = new_event(2)
    with running.desk.command("Fill in") as work:
        work.get(Player, 1).custom, work.get(Player, 2).custom = {"Meal": "fish"}, {"Meal": "none", "Shirt": "L"}
    merging.merge_players(*running.at, keep=1, drop=2)
    with running.desk.reading() as session:
        assert session.get(Player, 1).custom == {"Meal": "fish", "Shirt": "L"}


def test_the_log_names_a_private_field_without_its_value(new_event):
    running = new_event(2)
    registration.edit_players(*running.at, [1], {"birth_date": "2011-04-30", "contact": "555 0100"})
    assert event.log(running.desk)[-1].text == "Change P01, Pat: born and contact"


def test_each_section_of_a_split_keeps_the_game_that_was_chosen(new_event):
    running = new_event(preset="programs-rotation")
    for number in range(1, 5):
        presence.add_program(*running.at, f"P{number}", "random")
    registration.edit_players(*running.at, [1, 2], {"club": "North"})
    library.choose_game(*running.at, "lanterns", 1)
    split(running.desk, 1, Split("club"))
    assert [read_stage(running.desk, stage.id).snapshot.roles(1) for stage in event.stages(running.desk)] == [1, 1]
