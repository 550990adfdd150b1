"""Evenings of rotating partners as snapshots, with no file."""

import itertools
import random
from collections import Counter
from dataclasses import replace

from tdapp.engine.game.profiles import TABLE_FOOTBALL
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.stage.snapshot import Attendance, Entrant, Game, Match, Round, Snapshot
from tdapp.engine.systems.doubles.past import meetings, partnerships
from tdapp.engine.systems.registry import SYSTEMS

_match_ids = itertools.count(1)


class Evening:
    def __init__(self, players, system="monster-dyp", **settings):
        self.system = SYSTEMS[system]
        texts = {"seed": "1", **{key: str(value) for key, value in settings.items()}}
        self.snapshot = Snapshot(TABLE_FOOTBALL, self.system.defaults.changed(texts), ())
        self.coin = random.Random(texts["seed"])
        self.arrive(players)
        self.snapshot = self.system.lay_out(self.snapshot)

    @property
    def here(self):
        return {e.id for e in self.snapshot.entrants if e.attendance is Attendance.HERE}

    @property
    def planned(self):
        return self.system.settle(self.snapshot).rounds

    def arrive(self, number=1):
        first = len(self.snapshot.entrants) + 1
        new = tuple(Entrant(n, f"P{n:02}") for n in range(first, first + number))
        self.snapshot = replace(self.snapshot, entrants=self.snapshot.entrants + new)

    def mark(self, player, attendance):
        entrants = (replace(e, attendance=attendance) if e.id == player else e for e in self.snapshot.entrants)
        self.snapshot = replace(self.snapshot, entrants=tuple(entrants))

    def draw(self):
        number = len(self.snapshot.rounds) + 1
        among = tuple(entrant.id for entrant in self.system.waiting(self.snapshot, number))
        return self.system.draw(self.snapshot, DrawRequest(number, among))

    def add_round(self, *matches, byes=()):
        """Each match is two teams and a result."""
        rows = (
            Match(
                next(_match_ids), None, (one, other), tuple(Game(result=r) for r in TABLE_FOOTBALL.read_results(text))
            )
            for one, other, text in matches
        )
        round_ = Round(len(self.snapshot.rounds) + 1, matches=tuple(rows), byes=tuple(byes))
        self.snapshot = replace(self.snapshot, rounds=(*self.snapshot.rounds, round_))
        return round_

    def play(self, rounds=1):
        for _ in range(rounds):
            proposal = self.draw()
            matches = ((*pairing.sides, self.coin.choice(("7-3", "3-7"))) for pairing in proposal.pairings)
            round_ = self.add_round(*matches, byes=[bye.entrant for bye in proposal.resting])
        return round_

    def table(self):
        return self.system.ranking(self.snapshot, len(self.snapshot.rounds))

    def row(self, player, *by):
        return next(row for row in self.table().standings(by).rows if row.entrant == player)

    def partners(self):
        return Counter(two for r in self.snapshot.rounds for match in r.matches for two in partnerships(match.sides))

    def opponents(self):
        return Counter(two for r in self.snapshot.rounds for match in r.matches for two in meetings(match.sides))
