"""Ladders and leagues for tests to run, on a calendar that the test turns."""

import datetime
from types import SimpleNamespace

from tdapp.director.core import work
from tdapp.director.play import attendance, results
from tdapp.director.reading.stage import read_stage
from tdapp.director.seasons import games, ladder, ladder_view, store
from tdapp.director.seasons.league_view import league_view
from tdapp.engine.stage.snapshot import Attendance

FIRST_NIGHT = datetime.date(2031, 1, 7)


class Calendar:
    """Stands in for the computer's clock. Each look at it takes a second."""

    def __init__(self, monkeypatch):
        self._now = datetime.datetime.combine(FIRST_NIGHT, datetime.time(9))
        monkeypatch.setattr(work, "datetime", SimpleNamespace(datetime=SimpleNamespace(now=self._tick)))

    @property
    def today(self):
        return self._now.date()

    def wait(self, days):
        self._now = datetime.datetime.combine(self.today + datetime.timedelta(days), datetime.time(9))

    def _tick(self):
        self._now += datetime.timedelta(seconds=1)
        return self._now


def lettered(names):
    """A sign-up sheet of players with one-letter names, the strongest first."""
    rows = (f"{name},{2100 - 100 * index},{index + 1}k" for index, name in enumerate(names))
    return "\n".join(["Last name,Rating,Rank", *rows])


class Club:
    """A running ladder or league whose players go by their names."""

    def __init__(self, running):
        self.running, self.desk = running, running.desk

    @property
    def at(self):
        return self.running.at

    @property
    def order(self):
        return "".join(map(read_stage(*self.at).name, store.read_ladder(*self.at).order))

    @property
    def warnings(self):
        return " ".join(self.desk.last_change.warnings)

    def __getitem__(self, name):
        return next(e.id for e in read_stage(*self.at).everyone.values() if e.family_name == name)

    def attendance(self, name):
        return read_stage(*self.at).entrant(self[name]).attendance

    def attend(self, names, state=Attendance.HERE):
        attendance.set_attendance(*self.at, [self[name] for name in names], state)

    def challenge(self, pair, **options):
        return ladder.challenge(*self.at, self[pair[0]], self[pair[1]], **options)

    def score(self, match, result, **options):
        results.enter_result(self.desk, match, result, **options)

    def play(self, pair, result="1-0"):
        self.score(match := self.challenge(pair), result)
        return match

    def game(self, match):
        return games.game(*self.at, match)

    def rung(self, name):
        return next(rung for rung in ladder_view.rungs(*self.at) if rung.name == name)

    def open_pairs(self):
        return {"".join(seat.name for seat in game.seats) for game in games.games(*self.at) if game.is_open}

    def between(self, pair):
        return next(game for game in games.games(*self.at) if {seat.name for seat in game.seats} == set(pair))

    def beat(self, winner, loser):
        game = self.between((winner, loser))
        self.score(game.id, "1-0" if game.seats[0].name == winner else "0-1")

    def play_season(self, order):
        """Whoever comes first in ``order`` wins."""
        owed = (game for game in games.games(*self.at) if game.is_open)
        first_wins = {game.id: order.index(game.seats[0].name) < order.index(game.seats[1].name) for game in owed}
        results.enter_results(self.desk, {match: "1-0" if won else "0-1" for match, won in first_wins.items()})

    def pools(self):
        """Each from its best. Those in no pool are under an empty name."""
        found = {}
        for row in league_view(*self.at).rows:
            found[row.pool] = found.get(row.pool, "") + row.name
        return found

    def moving(self, zone):
        return "".join(row.name for row in league_view(*self.at).rows if row.zone is zone)
