"""Knock-out, in which one loss ends an entrant's tournament, and double knock-out, in which two do."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import ClassVar

from tdapp.engine.game.settings import Choice, Option, Section, YesNo, setting
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.charts import EMPTY, Feed, Part, Slot, Tie
from tdapp.engine.stage.matchplay import Format, verdict_on
from tdapp.engine.stage.proposal import Flag, Pairing
from tdapp.engine.stage.snapshot import Attendance, Entrant, Match, Snapshot, Spot
from tdapp.engine.stage.system import Ranking, View
from tdapp.engine.systems.scheduled.apart import assign
from tdapp.engine.systems.scheduled.bracket import bracket_size, resolve, rounds_until_they_meet, seed_order, shape
from tdapp.engine.systems.scheduled.bracket_table import BracketTable
from tdapp.engine.systems.scheduled.latest import kept_for_the_latest
from tdapp.engine.systems.scheduled.settings import FORMATS, ScheduledSettings
from tdapp.engine.systems.scheduled.system import Fixture, ScheduledSystem, unplaced, with_spots
from tdapp.engine.text import say

_OWN = Choice((Option("same", None, "As the others"), *FORMATS.options), f"same, or {FORMATS.summary}")
_NO_POINTS = ScheduledSettings.keys_in(Section.HAHN)


# fmt: off
@dataclass(frozen=True)
class KnockoutSettings(ScheduledSettings):
    hidden: ClassVar[frozenset[str]] = ScheduledSettings.hidden | _NO_POINTS | {"reset", "losers_match"}

    third_place: bool = setting(False, YesNo(), Section.BASICS, "Play for third place", "Otherwise the two share it.")
    reset: bool = setting(True, YesNo(), Section.BASICS, "Second grand final",
        "It is played if the unbeaten finalist loses the first.")
    last_16_match: Format | None = setting(None, _OWN, Section.MATCHES, "Round of 16", "On the winners' side.")
    quarter_final_match: Format | None = setting(None, _OWN, Section.MATCHES, "Quarter-finals", "On the winners' side.")
    semi_final_match: Format | None = setting(None, _OWN, Section.MATCHES, "Semi-finals",
        "And the match for third place.")
    final_match: Format | None = setting(None, _OWN, Section.MATCHES, "Final", "And the grand final.")
    losers_match: Format | None = setting(None, _OWN, Section.MATCHES, "Losers' side", "All its rounds.")


# fmt: on


@dataclass(frozen=True)
class DoubleKnockoutSettings(KnockoutSettings):
    hidden: ClassVar[frozenset[str]] = ScheduledSettings.hidden | _NO_POINTS | {"third_place"}


Stage = Snapshot[KnockoutSettings]
_Decided = dict[str, tuple[Match, int | None]]


class Knockout(ScheduledSystem[KnockoutSettings]):
    name = "knockout"
    label = "Knock-out"
    defaults = KnockoutSettings()
    view = View.BRACKET
    actions = ScheduledSystem.actions | {Action.GIVE_SLOT}
    double = False

    def lay_out(self, snapshot: Stage) -> Stage:
        waiting = unplaced(snapshot)
        if waiting and not _seeds(snapshot):
            return with_spots(snapshot, {entrant: Spot(0, seed) for entrant, seed in _seeded(waiting).items()})
        for entrant in waiting:
            # A latecomer takes the slot of a bye, as long as no match that has been drawn would change.
            taken, size = _seeds(snapshot), self._size(snapshot)
            for seed in (seed for seed in range(1, size + 1 + (not snapshot.rounds)) if seed not in taken):
                tried = with_spots(snapshot, {entrant.id: Spot(0, seed)})
                if not self.outdated(tried):
                    snapshot = tried
                    break
        return snapshot

    def chart(self, snapshot: Stage) -> tuple[Tie, ...]:
        return tuple(self._by_slot(snapshot).values())

    def fixtures(self, snapshot: Stage, round_number: int) -> tuple[list[Fixture], list[int]]:
        round_, ties = snapshot.round(round_number), self.chart(snapshot)
        free = {e.id for e in snapshot.entrants if e.is_due(round_number)} - round_.playing
        ready = _next_wave([tie for tie in ties if tie.is_ready and free.issuperset(tie.sides)], round_number)
        if round_.matches:
            ready = [tie for tie in ready if tie.slot.wave <= self._wave(ties, round_.matches, round_number)]
        games = [_fixture(snapshot, tie) for tie in ready]
        playing = {side for tie in ready for side in tie.sides}
        byes = (tie.winner for tie in ties if EMPTY in tie.sides and tie.slot.wave == round_number)
        return games, [entrant for entrant in byes if entrant and entrant in free - playing]

    def games_to_come(self, snapshot: Stage) -> list[int]:
        """If the upper side wins every time, so that no second grand final is needed."""
        decided = _decided(snapshot)
        games: list[int] = []
        while len(_seeds(snapshot)) > 1:
            ties = self._ties(snapshot, decided).values()
            going = [tie for tie in ties if tie.match and tie.winner is None]
            if not going:
                going = _next_wave([tie for tie in ties if tie.is_ready], len(snapshot.rounds) + len(games) + 1)
                if not going:
                    break
                games.append(len(going))
            for tie in going:
                decided[tie.slot.name] = Match(0, None, tuple((side or EMPTY,) for side in tie.sides)), tie.sides[0]
        return games

    def about(self, snapshot: Stage, round_number: int, one: int, other: int) -> tuple[str, tuple[Flag, ...]]:
        own = {match.slot for match in snapshot.round(round_number).matches}
        ties = [tie for tie in self.chart(snapshot) if one in tie.sides and other in tie.sides]
        slot = next((tie for tie in ties if tie.slot.name in own), ties[-1]).slot
        first, second = map(_comes_from, slot.feeds)
        reason = say(
            "{title} ({slot}): {first} meets {second}.", title=slot.title, slot=slot.name, first=first, second=second
        )
        form = self._format(snapshot, slot)
        return say("{reason} {format}.", reason=reason, format=form.text) if form.most > 1 else reason, ()

    def takes_drawn_games(self, settings: KnockoutSettings) -> bool:
        """Not where every match is a single game, which one side must win."""
        return settings.boards > 1 or any(isinstance(f, Format) and f.most > 1 for f in vars(settings).values())

    def match_format(self, snapshot: Stage, slot: str) -> Format:
        tie = self._by_slot(snapshot)[slot]
        # If both have withdrawn, there need be no winner.
        staying = any(side and snapshot.by_id[side].attendance is not Attendance.WITHDRAWN for side in tie.sides)
        return replace(self._format(snapshot, tie.slot), needs_winner=staying)

    def outdated(self, snapshot: Stage) -> list[tuple[Match, Pairing | None]]:
        ties = self._ties(snapshot, _decided(snapshot))
        found: list[tuple[Match, Pairing | None]] = []
        for round_ in snapshot.rounds:
            stale = [m for m in round_.matches if m.slot not in ties or ties[m.slot].match is None]
            busy = round_.playing.difference(*(match.entrants for match in stale))
            for match in stale:
                tie = ties.get(match.slot)
                fits = tie is not None and tie.is_ready and not busy.intersection(tie.sides)
                found.append(
                    (match, self.seated(snapshot, round_.number, _fixture(snapshot, tie)) if tie and fits else None)
                )
        return found

    def scores(self, snapshot: Stage, after_round: int) -> Mapping[int, Fraction]:
        wins = Counter(winner for _, winner in _decided(snapshot, after_round).values())
        return {entrant.id: Fraction(wins[entrant.id]) for entrant in snapshot.entrants}

    def ranking(self, snapshot: Stage, after_round: int) -> Ranking:
        return BracketTable(snapshot, self._ties(snapshot, _decided(snapshot, after_round)), after_round)

    @kept_for_the_latest
    def _by_slot(self, snapshot: Stage) -> Mapping[str, Tie]:
        return self._ties(snapshot, _decided(snapshot)) if len(_seeds(snapshot)) > 1 else {}

    @kept_for_the_latest
    def _size(self, snapshot: Stage) -> int:
        return bracket_size(max(_seeds(snapshot), default=2))

    def _ties(self, snapshot: Stage, decided: _Decided) -> dict[str, Tie]:
        settings = snapshot.settings
        slots = shape(self._size(snapshot), double=self.double, third_place=settings.third_place, reset=settings.reset)
        withdrawn = {entrant.id for entrant in snapshot.entrants if entrant.attendance is Attendance.WITHDRAWN}
        return resolve(slots, _seeds(snapshot), decided, withdrawn)

    def _wave(self, ties: tuple[Tie, ...], matches: tuple[Match, ...], round_number: int) -> int:
        """A round that has games takes no more from later in the bracket."""
        return max([round_number, *(tie.slot.wave for tie in ties if tie.match in matches)])

    def _format(self, snapshot: Stage, slot: Slot) -> Format:
        settings = snapshot.settings
        by_field = {
            2: settings.final_match,
            4: settings.semi_final_match,
            8: settings.quarter_final_match,
            16: settings.last_16_match,
        }
        by_part = {Part.LOSERS: settings.losers_match, Part.FINAL: by_field[2], Part.THIRD_PLACE: by_field[4]}
        return by_part.get(slot.part, by_field.get(self._size(snapshot) >> (slot.round - 1))) or settings.match


class DoubleKnockout(Knockout):
    name = "double-knockout"
    label = "Double knock-out"
    defaults = DoubleKnockoutSettings()
    double = True


def _comes_from(feed: Feed) -> str:
    if not feed.slot:
        return say("seed {seed}", seed=feed.seed)
    return say("the loser of {slot}", slot=feed.slot) if feed.loser else say("the winner of {slot}", slot=feed.slot)


def _seeds(snapshot: Stage) -> dict[int, int]:
    return {entrant.spot.number: entrant.id for entrant in snapshot.entrants if entrant.spot}


def _seeded(entrants: list[Entrant]) -> dict[int, int]:
    """Those with the same place in their pools exchange seeds, so that pool mates meet as late as possible."""
    size = bracket_size(len(entrants))
    line = {seed: position for position, seed in enumerate(seed_order(size))}
    pool_of = {e.id: e.origin.pool for e in entrants if e.origin and e.origin.place}
    seeds: dict[int, int] = {}
    lines_of_pool: dict[int | None, list[int]] = defaultdict(list)

    def harm(entrant: int, seed: int) -> int:
        mates = lines_of_pool[pool_of[entrant]] if entrant in pool_of else ()
        return sum((size >> rounds_until_they_meet(line[seed], mate)) ** 3 - 1 for mate in mates)

    for _, equals in groupby(entrants, key=lambda entrant: entrant.origin.place if entrant.origin else 0):
        tier = [entrant.id for entrant in equals]
        seeds |= assign(tier, range(len(seeds) + 1, len(seeds) + len(tier) + 1), harm)
        for entrant in pool_of.keys() & tier:
            lines_of_pool[pool_of[entrant]].append(line[seeds[entrant]])
    return seeds


def _decided(snapshot: Stage, after_round: int | None = None) -> _Decided:
    decided: _Decided = {}
    for match in (match for round_ in snapshot.rounds[:after_round] for match in round_.matches):
        winner = None
        if ended := verdict_on(match, snapshot.profile, snapshot.settings.boards):
            winner = EMPTY if ended.winner is None else match.entrants[ended.winner]
        decided[match.slot] = match, winner
    return decided


def _next_wave(ready: list[Tie], round_number: int) -> list[Tie]:
    """Two who had byes wait for the rest of their round, unless nobody else can play."""
    wave = max(round_number, min((tie.slot.wave for tie in ready), default=0))
    return [tie for tie in ready if tie.slot.wave <= wave]


def _fixture(snapshot: Stage, tie: Tie) -> Fixture:
    def whites(entrant: int) -> int:
        games = (m for round_ in snapshot.rounds for m in round_.matches if m.is_over and entrant in m.entrants)
        alternates = snapshot.profile.has_colours or snapshot.profile.refereed
        return sum(1 if match.entrants[0] == entrant else -1 for match in games) if alternates else 0

    first, second = sorted((side or EMPTY for side in tie.sides), key=whites)
    return Fixture(first, second, tie.slot.name)
