"""Dated games: which are open, which were paired together, and how they fit into rounds."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.snapshot import Attendance, DatedAction, DatedMatch, Match, Round, Snapshot

SITTING = "sitting"
"""The kind of action that names the games which were paired at one time, and those who were left without one."""
SEEN = "seen"
"""The kind of action that names those who checked in."""


def day_text(day: datetime.date) -> str:
    return f"{day.day} {day:%b %Y}"


def is_open(game: DatedMatch) -> bool:
    return not game.match.is_over


def is_annulled(game: DatedMatch) -> bool:
    return all(each.result and each.result.annulled for each in game.match.games)


def is_seated(game: DatedMatch, today: datetime.date) -> bool:
    """Whether it is being played now. A table that was given on an earlier night has long been free."""
    return is_open(game) and game.seated is not None and game.seated.date() == today


def sittings(snapshot: Snapshot[Settings]) -> list[DatedAction]:
    return [action for action in snapshot.actions if action.kind == SITTING]


def checked_in(snapshot: Snapshot[Settings], today: datetime.date) -> tuple[list[int], list[int]]:
    """Those who checked in today, and those who are still ticked from an earlier night."""
    seen = {e for a in snapshot.actions if a.kind == SEEN and a.at.date() == today for e in a.entrants}
    here = [entrant.id for entrant in snapshot.entrants if entrant.attendance is Attendance.HERE]
    return [entrant for entrant in here if entrant in seen], [entrant for entrant in here if entrant not in seen]


def in_rounds(games: Iterable[DatedMatch]) -> tuple[Round, ...]:
    """As few rounds as keep each entrant's games in their order, for whatever can only count in rounds."""
    rounds: list[list[Match]] = []
    next_free: dict[int, int] = {}
    for game in games:
        index = max(next_free.get(entrant, 0) for entrant in game.match.entrants)
        next_free |= dict.fromkeys(game.match.entrants, index + 1)
        if index == len(rounds):
            rounds.append([])
        rounds[index].append(replace(game.match, table=len(rounds[index]) + 1))
    return tuple(Round(number, True, tuple(matches)) for number, matches in enumerate(rounds, 1))


def played_in_order(snapshot: Snapshot[Settings]) -> list[DatedMatch]:
    """Those that have a result which counts, the earliest first."""
    played = (game for game in snapshot.dated if game.match.is_over and not is_annulled(game))
    return sorted(played, key=lambda game: game.ended or datetime.datetime.min)
