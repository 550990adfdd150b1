"""The rules that a tournament's games are played under: rule set, board size and clock."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from tdapp.director.core.desk import Desk
from tdapp.director.guards.locks import tournament_of
from tdapp.engine.errors import Refusal
from tdapp.engine.game.countries import federation_code, go_code
from tdapp.engine.game.profiles import PROFILES, Profile
from tdapp.engine.words import tidy
from tdapp.exchange.base.clock import Clock


@dataclass(frozen=True)
class Conditions:
    """What slips and rating reports state, and a draw never needs, as typed. None leaves the tournament's own."""

    rules: str | None = None
    clock: str | None = None
    country: str | None = None
    size: str | None = None
    remarks: str | None = None

    @classmethod
    def of(cls, game_rules: Mapping[str, str]) -> Self:
        rules, country, size, remarks = (game_rules.get(key, "") for key in ("rules", "country", "size", "remarks"))
        return cls(rules, str(Clock.of(game_rules) or ""), country, size, remarks)

    @property
    def clock_in_words(self) -> str:
        return Clock.read(self.clock).in_words if self.clock and self.clock.strip() else ""

    @property
    def in_words(self) -> str:
        """The rules in one line, as a table slip gives them."""
        rules = self.rules and (self.rules if "rules" in self.rules.lower() else f"{self.rules} rules")
        parts = rules, self.size and f"{self.size} × {self.size}", self.clock_in_words, self.remarks
        return " · ".join(filter(None, parts))

    def applied_to(self, game_rules: Mapping[str, str], game: Profile) -> dict[str, str]:
        rules = dict(game_rules)
        if self.rules is not None:
            rules["rules"] = tidy(self.rules)
        if self.remarks is not None:
            rules["remarks"] = tidy(self.remarks)
        if self.size is not None and self.size != rules.get("size"):
            if not (found := re.fullmatch(r"(?:([2-9]|[1-4]\d|5[0-2])(?: ?[x×] ?\1)?)?", tidy(self.size).lower())):
                raise Refusal(f'"{self.size}" is not a board size. Write the number of lines, such as 19.')
            rules["size"] = found[1] or ""
        if self.country is not None and self.country != rules.get("country"):
            code = (federation_code if game.fide_rules else go_code)(tidy(self.country))
            if tidy(self.country) and not code:
                raise Refusal(f'"{self.country}" is not a country. Write its name, or a code such as DE or GER.')
            rules["country"] = code
        if self.clock is not None and self.clock != self.of(game_rules).clock:
            clock = Clock.read(self.clock) if self.clock.strip() else None
            if clock and clock.periods and game.has_ranks:
                raise Refusal(
                    f'"{self.clock}" is a clock for chess. In Go, write one like 45+15, 45+3x30 or 45+15/300.'
                )
            rules |= {"timeControl": "", **(clock.as_rules if clock else {"basicTime": ""})}
        return {key: value for key, value in rules.items() if value}


def conditions(desk: Desk, stage_id: int) -> Conditions:
    with desk.reading() as session:
        return Conditions.of(tournament_of(session, stage_id).game_rules)


def set_conditions(desk: Desk, stage_id: int, new: Conditions, *, rated: bool | None = None) -> None:
    """``rated`` is for the whole tournament. Games that were marked as unrated singly keep their marks."""
    with desk.command() as work:
        tournament, told = tournament_of(work.session, stage_id), []
        if (rules := new.applied_to(tournament.game_rules, PROFILES[tournament.profile])) != tournament.game_rules:
            tournament.game_rules, now = rules, Conditions.of(rules)
            told.append(f"Game rules: {' · '.join(filter(None, (now.in_words, now.country))) or 'none'}")
        if rated == tournament.unrated:
            tournament.unrated = not rated
            told.append(f"Mark {tournament.title} as {'rated' if rated else 'unrated'}")
        work.label = ". ".join(told)


def slip_notes(desk: Desk, stage_id: int) -> tuple[str, ...]:
    """One line for the foot of each slip, or none if nothing is stated."""
    with desk.reading() as session:
        parts = conditions(desk, stage_id).in_words, "Unrated" if tournament_of(session, stage_id).unrated else ""
    return (" · ".join(filter(None, parts)),) if any(parts) else ()
