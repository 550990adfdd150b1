"""Whist: a schedule in which every two players are partners once and opponents twice."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from tdapp import paths
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.stage.snapshot import Attendance, Entrant, Snapshot, Spot
from tdapp.engine.stage.system import Advice
from tdapp.engine.systems.doubles.reasons import DoublesReview
from tdapp.engine.systems.doubles.settings import DoublesSettings
from tdapp.engine.systems.doubles.shapes import Drawn, Team
from tdapp.engine.systems.doubles.system import RotatingSystem
from tdapp.engine.systems.scheduled.system import with_spots
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing

Stage = Snapshot[DoublesSettings]
SIZES = tuple(size for size in range(4, 42) if size % 4 < 2)


def rounds_for(players: int) -> int:
    return players - (players % 2 == 0)


def schedule(players: int, round_number: int) -> list[tuple[Team, Team]]:
    """Players count from 0. Each round adds one to the starter's numbers, and with 4k players the last stays put."""
    modulus = rounds_for(players)
    shift = (round_number - 1) % modulus

    def moved(number: int) -> int:
        if players == 9:
            # Nine players have no cyclic starter, so their numbers move as pairs of digits in base 3.
            return 3 * ((number // 3 + shift // 3) % 3) + (number + shift) % 3
        return number if number == modulus else (number + shift) % modulus

    return [(tuple(map(moved, one)), tuple(map(moved, other))) for one, other in _starters()[str(players)]]


class Whist(RotatingSystem[DoublesSettings]):
    name = "whist"
    label = "Whist"
    defaults = DoublesSettings()
    has_numbers = True

    def lay_out(self, snapshot: Stage) -> Stage:
        if _numbered(snapshot):
            return snapshot
        here = self.listed(snapshot, [e.id for e in snapshot.entrants if e.attendance is Attendance.HERE])
        return with_spots(snapshot, {player: Spot(0, number) for number, player in enumerate(here, 1)})

    def is_open_ended(self, settings: DoublesSettings) -> bool:
        return False

    def settle(self, snapshot: Stage) -> DoublesSettings:
        whole = max(1, rounds_for(len(_numbered(snapshot))))
        return replace(snapshot.settings, rounds=snapshot.settings.rounds or whole)

    def advice(self, snapshot: Stage) -> Advice | None:
        players = len(_numbered(snapshot))
        return Advice(_misfit(players)) if players >= 4 and players not in SIZES else None

    def joining(self, snapshot: Stage, bye_holders: Sequence[int]) -> list[int]:
        return []

    def opening(self, snapshot: Stage, round_number: int) -> str:
        return say_n(
            "Round {round} of the whist schedule for {n} player.",
            "Round {round} of the whist schedule for {n} players.",
            len(_numbered(snapshot)),
            round=round_number,
        )

    def arrange(self, snapshot: Stage, request: DrawRequest, review: DoublesReview) -> Drawn:
        numbered, number = _numbered(snapshot), request.round_number
        if len(numbered) not in SIZES:
            raise Refusal(_misfit(len(numbered)))
        if snapshot.round(number).matches:
            return super().arrange(snapshot, request, review)
        planned = [[[numbered[n] for n in team] for team in match] for match in schedule(len(numbered), number)]
        due = {entrant.id for match in planned for team in match for entrant in team}
        # Someone from outside the schedule stands in before the player whose turn it is to rest.
        spare = sorted(set(request.among) - due, key=lambda player: (snapshot.by_id[player].spot is not None, player))
        matches = []
        resting: list[int] = []
        notes: list[str] = []
        for match in planned:
            away = [entrant for team in match for entrant in team if entrant.id not in request.among]
            if len(away) > len(spare):
                resting += (entrant.id for team in match for entrant in team if entrant not in away)
                notes += (
                    say("Nobody is free to stand in for {name}, whose match is left out.", name=e.label) for e in away
                )
                continue
            stand_in = {entrant.id: spare.pop(0) for entrant in away}
            notes += (
                say("{stand_in} stands in for {name}.", stand_in=snapshot.by_id[stand_in[e.id]].label, name=e.label)
                for e in away
            )
            one, other = (tuple(stand_in.get(entrant.id, entrant.id) for entrant in team) for team in match)
            matches.append((one, other))
        if not matches:
            raise Refusal(
                say(
                    "Every match of round {round} lacks a player. Bring one back, or check in a stand-in.", round=number
                )
            )
        if outside := [snapshot.by_id[player].label for player in spare if snapshot.by_id[player].spot is None]:
            notes.append(
                say("Not in the schedule, and so playing only when someone is away: {names}.", names=listing(outside))
            )
        return Drawn(tuple(matches), (*resting, *spare), tuple(notes))


def _numbered(snapshot: Stage) -> list[Entrant]:
    by_number = {entrant.spot.number: entrant for entrant in snapshot.entrants if entrant.spot}
    return [by_number[number] for number in sorted(by_number)]


def _misfit(players: int) -> str:
    nearest = [*[size for size in SIZES if size < players][-1:], *[size for size in SIZES if size > players][:1]]
    sizes = say("{fewer} or {more}", fewer=nearest[0], more=nearest[1]) if len(nearest) == 2 else nearest[0]
    return say(
        "Whist is for 4, 5, 8, 9 and so on up to 41 players, and {players} are here. "
        "Make it {sizes}, or play MonsterDYP, which takes any number. Tournament > Stages changes the system.",
        players=players,
        sizes=sizes,
    )


@cache
def _starters() -> dict[str, list[list[list[int]]]]:
    starters: dict[str, list[list[list[int]]]] = json.loads((paths.RESOURCES / "whist-starters.json").read_bytes())
    return starters
