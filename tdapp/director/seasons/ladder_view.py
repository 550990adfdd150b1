"""A ladder as the director sees it: the order, who may challenge whom, whom to tell, and the records."""

import datetime
from dataclasses import dataclass

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.seasons import store
from tdapp.director.seasons.games import GameRow, open_games_by_entry
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder.due import notices
from tdapp.engine.systems.seasons.ladder.facts import Member, Reign
from tdapp.engine.words import ordinal


@dataclass(frozen=True)
class Rung:
    position: int
    entry: int
    players: tuple[int, ...]
    name: str
    latin_name: str
    strength: str
    """The rank, or else the rating."""
    is_here: bool
    record: Member
    period_start: int
    last_period_start: int
    """Their positions when this period began, and the one before."""
    challenging: tuple[GameRow, ...]
    defending: tuple[GameRow, ...]
    """A detached game is in one of these too, and takes no slot."""

    @property
    def gain(self) -> int:
        return self.period_start - self.position

    @property
    def movement(self) -> str:
        return _signed(self.gain)

    @property
    def last_movement(self) -> str:
        return _signed(self.last_period_start - self.period_start)

    @property
    def score(self) -> str:
        return f"{self.record.wins}–{self.record.draws}–{self.record.losses}" if self.record.games else ""

    @property
    def state(self) -> str:
        """For the wall, which should not say until when someone is away from home."""
        return "leaving" if self.record.leaving else ("excused" if self.record.excused_since else "")

    @property
    def note(self) -> str:
        until = self.record.excused_until
        return f"excused until {until.day} {until:%b}" if until and not self.record.leaving else self.state

    @property
    def opponents(self) -> str:
        return "; ".join(
            f"{'detached:' if game.is_detached else mark} {game.opponent(self.entry).name}"
            for mark, games in (("▲", self.challenging), ("▼", self.defending))
            for game in games
        )


@dataclass(frozen=True)
class Target:
    entry: int
    position: int
    name: str
    is_here: bool
    why_not: str
    """Empty if they may be challenged."""


@dataclass(frozen=True)
class Telling:
    key: str
    name: str
    day: datetime.date
    text: str


@dataclass(frozen=True)
class ReignRow:
    name: str
    since: datetime.date
    until: datetime.date | None
    days: int
    defences: int
    crowning: str
    """The day, with the rank or rating then. Empty if there was none."""


@dataclass(frozen=True)
class StreakRow:
    name: str
    length: int
    reached: datetime.date


@dataclass(frozen=True)
class Records:
    reigns: tuple[ReignRow, ...]
    """The latest first."""
    streaks: tuple[StreakRow, ...]
    """The hall of fame, the longest first."""
    history: tuple[tuple[datetime.date, tuple[int, ...]], ...]
    """The entries in order, from the first order on, at the end of each day on which it changed and today."""


def rungs(desk: Desk, stage_id: int) -> list[Rung]:
    with desk.reading():
        data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
        open_games = open_games_by_entry(desk, stage_id)
    periods = [period_start(desk, stage_id, back) for back in (0, 1)]
    return [
        Rung(
            position,
            entry,
            data.labels[entry].players,
            data.name(entry),
            data.labels[entry].latin_name,
            strength_text(data, entry),
            data.entrant(entry).attendance is Attendance.HERE,
            ladder.members[entry],
            ladder.position_before(entry, periods[0]),
            ladder.position_before(entry, periods[1]),
            tuple(game for game in open_games[entry] if game.challenger == entry),
            tuple(game for game in open_games[entry] if game.challenger != entry),
        )
        for entry, position in ladder.positions.items()
    ]


def strength_text(data: StageData, entry: int) -> str:
    rank, rating = data.labels[entry].rank * bool(data.rules.profile.strength_heading), data.entrant(entry).rating
    return rank or data.rules.ratings.text(rating)


def period_start(desk: Desk, stage_id: int, back: int = 0) -> datetime.date:
    """Periods are counted from January."""
    months, day = store.read_ladder(desk, stage_id).settings.period, store.today()
    year, month = divmod(((day.year * 12 + day.month - 1) // months - back) * months, 12)
    return datetime.date(year, month + 1, 1)


def targets(desk: Desk, stage_id: int, entry: int) -> list[Target]:
    """Everyone else on the ladder, from the top."""
    with desk.reading():
        data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
        rules = store.read_challenges(desk, stage_id)
    others = ladder.positions.items() if entry in ladder.members else ()
    return [
        Target(e, position, data.name(e), data.entrant(e).attendance is Attendance.HERE, rules.why_not(entry, e))
        for e, position in others
        if e != entry
    ]


def slots(desk: Desk, stage_id: int, entry: int) -> str:
    """How far up they reach, and how much room they have for more games."""
    ladder, rules = store.read_ladder(desk, stage_id), store.read_challenges(desk, stage_id)
    position, highest = ladder.positions[entry], rules.highest_target(entry)
    reach = f"with a range up to the {ordinal(highest)}" if highest < position else "with nobody in range"
    return (
        f"{ordinal(position)}, {reach}. Open challenges: {rules.made[entry]} of {ladder.settings.challenges}. "
        f"Open defences: {rules.faced[entry]} of {rules.most_defences(entry)}."
    )


def former_members(desk: Desk, stage_id: int) -> list[tuple[int, str, str]]:
    """The entry and the name of each who could rejoin or stay, and how they left."""
    data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
    left = {gone.entrant: f"left on {day_text(gone.day)} {gone.cause.in_words}" for gone in ladder.departures}
    return [
        (e.id, e.label, "is finishing their open games" if e.id in ladder.members else left.get(e.id, "withdrawn"))
        for e in data.snapshot.entrants
        if e.attendance is Attendance.WITHDRAWN
    ]


def to_tell(desk: Desk, stage_id: int) -> list[Telling]:
    name = read_stage(desk, stage_id).name
    return [Telling(n.key, name(n.entrant), n.day, n.text) for n in notices(store.read_ladder(desk, stage_id))]


def records(desk: Desk, stage_id: int) -> Records:
    name, ladder, today = read_stage(desk, stage_id).name, store.read_ladder(desk, stage_id), store.today()
    if not ladder.challenges:
        return Records((), (), ())
    reigns = (
        ReignRow(name(r.entrant), r.since, r.until, r.days(today), r.defences, _crowning(r))
        for r in reversed(ladder.reigns)
    )
    streaks = (StreakRow(name(s.entrant), s.length, s.reached) for s in sorted(ladder.streaks, key=lambda s: -s.length))
    days = {**ladder.history, max(today, *ladder.history): tuple(ladder.order)}
    return Records(tuple(reigns), tuple(streaks), ((min(days), ladder.first_order), *days.items()))


def _crowning(reign: Reign) -> str:
    return day_text(reign.crowned) + (f", at {reign.strength}" if reign.strength else "") if reign.crowned else ""


def _signed(places: int) -> str:
    return f"{places:+}".replace("-", "−") if places else ""
