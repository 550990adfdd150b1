"""A whole system in one module: neighbours in the standings meet, and the last of an odd field rests."""

from dataclasses import dataclass
from fractions import Fraction

from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import GENERAL
from tdapp.engine.stage.history import history
from tdapp.engine.stage.proposal import Bye, Pairing, Proposal
from tdapp.engine.stage.round_system import Review, RoundSystem
from tdapp.engine.stage.standings import Criterion, PlaceStory, Standing, Standings, give_places, split_tier


class Neighbours(RoundSystem[PlaySettings]):
    name = "neighbours"
    label = "Neighbours"
    profile = GENERAL
    defaults = PlaySettings()

    def draw(self, snapshot, request):
        order = sorted(request.among, key=self.table_order(snapshot, request.round_number).get)
        bye = _Reasons().explain_bye(order.pop()) if len(order) % 2 else None
        return Proposal(tuple(map(_Reasons().arrange, order[::2], order[1::2])), bye)

    def review(self, snapshot, round_number, also=()):
        return _Reasons()

    def table_order(self, snapshot, round_number):
        return {row.entrant: n for n, row in enumerate(self.ranking(snapshot, round_number - 1).standings().rows)}

    def scores(self, snapshot, after_round):
        return {
            who: sum((t.score for t in turns), Fraction(0)) for who, turns in history(snapshot, after_round).items()
        }

    def ranking(self, snapshot, after_round):
        return _Table(self.scores(snapshot, after_round), after_round)


class _Reasons(Review):
    def arrange(self, one, other):
        return self.explain(one, other, 0)

    def explain(self, first, second, handicap):
        return Pairing(first, second, handicap, ("They are neighbours in the standings.",))

    def explain_bye(self, entrant):
        return Bye(entrant, ("They are last.",))


@dataclass
class _Table:
    wins: dict
    after_round: int

    def standings(self, by=()):
        places = give_places(split_tier(list(self.wins), self.wins.get))
        rows = tuple(Standing(place, who, {"WINS": self.wins[who]}) for place, who, _ in places)
        return Standings(self.after_round, (Criterion("WINS", "Wins", "Games won"),), rows)

    def story(self, entrant):
        return PlaceStory(next(row.place for row in self.standings().rows if row.entrant == entrant), (), ())
