"""Whatever is done to a ladder in a real file, its order stays whole and its limits hold."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tdapp.director.oversight.check import check
from tdapp.director.people import registration
from tdapp.director.reading.stage import read_stage
from tdapp.director.seasons import games, ladder, ladder_view, nights
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.ladder.facts import Cause
from tests.events import make_event
from tests.seasons import Calendar, Club, lettered

RANGE, CHALLENGES, DEFENCES = 3, 2, 2
ANY = st.integers(0, 99)
RESULTS = st.sampled_from(["1-0", "0-1", "=", "+-", "-+", "nr"])


class Ladder(RuleBasedStateMachine):
    @initialize(
        on_win=st.sampled_from(["challenger-above", "switch", "defender-last"]),
        on_forfeit_win=st.sampled_from(["defender-out", "defender-below"]),
        on_forfeit_loss=st.sampled_from(["challenger-out", "challenger-last"]),
        joining=st.sampled_from(["bottom", "rating", "random"]),
        rematch_wait=st.sampled_from([0, 7]),
    )
    def start(self, **chosen):
        self.folder, self.patch = tempfile.TemporaryDirectory(), pytest.MonkeyPatch()
        self.calendar = Calendar(self.patch)
        limits = {"range": RANGE, "challenges": CHALLENGES, "defences": DEFENCES}
        path = Path(self.folder.name, "l.tdapp")
        self.club = Club(make_event(path, lettered("ABCDEF"), "ladder", **limits, **chosen))
        self.at, self.newcomers = self.club.at, list("GHIJKL")
        self.club.play("DB", "+-")
        self.challenge(4, upwards=True)
        self.challenge(0, upwards=False)

    def teardown(self):
        if hasattr(self, "club"):
            problems = check(self.club.desk)
            self.club.desk.close()
            self.patch.undo()
            self.folder.cleanup()
            assert problems == []

    def games(self, *, is_open):
        return [game for game in games.games(*self.at) if game.is_open == is_open]

    @precondition(lambda self: self.newcomers)
    @rule(rating=st.integers(1000, 2500))
    def join(self, rating):
        before, name = self.club.order, self.newcomers.pop()
        registration.add_player(*self.at, {"family_name": name, "rating": str(rating)})
        assert self.club.order.replace(name, "") == before != self.club.order

    @precondition(lambda self: len(self.club.order) > 1)
    @rule(who=ANY, upwards=st.booleans())
    def challenge(self, who, upwards):
        """One player tries all their neighbours, or all try that one, so that the limits are reached."""
        order = self.club.order
        own = who % len(order)
        for gap in (RANGE + 1, 1, 2, RANGE, 1, -1):
            low, high = (own, own - gap) if upwards else (own + gap, own)
            if min(low, high) >= 0 and max(low, high) < len(order):
                targets = ladder_view.targets(*self.at, self.club[order[low]])
                why_not = next(target.why_not for target in targets if target.name == order[high])
                try:
                    self.club.challenge(order[low] + order[high])
                except Objection:
                    assert why_not
                else:
                    assert not why_not and 0 < gap <= RANGE

    @precondition(lambda self: len(self.games(is_open=True)) < 7)
    @rule()
    def pair_on_a_new_night(self):
        self.calendar.wait(4)
        if suggestions := nights.tonight(*self.at).suggestions:
            nights.pair(*self.at, suggestions)

    @precondition(lambda self: self.games(is_open=True))
    @rule(which=ANY, result=RESULTS)
    def score(self, which, result):
        still, before = self.games(is_open=True), self.club.order
        game = still[which % len(still)]
        self.club.score(game.id, result)
        playing = {seat.name for seat in game.seats if not game.is_detached}
        leaving = set(before) - set(self.club.order)
        others = [[name for name in order if name not in playing | leaving] for order in (before, self.club.order)]
        assert others[0] == others[1]

    @precondition(lambda self: self.games(is_open=False))
    @rule(which=ANY, result=RESULTS | st.none())
    def correct(self, which, result):
        over, before = self.games(is_open=False), self.club.order
        with suppress(Objection):
            self.club.score(over[which % len(over)].id, result)
            if self.club.desk.last_change.label:
                after = self.club.order
                self.club.desk.undo()
                assert self.club.order == before
                self.club.desk.redo()
                assert self.club.order == after

    @precondition(lambda self: self.club.order)
    @rule(who=ANY, cause=st.sampled_from([Cause.REMOVAL, Cause.WITHDRAWAL, None]))
    def leave(self, who, cause):
        before = self.club.order
        name = before[who % len(before)]
        if cause is None:
            self.club.attend(name, Attendance.WITHDRAWN)
        else:
            with suppress(Refusal):
                ladder.leave(*self.at, self.club[name], cause)
        assert name not in self.club.order or (cause is not Cause.REMOVAL and self.club.rung(name).record.leaving)
        assert [n for n in before if n in self.club.order] == list(self.club.order)

    @precondition(lambda self: ladder_view.former_members(*self.at))
    @rule(who=ANY)
    def rejoin(self, who):
        former = ladder_view.former_members(*self.at)
        entry, name, _ = former[who % len(former)]
        ladder.rejoin(*self.at, entry)
        assert not self.club.rung(name).record.leaving

    @invariant()
    def the_order_is_whole(self):
        rungs = ladder_view.rungs(*self.at)
        assert [rung.position for rung in rungs] == list(range(1, len(rungs) + 1))
        staying = [e.id for e in read_stage(*self.at).snapshot.entrants if e.attendance is not Attendance.WITHDRAWN]
        assert sorted(rung.entry for rung in rungs if not rung.record.leaving) == staying
        for rung in rungs:
            assert rung.record.best <= rung.position
            assert not rung.record.leaving or any(not g.is_detached for g in (*rung.challenging, *rung.defending))

    @invariant()
    def the_limits_hold(self):
        counting = [game for game in self.games(is_open=True) if not game.is_detached]
        pairs = [(game.challenger_name, game.opponent(game.challenger).name) for game in counting]
        assert set("".join(map("".join, pairs))) <= set(self.club.order)
        assert max(Counter(one for one, _ in pairs).values(), default=0) <= CHALLENGES
        assert max(Counter(other for _, other in pairs).values(), default=0) <= DEFENCES
        assert len(set(map(frozenset, pairs))) == len(pairs)


Ladder.TestCase.settings = settings(max_examples=4, stateful_step_count=20, phases=[Phase.generate, Phase.shrink])
TestLadder = Ladder.TestCase
