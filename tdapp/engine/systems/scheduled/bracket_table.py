"""The places of a bracket: by how far each entrant came."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction

from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.charts import Part, Tie
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.stage.standings import (
    Criterion,
    PlaceStory,
    Standing,
    Standings,
    Sum,
    chosen_criteria,
    give_places,
    split_tier,
)
from tdapp.engine.words import listing

CRITERIA = {"WINS": Criterion("WINS", "Wins", "matches won"), "LOSSES": Criterion("LOSSES", "Losses", "matches lost")}
_STILL_IN = (3, 0.0)


class BracketTable:
    def __init__(self, snapshot: Snapshot[Settings], ties: Mapping[str, Tie], after_round: int) -> None:
        self._snapshot, self._after = snapshot, after_round
        self._played: dict[int | None, list[Tie]] = defaultdict(list)
        for tie in ties.values():
            for side in tie.sides if tie.match and tie.winner is not None else ():
                self._played[side].append(tie)
        seeded = sorted((entrant.spot.number, entrant.id) for entrant in snapshot.entrants if entrant.spot)
        self._last = {side: tie for tie in ties.values() for side in tie.sides if side}
        tiers = split_tier([entrant for _, entrant in seeded], self._reach)
        self._places = give_places(tiers, snapshot.play_offs_after(after_round))

    def value(self, code: str, entrant: int) -> Fraction:
        won = [tie.winner == entrant for tie in self._played[entrant]]
        return Fraction(won.count(code == "WINS"))

    def standings(self, by: Sequence[str] = ()) -> Standings:
        criteria = chosen_criteria(CRITERIA, by or list(CRITERIA))
        rows = (
            Standing(place, entrant, {c.code: self.value(c.code, entrant) for c in criteria}, how)
            for place, entrant, how in self._places
        )
        return Standings(self._after, criteria, tuple(rows))

    def story(self, entrant: int) -> PlaceStory:
        place, how = next((place, how) for place, who, how in self._places if who == entrant)
        last, names = self._last[entrant], self._snapshot.by_id
        ending = "Still in" if last.winner is None else "Won" if last.winner == entrant else "Went out"
        told = [f"{ending}: {last.slot.title.lower()}."] + ([f"This place was settled by {how}."] if how else [])
        if level := [names[who].label for other, who, _ in self._places if other == place and who != entrant]:
            told.append(f"Level with {listing(level)}, who came as far.")
        terms = (
            (
                f"{tie.slot.title}: {'beat' if tie.winner == entrant else 'lost to'} {names[other].label}",
                str(int(tie.winner == entrant)),
            )
            for tie in self._played[entrant]
            for other in tie.sides
            if other and other != entrant
        )
        return PlaceStory(place, tuple(told), (Sum(CRITERIA["WINS"], self.value("WINS", entrant), tuple(terms)),))

    def _reach(self, entrant: int) -> tuple[int, float]:
        tie = self._last[entrant]
        if tie.slot.part is Part.THIRD_PLACE:
            # Between the losers of the quarter-finals and the loser of the final.
            return 0, tie.slot.wave - 1 + (tie.winner == entrant) / 2
        if tie.winner in (None, entrant):
            return _STILL_IN
        return {Part.MAIN: 0, Part.LOSERS: 1, Part.FINAL: 2}[tie.slot.part], tie.slot.round
