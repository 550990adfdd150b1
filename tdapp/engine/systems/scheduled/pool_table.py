"""The standings of a round robin: each pool's table, and a fair order across pools."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.lots import tie_lots
from tdapp.engine.stage.charts import Pool, pool_name
from tdapp.engine.stage.history import Status, history, verb_for
from tdapp.engine.stage.matchplay import tally
from tdapp.engine.stage.sets import has_goals
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.standings import (
    PlaceStory,
    Standing,
    Standings,
    Sum,
    give_places,
    on_scale,
    split_tier,
    verdicts,
)
from tdapp.engine.systems.chess.cards import Kind, Outing, Scale
from tdapp.engine.systems.chess.criteria import BY_RATING, choose, merit
from tdapp.engine.systems.chess.tiebreaks import Rules, TieBreaks
from tdapp.engine.systems.scheduled.pool_settings import FIDE_SUMS, UNBEATEN, PoolSettings, criteria_of
from tdapp.engine.systems.scheduled.system import strength
from tdapp.engine.words import ordinal, points

_SUMS = ("PTS", "SODOS", "DE", "WINS", "BP", "SD", "GD", "GF")
# The power of the number of games that a value grows with, where that is not 1. SODOS grows with those of both players.
_GROWTH = {"SODOS": 2, "SB": 2, "PS": 2} | dict.fromkeys(("SR", "GR", *BY_RATING, "TPN", "Rating", "LOT"), 0)
_ZERO = Fraction(0)


@dataclass(frozen=True)
class _Meeting:
    """A finished match that counts, from one side."""

    opponent: int
    score: Fraction
    results: tuple[Result, ...]
    round: int = 0
    """0 for a game that a withdrawal left undrawn."""
    first: bool = False

    @property
    def is_forfeit(self) -> bool:
        return all(result.forfeit for result in self.results)


class PoolTable:
    def __init__(self, snapshot: Snapshot[PoolSettings], pools: Sequence[Pool], after_round: int) -> None:
        self._snapshot, self._settings, self._after = snapshot, snapshot.settings, after_round
        self._pool_of = {member: pool for pool in pools for member in pool.members}
        self._several = len(pools) > 1
        self._meetings: dict[int, list[_Meeting]] = defaultdict(list)
        self._rests: Counter[int] = Counter()
        self._collect(pools)
        self._values: dict[tuple[str, int], Fraction] = {}
        self._tied_with: dict[tuple[str, int], Sequence[int]] = {}
        self._known = on_scale(criteria_of(snapshot.profile), self._settings.rating_scale)
        self._criteria = choose(self._known, self._settings.tie_breaks)
        self._lots = tie_lots(self._settings.seed, self._pool_of)
        self._pools = pools

    @cached_property
    def _places(self) -> dict[int, list[tuple[int, int, str]]]:
        """Left until it is needed, since many callers want only the points."""
        return {pool.number: self._rank(pool) for pool in self._pools}

    def value(self, code: str, entrant: int) -> Fraction:
        if (code, entrant) not in self._values:
            self._values[code, entrant] = self._work_out(code, entrant)
        return self._values[code, entrant]

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = choose(self._known, by) if by else self._criteria
        in_pool = {entrant: (place, how) for places in self._places.values() for place, entrant, how in places}
        tiers = split_tier(
            list(in_pool), lambda e: (e not in self._pool_of[e].struck, -in_pool[e][0], self._per_game(e))
        )
        rows = (
            Standing(
                place if self._several else in_pool[entrant][0],
                entrant,
                {criterion.code: self.value(criterion.code, entrant) for criterion in criteria},
                in_pool[entrant][1],
                self._pool_of[entrant].number if self._several else None,
                in_pool[entrant][0],
            )
            for place, entrant, _ in give_places(tiers)
        )
        return Standings(self._after, criteria, tuple(rows))

    def story(self, entrant: int) -> PlaceStory:
        pool, criteria = self._pool_of[entrant], self._criteria
        places = self._places[pool.number]
        told = verdicts(entrant, places, criteria, self.value, lambda who: self._snapshot.by_id[who].label)
        if entrant in pool.struck:
            told = ("They withdrew, and their games are struck out.",)
        if self._several:
            place = ordinal(next(place for place, who, _ in places if who == entrant))
            told = (
                f"{place} in pool {pool_name(pool.number)}. Across pools, equal places go by the values for each game.",
                *told,
            )
        return PlaceStory(
            next(row.place for row in self.standings().rows if row.entrant == entrant),
            told,
            tuple(Sum(c, self.value(c.code, entrant), self._terms(c.code, entrant)) for c in criteria),
        )

    def _collect(self, pools: Sequence[Pool]) -> None:
        for entrant, turns in history(self._snapshot, self._after).items():
            pool = self._pool_of.get(entrant)
            for number, turn in enumerate(turns if pool and entrant not in pool.struck else (), 1):
                assert pool is not None
                self._rests[entrant] += turn.status is Status.BYE
                counts = self._pool_of.get(turn.opponent or 0) is pool and turn.opponent not in pool.struck
                if turn.opponent and counts and turn.status is not Status.PENDING:
                    results = tuple(result for result in turn.results if result)
                    self._meetings[entrant].append(_Meeting(turn.opponent, turn.score, results, number, turn.first))
        latest = self._after >= self._snapshot.last_scored
        for pool in pools:
            open_games = [game for game in pool.games if game.match is None or not game.match.is_over]
            for game in (game for game in open_games if latest and game.match is None):
                pair = {game.first, game.second}
                if pair & pool.withdrawn and not pair & pool.struck:
                    for own, other in ((game.first, game.second), (game.second, game.first)):
                        result = BY_CODE[
                            "+-" if own not in pool.withdrawn else "--" if pair <= pool.withdrawn else "-+"
                        ]
                        self._meetings[own].append(_Meeting(other, result.scores[0], (result,) * self._settings.boards))
            # A change of schedule can take a rest round away, so in the end everyone is given theirs.
            complete = latest and all({game.first, game.second} & pool.withdrawn for game in open_games)
            rests = self._settings.cycles * (len(pool.members) % 2)
            for member in set(pool.members) - pool.struck:
                self._rests[member] = rests if complete else min(rests, self._rests[member])

    def _rank(self, pool: Pool) -> list[tuple[int, int, str]]:
        tiers = [[member for member in pool.members if member not in pool.struck]]
        for code in (criterion.code for criterion in self._criteria):
            if code.startswith("DE"):
                self._tied_with |= {(code, member): tier for tier in tiers for member in tier}
            if code not in ("LOT", "Rating") or self._after:
                tiers = [part for tier in tiers for part in split_tier(tier, partial(self._merit, code))]
        tiers.append([member for member in pool.members if member in pool.struck])
        return give_places(tiers, self._snapshot.play_offs_after(self._after))

    def _merit(self, code: str, entrant: int) -> Fraction:
        value = self.value(code, entrant)
        return merit(code, value) if code in FIDE_SUMS or self._is_place(code) else value

    def _is_place(self, code: str) -> bool:
        """FIDE's direct encounter gives an order. That of other games is a sum of points."""
        return code.startswith("DE") and self._snapshot.profile.fide_rules

    def _tied(self, code: str, entrant: int) -> Sequence[int]:
        """Where the direct encounter is no criterion, it is shown among those on the same score."""
        if (code, entrant) in self._tied_with:
            return self._tied_with[code, entrant]
        return [m for m in self._pool_of[entrant].members if self.value("PTS", m) == self.value("PTS", entrant)]

    @cached_property
    def _fide(self) -> TieBreaks:
        settings, cards = self._settings, {}
        for entrant in self._pool_of:
            card = cards[entrant] = [Outing(Kind.ABSENT)] * self._after
            for meeting in self._meetings[entrant]:
                kind = Kind.FORFEIT if meeting.is_forfeit else Kind.PLAYED
                outing = Outing(kind, meeting.score, self._points(meeting), meeting.opponent, meeting.first)
                if meeting.round:
                    card[meeting.round - 1] = outing
                else:
                    card.append(outing)
        scale = Scale(settings.win, settings.draw, settings.loss)
        rules = Rules(scale, self._after, is_swiss=False, unrated_as=settings.unrated_rating)
        return TieBreaks(cards, {e: self.value("PTS", e) for e in cards}, self._snapshot.by_id, rules)

    def _per_game(self, entrant: int) -> list[Fraction]:
        """Pools of different sizes compare by what each game brought. A rest round is no game."""
        if not self._several or not self._after:
            return []
        games = max(1, len(self._meetings[entrant]))
        scaled = {"PTS": self.value("PTS", entrant) - self._rests[entrant] * self._settings.bye}
        return [
            scaled.get(code, self._merit(code, entrant)) / games ** _GROWTH.get(code.partition("/")[0], 1)
            for code in self._settings.tie_breaks
            if code != "DE"
        ]

    def _work_out(self, code: str, entrant: int) -> Fraction:
        meetings = self._meetings[entrant]
        if code in FIDE_SUMS:
            return self._fide.value(code, entrant)
        if self._is_place(code):
            return self._fide.direct(self._tied(code, entrant))[entrant]
        if code in _SUMS or code.startswith("DE"):
            rest = self._rests[entrant] * self._settings.bye * (code == "PTS")
            return sum((self._part(code, entrant, meeting) for meeting in meetings), rest)
        if code in ("SR", "GR"):
            won, lost = (sum((self._count(code, m)[side] for m in meetings), _ZERO) for side in (0, 1))
            return won / lost if lost else won and UNBEATEN + won
        return Fraction(self._lots[entrant] if code == "LOT" else strength(self._snapshot.by_id[entrant]))

    def _part(self, code: str, entrant: int, meeting: _Meeting) -> Fraction:
        if code == "PTS" or code.startswith("DE"):
            return self._points(meeting) * (code == "PTS" or meeting.opponent in self._tied(code, entrant))
        if code == "SODOS":
            is_open = meeting.results[0].void and not meeting.results[0].annulled
            share = Fraction(1, 2) if is_open else meeting.score
            return share * self.value("PTS", meeting.opponent)
        if code == "WINS":
            return Fraction(meeting.score == 1)
        won, lost = self._count(code, meeting)
        return won if code in ("BP", "GF") else won - lost

    def _count(self, code: str, meeting: _Meeting) -> tuple[Fraction, Fraction]:
        if not code.startswith("G"):
            return tally(meeting.results, self._snapshot.profile)
        # A forfeit has no score, and a draw that was entered without one has no goals.
        results = [r for r in meeting.results if not r.forfeit and r.scores[0].denominator == 1]
        scores = [r.scores for r in results if has_goals(r) or not self._snapshot.profile.has_sets]
        return sum((s[0] for s in scores), _ZERO), sum((s[1] for s in scores), _ZERO)

    def _points(self, meeting: _Meeting) -> Fraction:
        settings = self._settings
        if settings.hahn:
            return Fraction(sum(settings.hahn_points(result, self._snapshot.profile) for result in meeting.results))
        if all(result.void for result in meeting.results):
            return _ZERO if meeting.results[0].annulled else settings.no_result
        win, loss = (
            (settings.forfeit_win, settings.forfeit_loss) if meeting.is_forfeit else (settings.win, settings.loss)
        )
        return win if meeting.score == 1 else settings.draw if meeting.score else loss

    def _terms(self, code: str, entrant: int) -> tuple[tuple[str, str], ...]:
        if code in FIDE_SUMS:
            return self._fide.terms(code, entrant)
        terms = []
        for meeting in self._meetings[entrant] if code not in ("LOT", "Rating") else ():
            if not code.startswith("DE") or meeting.opponent in self._tied(code, entrant):
                verb = verb_for(meeting.score, meeting.results)
                opponent = self._snapshot.by_id[meeting.opponent].label
                when = f"R{meeting.round} " if meeting.round else ""
                text = f"{when}{verb} {opponent}{' by forfeit' if meeting.is_forfeit else ''}"
                part = (
                    " : ".join(map(points, self._count(code, meeting)))
                    if code in ("SR", "GR")
                    else points(self._part(code, entrant, meeting))
                )
                terms.append((text, part))
        if code == "PTS" and self._rests[entrant] and self._settings.bye:
            terms.append(("Rest rounds", points(self._rests[entrant] * self._settings.bye)))
        return tuple(terms)
