"""The strict Swiss: exact tables, floaters, bans, and what happens when they allow no draw."""

import pickle
import random
from dataclasses import replace

import pytest

from tdapp.engine.stage.proposal import Ban, Compromise, NoDraw
from tests.engine.fields import Tournament, pairs_of, player


def on_scores(*sizes, players=None, **settings):
    """Score groups of these sizes, the best first. The wins come from byes, so nobody has met."""
    settings = {"rounds": len(sizes), "first_seeding_rounds": 0, "second_bye": "avoid", **settings}
    event = Tournament(players or sum(sizes), "strict-swiss", **settings)
    for groups in range(1, len(sizes)):
        event.played(byes=range(1, sum(sizes[:groups]) + 1))
    return event


def seeded(members, seeding):
    half = len(members) // 2
    tables = {
        "fold": zip(members[:half], members[::-1], strict=False),
        "slide": zip(members[:half], members[half:], strict=True),
        "adjacent": zip(members[::2], members[1::2], strict=True),
    }
    return list(tables[seeding])


def by_the_book(sizes, seeding, end):
    """The rules applied group by group, as a director would on paper."""
    numbers, pairs, floater = iter(range(1, sum(sizes) + 1)), [], None
    for size in sizes:
        members = [next(numbers) for _ in range(size)]
        if floater:
            pairs.append((floater, members.pop({"top": 0, "middle": (size - 1) // 2, "bottom": -1}[end])))
        floater = members.pop() if len(members) % 2 else None
        pairs += seeded(members, seeding)
    return sorted(pairs)


@pytest.mark.parametrize(("end", "opponent"), [("top", 4), ("middle", 6), ("bottom", 8)])
def test_the_weakest_goes_down_to_the_top_middle_or_bottom(end, opponent):
    rest = [n for n in range(4, 9) if n != opponent]
    assert on_scores(3, 5, draw_up_from=end).pairs() == sorted(
        [(1, 2), (3, opponent), (rest[0], rest[3]), (rest[1], rest[2])]
    )


def test_an_odd_group_never_jumps_across_to_another_odd_group():
    assert on_scores(1, 4, 1).pairs() == [(1, 2), (3, 4), (5, 6)]


@pytest.mark.parametrize("seeding", ["fold", "slide", "adjacent"])
@pytest.mark.parametrize("end", ["top", "middle", "bottom"])
def test_any_groups_come_out_as_on_paper(seeding, end):
    lots = random.Random(f"{seeding} {end}")
    for _ in range(25):
        sizes = [lots.randint(1, 9) for _ in range(lots.randint(1, 5))]
        sizes[-1] += sum(sizes) % 2
        assert on_scores(*sizes, later_seeding=seeding, draw_up_from=end).pairs() == by_the_book(sizes, seeding, end), (
            sizes
        )


def test_a_player_with_no_opponent_in_the_group_gets_one_from_the_next():
    players = [player(n, team="A" if n <= 2 else "") for n in range(1, 7)]
    pairs = on_scores(2, 4, players=players).pairs()
    assert pairs in ([(1, 3), (2, 4), (5, 6)], [(1, 4), (2, 3), (5, 6)])


def test_the_floater_passes_over_a_banned_opponent():
    players = [player(n, school="A" if n in (3, 4) else "") for n in range(1, 7)]
    assert on_scores(3, 3, players=players).pairs() == [(1, 2), (3, 5), (4, 6)]


def test_colours_never_change_who_meets_whom():
    lots = random.Random(1)
    event = Tournament(22, "strict-swiss", rounds=6)
    for _ in range(6):
        proposal, original = event.draw(), event.snapshot
        turned = [
            replace(
                r,
                matches=tuple(
                    replace(m, sides=m.sides[::-1], games=(replace(m.games[0], result=m.games[0].result.reversed()),))
                    if lots.random() < 0.5
                    else m
                    for m in r.matches
                ),
            )
            for r in original.rounds
        ]
        event.snapshot = replace(original, rounds=tuple(turned))
        assert event.pairs() == pairs_of(proposal)
        event.snapshot = original
        event.play(proposal, lambda _: lots.choice(["1-0", "0-1"]))


def test_the_weakest_goes_down_again_however_often_they_have():
    event = Tournament(7, "strict-swiss", rounds=3, placement="NBW", second_bye="avoid")
    event.played(byes=[1, 2, 3]).played((3, 7), byes=[1, 2])
    event.change(7, skips=frozenset({3}))
    assert (3, 4) in event.pairs()


def test_the_bye_goes_by_wins_then_sos():
    event = (
        Tournament(7, "strict-swiss", rounds=3)
        .played((1, 2), (3, 4), (5, 6), byes=[7])
        .played((1, 4), (3, 6), (7, 5), byes=[2])
    )
    # 4 and 6 have no wins. 4 met two players on two wins, and 6 met only one.
    assert event.draw().bye.entrant == 6


def test_among_equals_the_bye_goes_by_lot():
    assert {Tournament(3, "strict-swiss", seed=seed).draw().bye.entrant for seed in range(20)} == {1, 2, 3}


def blocked(event):
    with pytest.raises(NoDraw) as caught:
        event.draw()
    return caught.value


def test_the_group_gap_blocks_a_draw_until_it_is_waived():
    event = on_scores(1, 0, 0, 1)
    refusal = blocked(event)
    assert (
        refusal.cause
        == "Round 4 cannot be drawn under the largest score gap. Nobody is left whom P02 and P01 may play."
    )
    [game] = event.draw(refusal.ways_out[0].waived).pairings
    assert game.flags[0].kind is Compromise.BAN
    assert on_scores(1, 0, 1).pairs() == [(1, 2)]


def test_a_blocked_draw_names_the_players_the_rule_and_a_way_out():
    event = Tournament([player(n, school="Hill" if n <= 4 else "") for n in range(1, 7)], "strict-swiss", rounds=1)
    refusal = pickle.loads(pickle.dumps(blocked(event)))
    assert "the ban on games within a school" in refusal.cause
    assert all(f"P0{n}" in refusal.cause.partition("cannot all")[0] for n in (1, 2, 3, 4))
    assert all(f"P0{n}" in refusal.cause.partition("may play only")[2] for n in (5, 6))
    [way] = refusal.ways_out
    assert way.waived == {Ban.SCHOOL} and "for 1 game" in way.text
    assert sum(b <= 4 for _, b in pairs_of(event.draw(way.waived))) == 1


def test_the_mildest_way_out_comes_first():
    players = [player(n, team="A" if n in (1, 4) else "") for n in range(1, 5)]
    event = Tournament(players, "strict-swiss").played((1, 2), (3, 4)).played((1, 3), (2, 4))
    assert [way.waived for way in blocked(event).ways_out] == [{Ban.TEAM}, {Ban.REMATCH}]


def test_two_bans_are_waived_together_where_neither_is_enough():
    event = Tournament([player(1, team="A"), player(2, team="A")], "strict-swiss").played((1, 2))
    assert [way.waived for way in blocked(event).ways_out] == [{Ban.TEAM, Ban.REMATCH}]


def test_a_second_bye_is_never_given_silently():
    event = Tournament(3, "strict-swiss").played(byes=[1, 2, 3])
    assert [way.waived for way in blocked(event).ways_out] == [{Ban.SECOND_BYE}]
    assert event.draw([Ban.SECOND_BYE]).bye.flags[0].kind is Compromise.SECOND_BYE
