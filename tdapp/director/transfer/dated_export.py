"""The games of a range of days, laid out in rounds, which is all that the federations' formats know."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.seasons.games import games
from tdapp.director.setup.stages import chain
from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.matchplay import white_in_series
from tdapp.engine.stage.snapshot import Attendance, DatedMatch, Snapshot
from tdapp.engine.systems.go.manual import Manual
from tdapp.engine.systems.seasons.games import day_text, in_rounds, played_in_order
from tdapp.engine.words import count, listing


@dataclass(frozen=True)
class Days:
    """Both ends are included. None leaves that end open."""

    first: datetime.date | None = None
    last: datetime.date | None = None

    def __post_init__(self) -> None:
        if self.first and self.last and self.last < self.first:
            raise Refusal("The last day is before the first.")

    def hold(self, day: datetime.date | None) -> bool:
        return day is not None and (self.first or day) <= day <= (self.last or day)

    def __str__(self) -> str:
        ends = (f" {word} {day_text(day)}" for word, day in (("from", self.first), ("to", self.last)) if day)
        return "".join(ends)


@dataclass(frozen=True)
class Report:
    data: StageData
    """As a tournament of those who played, paired by hand and ranked by wins."""
    days: Days
    """The days of the first game and the last."""
    notes: tuple[str, ...]


def report(desk: Desk, stage_id: int, days: Days | None) -> Report | None:
    """None for a stage that has rounds of its own. A league's is from all its seasons.

    Only games that were played out are rated, so only those are in it.
    """
    data, stages, days = read_stage(desk, stage_id), chain(desk, stage_id), days or Days()
    if Action.EXPORT_DAYS not in data.rules.actions:
        if days != Days():
            data.rules.require(Action.EXPORT_DAYS)
        return None
    within = [
        game
        for stage in stages
        for game in played_in_order(read_stage(desk, stage).snapshot)
        if game.ended and days.hold(game.ended.date())
    ]
    rated = [single for game in within for single in _singles(game)]
    if not rated:
        raise Refusal(f"No game that can be rated was played{days}.")
    playing = {entry for game in rated for entry in game.match.entrants}
    entrants = tuple(
        replace(e, attendance=Attendance.HERE, spot=None) for e in data.everyone.values() if e.id in playing
    )
    rounds, system, own = in_rounds(rated), Manual(), data.snapshot.settings.as_text()
    shared = {key: own[key] for key in PlaySettings.described()} | {"placement": "NBW", "wins_absent": "0"}
    settings = replace(system.defaults.changed(shared), rounds=len(rounds))
    played = sorted(game.ended.date() for game in rated if game.ended)
    snapshot = Snapshot(data.rules.profile, settings, entrants, rounds, first_day=played[0])
    rules = replace(data.rules, system=system, settings=settings, source=None, follower=None)

    written = {game.match.id for game in rated}
    laid_out = f"{count(len(rated), 'game')} as {count(len(rounds), 'round')}"
    notes = [f"Games have no dates of their own here. It has {laid_out}, each player's in the order of play."]
    if left := sum(game.match.id not in written for game in within):
        notes.append(f"Left out, as forfeited, void or unrated: {count(left, 'game')}.")
    rows = (row for stage in stages for row in games(desk, stage) if row.is_detached and row.id in written)
    if detached := [" against ".join(seat.name for seat in row.seats) for row in rows]:
        notes.append(f"Detached, and written like any other game: {listing(detached)}.")
    return Report(
        replace(data, rules=rules, snapshot=snapshot, sanctions=()), Days(played[0], played[-1]), tuple(notes)
    )


def _singles(dated: DatedMatch) -> Iterator[DatedMatch]:
    """A series is rated game by game. Its colours alternate, unless there is a handicap."""
    for index, game in enumerate(dated.match.games):
        if game.result and not (game.result.forfeit or game.result.void or game.unrated):
            turned = white_in_series(index, game.handicap)
            single = replace(game, result=game.result.reversed()) if turned else game
            sides = dated.match.sides[::-1] if turned else dated.match.sides
            yield replace(dated, match=replace(dated.match, sides=sides, games=(single,)))
