"""Why these four meet, and why that player rests."""

from collections.abc import Sequence
from functools import cached_property

from tdapp.engine.errors import Refusal
from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.proposal import Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.round_system import Review
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.systems.doubles.past import Past, meetings, partnerships
from tdapp.engine.words import count, listing, ordinal


class DoublesReview(Review):
    def __init__(
        self, snapshot: Snapshot[Settings], round_number: int, ranked: Sequence[int], opening: str = ""
    ) -> None:
        """``ranked`` is the table, the best first. ``opening`` stands for the reasons where a list made the round."""
        self._snapshot, self._number, self._ranked, self._opening = snapshot, round_number, ranked, opening
        self.past = Past(snapshot.rounds[: round_number - 1])

    def arrange(self, one: int, other: int) -> Pairing:
        raise Refusal("Here a match has two teams. Draw those who wait, and then swap players.")

    def explain(self, first: int, second: int, handicap: int) -> Pairing:
        return self.explain_match([[first], [second]], handicap)

    def explain_match(self, sides: Sequence[Sequence[int]], handicap: int) -> Pairing:
        past = self.past
        flags = [
            Flag(Compromise.SAME_PARTNER, f"{self._names(two)} were partners in round {listing(rounds)}.")
            for two in partnerships(sides)
            if (rounds := past.partnered.get(two))
        ]
        if self._opening:
            return Pairing.of(sides, [self._opening], flags)
        reasons = ["Nobody has had this partner before."] * (not flags and bool(partnerships(sides)))
        again = [
            Flag(Compromise.SAME_OPPONENT, f"{self._names(two)} have been opponents {_times(times)}.")
            for two in meetings(sides)
            if (times := past.opposed[two])
        ]
        reasons += ["None of these opponents have met before."] * (not again)
        if rested := [player for side in sides for player in side if player in past.last.byes]:
            reasons.append(f"After a bye in round {past.last.number}: {self._names(rested)}.")
        places = (
            listing(ordinal(self._places.get(player, len(self._places) + 1)) for player in side) for side in sides
        )
        reasons.append(f"In the table, {' against '.join(places)}.")
        return Pairing.of(sides, reasons, [*flags, *again])

    def explain_bye(self, entrant: int) -> Bye:
        past = self.past
        if self._opening:
            return Bye(entrant, (self._opening, "This player is left over."))
        active = {entrant, *(e.id for e in self._snapshot.entrants if e.is_due(self._number) and e.id in self._places)}
        counted, had = past.counted_byes(active), past.byes[entrant]
        reasons = [f"Has had {count(had, 'bye')}, and has played {count(past.run[entrant], 'round')} in a row."]
        if counted[entrant] != had:
            reasons.append(f"Having joined or returned, counts as having had {counted[entrant]}.")
        reasons.append("Byes go to those with the fewest, and never to those who had one in the round before.")
        twice = Flag(Compromise.SECOND_BYE, f"{self._names([entrant])} also had a bye in round {past.last.number}.")
        return Bye(entrant, tuple(reasons), (twice,) * (entrant in past.last.byes))

    @cached_property
    def _places(self) -> dict[int, int]:
        return {player: place for place, player in enumerate(self._ranked, 1)}

    def _names(self, players: Sequence[int]) -> str:
        return listing(self._snapshot.by_id[player].label for player in players)


def _times(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")
