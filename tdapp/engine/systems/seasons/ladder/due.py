"""What the passing of time asks of the director, and whom they have to tell of a departure."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from tdapp.engine.systems.seasons.games import day_text, is_open
from tdapp.engine.systems.seasons.ladder.challenges import Challenges, ended_on
from tdapp.engine.systems.seasons.ladder.facts import Cause
from tdapp.engine.systems.seasons.ladder.replay import Replay
from tdapp.engine.words import count, listing


class Matter(Enum):
    """Each value says what confirming it does."""

    EXCUSE_OVER = "Count their absence again"
    ABSENT = "Take them off the ladder"
    OVERDUE = "Take the challenge back"
    WAIT_OVER = "Note it"
    CROWN = "Crown them"


@dataclass(frozen=True)
class Due:
    matter: Matter
    subject: int
    """An entrant; or the match of an overdue challenge; or for waits, the day of their games as YYYYMMDD."""
    text: str

    @property
    def key(self) -> str:
        return f"{self.matter.name}:{self.subject}"


@dataclass(frozen=True)
class Notice:
    action: int
    """The one that caused the departure."""
    key: str
    entrant: int
    day: datetime.date
    text: str


def due(ladder: Replay, today: datetime.date) -> Iterator[Due]:
    if not ladder.has_started:
        return
    settings, by_id, rules = ladder.settings, ladder.snapshot.by_id, Challenges(ladder, today)
    for entrant in ladder.order:
        member, name = ladder.members[entrant], by_id[entrant].label
        if member.excused_until and member.excused_until < today:
            yield Due(Matter.EXCUSE_OVER, entrant, f"{name} was excused until {day_text(member.excused_until)}.")
        away = member.days_away(today, ignore_excuses=settings.ignore_excuses)
        is_spared = member.leaving or (member.excused_since and not settings.ignore_excuses)
        if 0 < settings.absence_days <= away and not is_spared:
            text = f"{name} has been away for {count(away, 'day')}, and was last seen on {day_text(member.seen)}."
            yield Due(Matter.ABSENT, entrant, text)
    for match, challenge in ladder.open.items():
        if 0 < settings.play_within < (today - challenge.made).days:
            who = f"{by_id[challenge.challenger].label} challenged {by_id[challenge.defender].label}"
            yield Due(Matter.OVERDUE, match, f"{who} on {day_text(challenge.made)}, and they have not played.")
    free: dict[datetime.date, list[str]] = defaultdict(list)
    for last in ladder.waits.values() if settings.rematch_wait else ():
        if not rules.open_pairs[last.pair] and not rules.still_waiting(last):
            free[ended_on(last)].append(f"{by_id[last.challenger].label} – {by_id[last.defender].label}")
    for day, pairs in sorted(free.items()):
        text = f"The rematch wait is over for {count(len(pairs), 'game')} of {day_text(day)}: {'; '.join(pairs)}."
        if (item := Due(Matter.WAIT_OVER, int(f"{day:%Y%m%d}"), text)).key not in ladder.noted:
            yield item
    for reign in (reign for reign in ladder.reigns[-1:] if not reign.until and not reign.crowned):
        if 0 < settings.crown_days <= reign.days(today) or 0 < settings.crown_defences <= reign.defences:
            held = f"{count(reign.days(today), 'day')} and {count(reign.defences, 'defence')}"
            yield Due(Matter.CROWN, reign.entrant, f"{by_id[reign.entrant].label} has held the top for {held}.")


def notices(ladder: Replay) -> list[Notice]:
    """Those who have not been told yet, and for whom it is still true."""
    by_id, found = ladder.snapshot.by_id, list[Notice]()
    latest = {gone.entrant: gone for gone in ladder.departures}
    for gone in ladder.departures:
        member, is_latest = ladder.members.get(gone.entrant), latest[gone.entrant] is gone
        waits = bool(member and member.leaving and is_latest)
        games = ladder.open.values() if waits else (c for c in ladder.challenges.values() if c.detached)
        unplayed = {c.opponent(gone.entrant) for c in games if gone.entrant in c.pair and is_open(c.game)}
        others = [entrant for entrant in gone.opponents if entrant in unplayed]
        against = f"{'game' if len(others) == 1 else 'games'} against {listing(by_id[e].label for e in others)}"
        name, cause = by_id[gone.entrant].label, gone.cause.to_the_player
        if waits:
            own = f"You leave the ladder {cause}, once you have finished your {against}."
            theirs = f"{name} is leaving the ladder, and waits for your game. It still counts, so please play it soon."
        else:
            own = f"You are off the ladder {cause}." + (f" Your {against} will move nobody." if others else "")
            theirs = f"{name} has left the ladder. Your game is detached: it moves nobody, and your slot is free."
        # Someone who has gone at their own wish needs no telling.
        needs_telling = waits or (is_latest and member is None and gone.cause is not Cause.WITHDRAWAL)
        texts = {**({gone.entrant: own} if needs_telling else {}), **dict.fromkeys(others, theirs)}
        found += (
            Notice(gone.action, f"{gone.action}:{gone.entrant}:{e}", e, gone.day, text) for e, text in texts.items()
        )
    return [notice for notice in found if notice.key not in ladder.noted]
