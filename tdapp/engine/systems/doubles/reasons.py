"""Why these four meet, and why that player rests."""

from collections.abc import Sequence
from functools import cached_property

from tdapp.engine.errors import Refusal
from tdapp.engine.game.settings import Settings
from tdapp.engine.stage.proposal import Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.round_system import Review
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.systems.doubles.past import Past, meetings, partnerships
from tdapp.engine.text import say, say_n
from tdapp.engine.words import against, listing, ordinal


class DoublesReview(Review):
    def __init__(
        self, snapshot: Snapshot[Settings], round_number: int, ranked: Sequence[int], opening: str = ""
    ) -> None:
        """``ranked`` is the table, the best first. ``opening`` stands for the reasons where a list made the round."""
        self._snapshot, self._number, self._ranked, self._opening = snapshot, round_number, ranked, opening
        self.past = Past(snapshot.rounds[: round_number - 1])

    def arrange(self, one: int, other: int) -> Pairing:
        raise Refusal(say("Here a match has two teams. Draw those who wait, and then swap players."))

    def explain(self, first: int, second: int, handicap: int) -> Pairing:
        return self.explain_match([[first], [second]], handicap)

    def explain_match(self, sides: Sequence[Sequence[int]], handicap: int) -> Pairing:
        past = self.past
        flags = [
            Flag(
                Compromise.SAME_PARTNER,
                say("{names} were partners in round {rounds}.", names=self._names(two), rounds=listing(rounds)),
            )
            for two in partnerships(sides)
            if (rounds := past.partnered.get(two))
        ]
        if self._opening:
            return Pairing.of(sides, [self._opening], flags)
        reasons = [say("Nobody has had this partner before.")] if not flags and partnerships(sides) else []
        again = [
            Flag(Compromise.SAME_OPPONENT, _opposed(self._names(two), times))
            for two in meetings(sides)
            if (times := past.opposed[two])
        ]
        if not again:
            reasons.append(say("None of these opponents have met before."))
        if rested := [player for side in sides for player in side if player in past.last.byes]:
            reasons.append(
                say("After a bye in round {round}: {names}.", round=past.last.number, names=self._names(rested))
            )
        places = (
            listing(ordinal(self._places.get(player, len(self._places) + 1)) for player in side) for side in sides
        )
        reasons.append(say("In the table, {places}.", places=against(places)))
        return Pairing.of(sides, reasons, [*flags, *again])

    def explain_bye(self, entrant: int) -> Bye:
        past = self.past
        if self._opening:
            return Bye(entrant, (self._opening, say("This player is left over.")))
        active = {entrant, *(e.id for e in self._snapshot.entrants if e.is_due(self._number) and e.id in self._places)}
        counted, had = past.counted_byes(active), past.byes[entrant]
        run = say_n("{n} round", "{n} rounds", past.run[entrant])
        reasons = [
            say_n(
                "Has had {n} bye, and has played {run} in a row.",
                "Has had {n} byes, and has played {run} in a row.",
                had,
                run=run,
            )
        ]
        if counted[entrant] != had:
            reasons.append(say("Having joined or returned, counts as having had {byes}.", byes=counted[entrant]))
        reasons.append(say("Byes go to those with the fewest, and never to those who had one in the round before."))
        twice = Flag(
            Compromise.SECOND_BYE,
            say("{names} also had a bye in round {round}.", names=self._names([entrant]), round=past.last.number),
        )
        return Bye(entrant, tuple(reasons), (twice,) * (entrant in past.last.byes))

    @cached_property
    def _places(self) -> dict[int, int]:
        return {player: place for place, player in enumerate(self._ranked, 1)}

    def _names(self, players: Sequence[int]) -> str:
        return listing(self._snapshot.by_id[player].label for player in players)


def _opposed(names: str, times: int) -> str:
    if times == 2:
        return say("{names} have been opponents twice.", names=names)
    return say_n("{names} have been opponents once.", "{names} have been opponents {n} times.", times, names=names)
