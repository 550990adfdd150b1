"""Small tournaments as snapshots, with no file."""

import itertools
from dataclasses import replace

from tdapp.director.core.presets import preset_named
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.ranks import rank_number
from tdapp.engine.stage.proposal import DrawRequest
from tdapp.engine.stage.snapshot import Entrant, Game, Match, Round, Snapshot
from tdapp.engine.systems.registry import SYSTEMS

_match_ids = itertools.count(1)


def player(number, rank="1d", **fields):
    """Lower numbers have higher ratings, so that player 1 is the first seed."""
    strength = rank_number(rank)
    return Entrant(number, f"P{number:02}", rank=strength, start_rank=strength, **{"rating": 3000 - number, **fields})


class Tournament:
    def __init__(self, players, preset="go-swiss", apart=(), **settings):
        chosen = preset_named(preset)
        self.system = SYSTEMS[chosen.system]
        texts = {**chosen.settings, **{key: str(value) for key, value in settings.items()}}
        entrants = map(player, range(1, players + 1)) if isinstance(players, int) else players
        self.snapshot = Snapshot(
            PROFILES[chosen.profile], self.system.defaults.changed(texts), tuple(entrants), apart=tuple(apart)
        )
        self.settle()

    def settle(self):
        self.snapshot = self.system.lay_out(self.snapshot)
        self.snapshot = replace(self.snapshot, settings=self.system.settle(self.snapshot))

    @property
    def next_round(self):
        return len(self.snapshot.rounds) + 1

    def played(self, *games, byes=(), unassigned=()):
        """Each game is White, Black, and optionally a result (1-0 if none) and a handicap."""
        matches = []
        for table, (white, black, *rest) in enumerate(games, 1):
            code, handicap = (*rest, *("1-0", 0)[len(rest) :])
            matches.append(
                Match(
                    next(_match_ids),
                    table,
                    ((white,), (black,)),
                    (Game(handicap, self.snapshot.profile.read_result(code)),),
                )
            )
        round_ = Round(self.next_round, True, tuple(matches), tuple(byes), frozenset(unassigned))
        self.snapshot = replace(self.snapshot, rounds=(*self.snapshot.rounds, round_))
        return self

    def change(self, number, **fields):
        entrants = tuple(replace(e, **fields) if e.id == number else e for e in self.snapshot.entrants)
        self.snapshot = replace(self.snapshot, entrants=entrants)

    def join(self, entrant):
        self.snapshot = replace(self.snapshot, entrants=(*self.snapshot.entrants, entrant))

    def draw(self, waived=()):
        among = tuple(entrant.id for entrant in self.snapshot.free(self.next_round))
        return self.system.draw(self.snapshot, DrawRequest(self.next_round, among, frozenset(waived)))

    def pairs(self):
        return pairs_of(self.draw())

    def play(self, proposal, result):
        """``result`` gives the code for each game."""
        games = [(game.first, game.second, result(game), game.handicap) for game in proposal.pairings]
        self.played(*games, byes=[proposal.bye.entrant] if proposal.bye else [])

    def play_out(self, result, between=lambda: None):
        """Every round of a pool or bracket. ``result`` gives each pairing's text. Returns the rounds' pairings."""
        rounds = []
        while self.next_round <= self.snapshot.settings.rounds and (proposal := self.draw()).pairings:
            matches = (
                Match(
                    next(_match_ids),
                    n,
                    ((g.first,), (g.second,)),
                    tuple(Game(0, r) for r in self.snapshot.profile.read_results(result(g))),
                    g.slot,
                )
                for n, g in enumerate(proposal.pairings, 1)
            )
            round_ = Round(self.next_round, True, tuple(matches), tuple(bye.entrant for bye in proposal.resting))
            self.snapshot = replace(self.snapshot, rounds=(*self.snapshot.rounds, round_))
            rounds.append(proposal.pairings)
            between()
            self.settle()
        return rounds

    def ranking(self, after=None):
        return self.system.ranking(self.snapshot, len(self.snapshot.rounds) if after is None else after)

    def values(self, code, after=None):
        return {row.entrant: row.values[code] for row in self.ranking(after).standings([code]).rows}

    def places(self):
        return [(row.place, row.entrant) for row in self.ranking().standings().rows]


def pairs_of(proposal):
    return sorted(tuple(sorted((game.first, game.second))) for game in proposal.pairings)


def every_draw(players):
    """All perfect matchings."""
    if not players:
        yield []
        return
    first, *others = players
    for other in others:
        for rest in every_draw([p for p in others if p != other]):
            yield [(first, other), *rest]
