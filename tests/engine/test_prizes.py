import datetime
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdapp.engine.entries.prizes import Basis, Contender, Plan, Prize, give_prizes
from tdapp.engine.game.ages import AgeRule, Ages


def aged(*years):
    return years


OVERALL, BAND, AGE, CLUB, WINS = Basis
FIELD = [
    Contender(1, 1, band=0, ages=aged(15), club="Oslo", wins=Fraction(5)),
    Contender(2, 2, band=0, ages=aged(40), club="Bergen", wins=Fraction(7, 2)),
    Contender(3, 3, band=1, club="OSLO", wins=Fraction(4)),
    Contender(4, 4, band=1, ages=aged(16), wins=Fraction(4)),
    Contender(5, 5, band=1, ages=aged(9), club="Oslo"),
]
TIED = [Contender(1, 1), Contender(2, 2), Contender(3, 2), Contender(4, 4)]


def given_out(*prizes, field=FIELD, one_each=False):
    return [(a.prize.title(a.place), a.winners) for a in give_prizes(Plan(prizes, one_each), field, bands=2)]


def test_a_player_keeps_every_prize_unless_the_director_says_one_each():
    prizes = Prize(OVERALL), Prize(BAND), Prize(AGE, oldest=15)
    assert given_out(*prizes) == [
        ("1st overall", (1,)),
        ("1st in band A", (1,)),
        ("1st in band B", (3,)),
        ("1st under 16", (1,)),
    ]
    awards = give_prizes(Plan(prizes, one_each=True), FIELD, 2)
    assert [(a.winners, a.passed_over) for a in awards] == [((1,), ()), ((2,), (1,)), ((3,), ()), ((5,), (1,))]


def test_the_order_of_value_decides_which_prize_is_kept():
    assert given_out(Prize(AGE, oldest=15), Prize(OVERALL), one_each=True) == [
        ("1st under 16", (1,)),
        ("1st overall", (2,)),
    ]


def test_a_later_line_for_a_group_goes_on_from_the_places_given():
    prizes = Prize(OVERALL), Prize(BAND, band=1), Prize(OVERALL, 2)
    assert Plan(prizes).titles() == ["1st overall", "1st in band B", "2nd to 3rd overall"]
    assert given_out(*prizes, one_each=True)[2:] == [("2nd overall", (2,)), ("3rd overall", (4,))]


def test_a_tie_shares_the_prizes_of_the_places_that_it_takes_up():
    plan = Plan(tuple(Prize(OVERALL, award=award) for award in ("gold", "silver", "bronze", "tin")))
    assert [(a.place, a.winners, a.gets, a.is_tie) for a in give_prizes(plan, TIED, 1)] == [
        (1, (1,), ("gold",), False),
        (2, (2, 3), ("silver", "bronze"), True),
        (4, (4,), ("tin",), False),
    ]


def test_a_tie_for_the_last_prize_is_not_split():
    assert given_out(Prize(OVERALL, 2), field=TIED)[-1] == ("2nd overall", (2, 3))


def test_clubs_are_compared_without_case_and_a_blank_is_no_club():
    assert given_out(Prize(CLUB, 2, club="oslo")) == [("1st from oslo", (1,)), ("2nd from oslo", (3,))]
    assert given_out(Prize(CLUB)) == [("1st from Bergen", (2,)), ("1st from Oslo", (1,))]


def test_a_prize_for_wins_goes_to_all_who_have_them():
    assert given_out(Prize(WINS, wins=5), Prize(WINS, wins=4), one_each=True) == [
        ("5 wins or more", (1,)),
        ("4 wins or more", (3, 4)),
    ]


def test_a_prize_that_nobody_can_win_is_listed_once():
    assert given_out(Prize(AGE, 5, youngest=16)) == [
        ("1st aged 16 or over", (2,)),
        ("2nd aged 16 or over", (4,)),
        ("3rd aged 16 or over", ()),
    ]


def test_a_pair_wins_by_age_only_if_both_are_of_that_age():
    pairs = [Contender(1, 1, ages=aged(12, 40)), Contender(2, 2, ages=aged(12, 13))]
    assert given_out(Prize(AGE, youngest=12, oldest=15), field=pairs) == [("1st aged 12 to 15", (2,))]


@pytest.mark.parametrize(
    ("day", "age"), [("2024-02-28", 15), ("2024-02-29", 16), ("2025-02-28", 16), ("2025-03-01", 17)]
)
def test_age_changes_on_the_birthday(day, age):
    assert Ages(AgeRule.DAY, datetime.date.fromisoformat(day)).of(datetime.date(2008, 2, 29)) == age


@given(
    st.lists(st.tuples(st.integers(1, 6), st.integers(0, 1)), max_size=12),
    st.lists(st.builds(Prize, st.sampled_from([OVERALL, BAND]), st.integers(1, 3)), max_size=5),
)
def test_with_one_each_nobody_has_two_and_nobody_better_goes_without(players, prizes):
    field = [Contender(entrant, place, band) for entrant, (place, band) in enumerate(sorted(players))]
    served = Counter()
    for award in give_prizes(Plan(tuple(prizes), one_each=True), field, 2):
        served.update(award.winners)
        left = [c for c in field if c.entrant not in served and award.prize.band in (None, c.band)]
        assert all(award.winners and c.place > field[award.winners[-1]].place for c in left)
    assert set(served.values()) <= {1}


@pytest.mark.parametrize(("born", "age"), [(2010, 15), (2009, 16), (1977, 49), (1976, 50), (1962, 64), (1961, 65)])
def test_by_birth_year_juniors_and_seniors_each_have_one_age_group(born, age):
    assert Ages(AgeRule.BIRTH_YEAR, datetime.date(2026, 3, 1)).of(datetime.date(born, 6, 1)) == age
