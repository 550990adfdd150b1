"""The event at a glance: who runs it, how far it has come, and what was last done."""

from dataclasses import dataclass

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.oversight import closing, logbook, statuses
from tdapp.director.oversight.incidents import open_incidents
from tdapp.director.people import entry_list
from tdapp.director.sections.sections import sections
from tdapp.director.setup import directors, event
from tdapp.director.setup.game_rules import conditions
from tdapp.engine.entries.entry_rules import Scope
from tdapp.engine.entries.lifecycle import FROZEN, Status
from tdapp.engine.words import both_names, full_name, in_alphabet, listing
from tdapp.models.event import Player

_SCOPES = {Scope.PUBLIC: "Public", Scope.OFFICIAL: "Official", Scope.INVITATION: "By invitation"}


@dataclass(frozen=True)
class TournamentSummary:
    name: str
    system: str
    status: Status
    scope: Scope
    progress: str
    entries: str
    locks: list[str]
    rated: bool
    game_rules: str
    winners: str

    @property
    def in_words(self) -> str:
        marks = [*self.locks, *(["unrated"] if not self.rated else [])]
        parts = self.status.label, self.winners or self.progress, self.system, _SCOPES[self.scope], self.entries, *marks
        return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class Summary:
    details: event.Details
    directors: list[directors.DirectorRow]
    last_change: event.LogEntry | None
    open_incidents: int
    tournaments: list[TournamentSummary]

    @property
    def lines(self) -> list[tuple[str, str]]:
        """A label and a text for each fact."""
        details, last = self.details, self.last_change
        days = " to ".join(dict.fromkeys(str(day) for day in (details.start_date, details.end_date) if day))
        working = (f"{each.name} ({each.role.lower()})" for each in self.directors if each.at_keyboard)
        lines = [
            ("Event", " · ".join(filter(None, (details.name, details.venue, days)))),
            ("Owner", details.director or "Nobody is named"),
            ("Directors", listing((each.name for each in self.directors if not each.is_owner), most=20)),
            ("At the keyboard", listing(working) * (len(self.directors) > 1)),
            ("Last change", " · ".join(filter(None, (logbook.when(last), last.who, last.text))) if last else ""),
            ("Incidents", f"{self.open_incidents} open" if self.open_incidents else ""),
            *((each.name if self.tournaments[1:] else "Status", each.in_words) for each in self.tournaments),
        ]
        return [(label, text) for label, text in lines if text]


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    """With the club, which tells twins apart."""


def summary(desk: Desk) -> Summary:
    with desk.reading():
        tournaments = []
        for section in sections(desk):
            at = desk, section.stage_id
            now = statuses.situation(*at)
            tournaments.append(
                TournamentSummary(
                    name=section.name,
                    system=section.system,
                    status=now.status,
                    scope=now.scope,
                    progress=section.progress.status * (now.status not in FROZEN),
                    entries=entry_list.places_in_words(*at),
                    locks=now.locks,
                    rated=not now.unrated,
                    game_rules=conditions(*at).in_words,
                    winners=closing.winners_in_words(closing.final_results(*at)),
                )
            )
        last = next(reversed(event.log(desk)), None)
        return Summary(event.details(desk), directors.directors(desk), last, open_incidents(desk), tournaments)


def people(desk: Desk) -> list[Person]:
    """Everyone in the event, by name."""
    with desk.reading() as session:
        found = []
        for p in session.execute(
            select(Player.id, Player.family_name, Player.given_name, Player.latin_name, Player.club)
        ):
            name = full_name(p.family_name, p.given_name)
            shown = " · ".join(filter(None, (both_names(name, p.latin_name), p.club)))
            found.append((in_alphabet(name, p.latin_name), Person(p.id, shown)))
    return [person for _, person in sorted(found, key=lambda pair: pair[0])]
