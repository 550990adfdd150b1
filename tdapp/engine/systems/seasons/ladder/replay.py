"""A ladder is never stored. It is replayed from its actions and results, in the order in which they were applied."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from tdapp.engine.lots import lot
from tdapp.engine.stage.matchplay import outcome
from tdapp.engine.stage.snapshot import Attendance, DatedAction, Snapshot
from tdapp.engine.systems.scheduled.system import strength
from tdapp.engine.systems.seasons.games import SEEN, is_open
from tdapp.engine.systems.seasons.ladder.facts import Cause, Challenge, Departure, Kind, Member, Reign, Streak
from tdapp.engine.systems.seasons.ladder.moves import Move, moved
from tdapp.engine.systems.seasons.ladder.settings import FirstOrder, Joining, LadderSettings

_WIN, _DRAW = 2, 1


class Replay:
    def __init__(self, snapshot: Snapshot[LadderSettings], *, follow_entries: bool = True) -> None:
        """With ``follow_entries``, what the registration says and no action does yet is applied last."""
        self.snapshot, self.settings = snapshot, snapshot.settings
        self.order: list[int] = []
        self.members: dict[int, Member] = {}
        self.challenges: dict[int, Challenge] = {}
        self.open: dict[int, Challenge] = {}
        """Those that take up a slot. Both go by the match's id."""
        self.waits: dict[frozenset[int], Challenge] = {}
        """Each pair's latest game that starts a rematch wait."""
        self.departures: list[Departure] = []
        self.reigns: list[Reign] = []
        self.streaks: list[Streak] = []
        self.history: dict[datetime.date, tuple[int, ...]] = {}
        """The order at the end of each day on which it changed."""
        self.first_order: tuple[int, ...] = ()
        """The order of the ladder at its first challenge."""
        self.nights: set[datetime.date] = set()
        self.noted: set[str] = set()
        self.applied: list[int] = []
        """The matches that have a result, in the order in which they were applied."""
        self.has_started = False
        self._games = {game.match.id: game for game in snapshot.dated}
        self._day = datetime.date.min
        for action in snapshot.actions:
            self._apply(action)
        self.pending: list[DatedAction] = []
        """To be stored before anything else is."""
        is_fixed = self.has_started
        for kind, entrants, details in self._unrecorded() if follow_entries else ():
            self.pending.append(DatedAction(0, datetime.datetime.min, kind, entrants, details))
            self._apply(self.pending[-1])
        self.has_started = is_fixed

    @cached_property
    def positions(self) -> dict[int, int]:
        return {entrant: position for position, entrant in enumerate(self.order, 1)}

    def wins(self) -> dict[int, Fraction]:
        """Every entrant's wins since they last joined."""
        return {e: Fraction(self.members[e].wins if e in self.members else 0) for e in self.snapshot.by_id}

    def open_of(self, entrant: int) -> list[Challenge]:
        return [challenge for challenge in self.open.values() if entrant in (challenge.challenger, challenge.defender)]

    def position_before(self, entrant: int, day: datetime.date) -> int:
        """When the day began, or when they joined if that was later."""
        member = self.members[entrant]
        earlier = max((changed for changed in self.history if member.joined <= changed < day), default=None)
        return member.start if earlier is None else self.history[earlier].index(entrant) + 1

    def _unrecorded(self) -> Iterator[tuple[Kind, tuple[int, ...], Mapping[str, Any]]]:
        """Each is applied before the next is worked out."""
        settings, entrants = self.settings, self.snapshot.entrants
        if not self.has_started:
            field = [entrant for entrant in entrants if entrant.attendance is not Attendance.WITHDRAWN]
            if settings.first_order is FirstOrder.RATING:
                field.sort(key=strength, reverse=True)
            elif settings.first_order is FirstOrder.LOT:
                field.sort(key=lambda entrant: lot(settings.seed, "ladder", entrant.id))
            yield Kind.START, tuple(entrant.id for entrant in field), {}
        for entrant in entrants:
            who, member = (entrant.id,), self.members.get(entrant.id)
            if entrant.attendance is Attendance.WITHDRAWN:
                if member and not member.leaving:
                    yield Kind.LEAVE, who, {"cause": Cause.WITHDRAWAL.value, "detach": settings.detach}
                continue
            if member is None or member.leaving:
                yield Kind.JOIN, who, {"position": None if member else self._place_for(entrant.id)}
            is_paused = entrant.attendance is Attendance.PAUSED
            if is_paused != bool(self.members[entrant.id].excused_since):
                yield Kind.EXCUSE if is_paused else Kind.BACK, who, {}

    def _place_for(self, newcomer: int) -> int | None:
        """None is the bottom, which stays the bottom whatever is corrected."""
        highest, by_id = 1 + (len(self.order) > 1), self.snapshot.by_id
        if self.settings.joining is Joining.RATING:
            return max(highest, 1 + sum(strength(by_id[e]) >= strength(by_id[newcomer]) for e in self.order))
        if self.settings.joining is Joining.RANDOM:
            drawn = lot(self.settings.seed, "join", newcomer, len(self.departures))
            return highest + drawn % (len(self.order) + 2 - highest)
        return None

    def _apply(self, action: DatedAction) -> None:
        kind, details, before = action.kind, action.details, list(self.order)
        game = self._games.get(details.get("match", 0))
        # A game that was played earlier in the week counts from its own day, but never before what was applied first.
        moment = game.ended if kind == Kind.RESULT and game and game.ended else action.at
        self._day = max(self._day, moment.date())
        if kind in (Kind.START, Kind.JOIN):
            self.has_started = True
            self._join(action.entrants, details.get("position"))
        elif kind == Kind.CHALLENGE and game and len(action.entrants) == 2:
            challenger, defender = action.entrants
            on_ladder = challenger in self.members and defender in self.members
            lower = max(action.entrants, key=self.order.index) if on_ladder else challenger
            challenge = Challenge(game, challenger, defender, action.at.date(), lower)
            self.challenges[game.match.id], challenge.detached = challenge, not on_ladder
            self.open |= {game.match.id: challenge} if on_ladder else {}
            self._see(challenger, action.at.date())
        elif kind == Kind.RESULT and game and not is_open(game):
            self.applied.append(game.match.id)
            if game.match.id in self.open:
                self._score(action, self.open.pop(game.match.id))
        elif kind == Kind.NOTED:
            self.noted.update(details["keys"])
        else:
            for member in [self.members[entrant] for entrant in action.entrants if entrant in self.members]:
                self._apply_to(member, action)
        if kind in (SEEN, Kind.CHALLENGE):
            self.nights.add(action.at.date())
        if kind in (Kind.RESULT, Kind.LEAVE):
            for entrant in [e for e, member in self.members.items() if member.leaving and not self.open_of(e)]:
                self._take_off(entrant)
        if self.order != before:
            self._keep_records()

    def _join(self, entrants: Sequence[int], position: int | None) -> None:
        for entrant in entrants:
            if member := self.members.get(entrant):
                self._end_hold(member)
                self._see(entrant, self._day)
                continue
            place = min(position or len(self.order) + 1, len(self.order) + 1)
            self.order.insert(place - 1, entrant)
            self.members[entrant] = Member(entrant, self._day, place, place, self._day)

    def _end_hold(self, member: Member) -> None:
        if member.leaving:
            self.departures.remove(next(gone for gone in reversed(self.departures) if gone.entrant == member.entrant))
        member.leaving = None

    def _see(self, entrant: int, day: datetime.date) -> None:
        if member := self.members.get(entrant):
            member.seen = max(member.seen, day)

    def _apply_to(self, member: Member, action: DatedAction) -> None:
        kind, details, day = action.kind, action.details, action.at.date()
        if kind == Kind.MOVE:
            self.order.remove(member.entrant)
            self.order.insert(details["position"] - 1, member.entrant)
        elif kind == Kind.LEAVE:
            self._leave(action, member, Cause(details["cause"]), detach=details["detach"])
        elif kind == SEEN:
            self._see(member.entrant, day)
        elif kind == Kind.EXCUSE:
            member.excused_since = member.excused_since or self._day
            member.excused_until = datetime.date.fromisoformat(details["until"]) if details.get("until") else None
        elif kind == Kind.BACK and member.excused_since:
            member.excused += ((member.excused_since, min(self._day, member.excused_until or self._day)),)
            member.excused_since = member.excused_until = None
        elif kind == Kind.CROWN and self.reigns[-1].entrant == member.entrant:
            self.reigns[-1].crowned, self.reigns[-1].strength = day, details["strength"]

    def _leave(self, action: DatedAction, member: Member, cause: Cause, *, detach: bool) -> None:
        opponents = tuple(challenge.opponent(member.entrant) for challenge in self.open_of(member.entrant))
        on_hold = bool(opponents) and not detach
        self._end_hold(member)
        self.departures.append(Departure(action.id, self._day, member.entrant, cause, opponents, on_hold))
        member.leaving = cause
        if not on_hold:
            self._take_off(member.entrant)

    def _take_off(self, entrant: int) -> None:
        for challenge in self.open_of(entrant):
            challenge.detached = True
            del self.open[challenge.game.match.id]
        del self.members[entrant]
        self.order = [other for other in self.order if other != entrant]
        self.waits = {pair: challenge for pair, challenge in self.waits.items() if entrant not in pair}

    def _score(self, action: DatedAction, challenge: Challenge) -> None:
        game, rules = challenge.game, _result_rules(tuple(action.details["rules"].items()))
        last = game.match.games[-1].result
        if last is None or last.void:
            return
        # In halves, since comparing fractions would take most of a replay's time.
        halves = (2 * s.numerator // s.denominator for s in outcome(game.match, self.snapshot.profile, 1) or ())
        scores = dict(zip(game.match.entrants, halves, strict=True))
        for entrant, score in scores.items():
            self._count(self.members[entrant], score)
            if score or not last.forfeit:
                self._see(entrant, (game.ended or action.at).date())
        self.waits[challenge.pair] = challenge
        challenger = challenge.lower if rules.roles_stay else max(scores, key=self.order.index)
        defender = challenge.opponent(challenger)
        by_default = last.forfeit or (last.on_time and len(game.match.games) == 1)
        own, other, move = scores[challenger], scores[defender], Move.NONE
        if own > other:
            move = rules.on_forfeit_win if by_default else rules.on_win
        elif own < other and by_default:
            move = rules.on_forfeit_loss
        elif own == other == _DRAW:
            move = rules.on_draw
        before, self.order = self.order, moved(self.order, challenger, defender, move)
        if self.order[0] == before[0] and scores.get(before[0]) and not last.forfeit:
            self.reigns[-1].defences += 1
        for entrant in (challenger, defender):
            was, now = before.index(entrant) + 1, self.order.index(entrant) + 1 if entrant in self.order else None
            if now != was:
                challenge.shifts += ((entrant, was, now),)
                self.members[entrant].moved = self._day
            if now is None:
                self._leave(action, self.members[entrant], Cause.RESULT, detach=True)

    def _count(self, member: Member, score: int) -> None:
        member.wins += score == _WIN
        member.draws += score == _DRAW
        member.losses += not score
        member.streak = member.streak + 1 if score else 0
        member.best_streak = max(member.best_streak, member.streak)
        if 0 < self.settings.fame_streak == member.streak:
            self.streaks.append(Streak(member.entrant, member.streak, self._day))
        elif 0 < self.settings.fame_streak < member.streak:
            next(streak for streak in reversed(self.streaks) if streak.entrant == member.entrant).length += 1

    def _keep_records(self) -> None:
        # Until the first challenge the director is only setting the ladder up.
        is_setting_up = not self.challenges
        for position, entrant in enumerate(self.order, 1):
            member = self.members[entrant]
            if is_setting_up:
                member.start = member.best = position
            elif position < member.best:
                member.best = position
        self.history[self._day] = tuple(self.order)
        self.first_order = tuple(self.order) if is_setting_up else self.first_order
        top = self.order[0] if self.order else None
        reigning = self.reigns[-1] if self.reigns and self.reigns[-1].until is None else None
        if top != (reigning and reigning.entrant):
            if is_setting_up:
                self.reigns.clear()
            elif reigning:
                reigning.until = self._day
            self.reigns += [Reign(top, self._day)] if top else []


@lru_cache(maxsize=32)
def _result_rules(stored: tuple[tuple[str, str], ...]) -> LadderSettings:
    return LadderSettings().changed(dict(stored))
