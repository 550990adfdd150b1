"""Work that can be pickled, and run in a process that never opens the event file."""

from dataclasses import dataclass, replace
from typing import Any

from tdapp.engine.stage.proposal import DrawRequest, Flag, NoDraw, Proposal
from tdapp.engine.stage.round_system import RoundSystem
from tdapp.engine.stage.snapshot import Match, Snapshot
from tdapp.engine.text import joined, say
from tdapp.engine.words import listing


@dataclass(frozen=True)
class DrawJob:
    stage_id: int
    system: RoundSystem[Any]
    snapshot: Snapshot[Any]
    request: DrawRequest

    @property
    def is_slow(self) -> bool:
        return self.system.is_slow(self.snapshot, self.request)

    def __call__(self) -> Proposal:
        return self.system.draw(self.snapshot, self.request)


@dataclass(frozen=True)
class WhyNot:
    verdict: tuple[str, ...]
    new_games: tuple[str, ...] = ()
    gained: tuple[str, ...] = ()
    """The compromises that the other draw would bring."""
    spared: tuple[str, ...] = ()
    """Those that it would do away with."""


@dataclass(frozen=True)
class WhyNotJob:
    """Why not A against B? Draws the round with that game forced, and tells what gets worse."""

    system: RoundSystem[Any]
    snapshot: Snapshot[Any]
    request: DrawRequest
    one: int
    other: int

    @property
    def is_slow(self) -> bool:
        return self.system.is_slow(self.snapshot, self.request)

    def __call__(self) -> WhyNot:
        snapshot, number = self.snapshot, self.request.round_number
        round_ = snapshot.round(number)
        review = self.system.review(snapshot, number)
        forced = review.arrange(self.one, self.other)
        verdict: list[str] = [
            joined([say("That game breaks a rule."), flag.text]) for flag in forced.flags if flag.kind.breaks_rule
        ]
        # The others stay in the score groups that they were drawn from, as unassigned players do.
        only_that = replace(
            round_,
            matches=(Match(0, None, ((self.one,), (self.other,))),),
            byes=(),
            unassigned=round_.unassigned.union(self.request.among),
        )
        try:
            rest = Proposal(())
            if self.request.among:
                rest = self.system.draw(
                    replace(snapshot, rounds=(*snapshot.rounds[: number - 1], only_that)), self.request
                )
        except NoDraw as blocked:
            return WhyNot((*verdict, joined([say("With that game, the others could not be paired."), blocked.cause])))
        drawn = [review.explain(m.entrants[0], m.entrants[1], m.games[0].handicap) for m in round_.matches]
        instead = [forced, *rest.pairings]
        worse, better = self.system.compare(
            snapshot, number, *([(g.first, g.second) for g in games] for games in (drawn, instead))
        )
        if worse:
            verdict.append(say("The best round with that game is worse for {aims}.", aims=listing(worse)))
        if better:
            verdict.append(say("It is better for {aims}.", aims=listing(better)))
        if not worse and not better:
            verdict.append(say("A round with that game is just as good. Only one of the equal draws could be chosen."))
        verdict += rest.notes

        before = [flag for game in drawn for flag in game.flags]
        before += (flag for entry in round_.byes for flag in review.explain_bye(entry).flags)
        after: list[Flag] = [*(flag for game in instead for flag in game.flags), *(rest.bye.flags if rest.bye else ())]
        kept = [{game.first, game.second} for game in drawn]
        games = [f"{self._name(g.first)} – {self._name(g.second)}" for g in instead if {g.first, g.second} not in kept]
        if rest.bye and rest.bye.entrant not in round_.byes:
            games.append(say("Bye: {name}", name=self._name(rest.bye.entrant)))
        return WhyNot(
            tuple(verdict),
            tuple(games),
            tuple(flag.text for flag in after if flag not in before),
            tuple(flag.text for flag in before if flag not in after),
        )

    def _name(self, entry: int) -> str:
        return self.snapshot.by_id[entry].label
