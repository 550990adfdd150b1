"""The games of a ladder or a league season as the director sees them."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlalchemy import select, update

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds import matches
from tdapp.director.rounds.pairings import MatchRow, Seat
from tdapp.director.seasons import store
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.charts import pool_name
from tdapp.engine.stage.matchplay import shown
from tdapp.engine.stage.proposal import Compromise, Flag
from tdapp.engine.stage.snapshot import Attendance, DatedMatch
from tdapp.engine.systems.seasons.games import is_open, is_seated
from tdapp.engine.systems.seasons.ladder.facts import Challenge
from tdapp.engine.systems.seasons.league.season import Season
from tdapp.models.play import Match

_DETACHED = Flag(Compromise.DETACHED, "Detached: one of the two left the ladder first, so it moves nobody.")
_OTHER_POOL = Flag(Compromise.DETACHED, "Detached: the two are no longer in one pool, so it does not count.")


@dataclass(frozen=True, kw_only=True)
class GameRow(MatchRow):
    """An open game has a ``table`` only while it is being played. ``amended`` says that its slip is not printed."""

    day: datetime.date | None
    """When it was played, or else when the challenge was made."""
    seated: datetime.datetime | None
    """When it was given its table, if that was today."""
    result: str
    is_open: bool
    challenger: int | None = None
    """Their entry."""
    effect: str = ""
    """How its result moved the two."""

    @property
    def is_on(self) -> bool:
        return self.is_open and self.table is not None

    @property
    def is_detached(self) -> bool:
        return any(flag.kind is Compromise.DETACHED for flag in self.flags)

    @property
    def label(self) -> str:
        """To be shown wherever the game is."""
        overridden = any(flag.kind is Compromise.BAN for flag in self.flags)
        return ", ".join(
            (["detached"] if self.is_detached else []) + (["allowed by the director"] if overridden else [])
        )

    @property
    def remark(self) -> str:
        return ". ".join(filter(None, (self.label, self.effect)))

    @property
    def challenger_name(self) -> str:
        return next((seat.name for seat in self.seats if seat.entry == self.challenger), "")

    def opponent(self, entry: int) -> Seat:
        return self.seats[self.seats[0].entry == entry]


def games(desk: Desk, stage_id: int) -> list[GameRow]:
    """Those at a table, then the other open ones as they were made, and then the results, the latest first."""
    return desk.remember(("dated games", stage_id, store.today()), lambda _: _rows(desk, stage_id, lambda _: True))


def current_games(desk: Desk, stage_id: int) -> list[GameRow]:
    """Those that are open, and today's results. Unlike all games, these do not grow with the season."""
    today = store.today()

    def is_current(game: DatedMatch) -> bool:
        return game.ended is None or game.ended.date() == today

    return desk.remember(("current games", stage_id, today), lambda _: _rows(desk, stage_id, is_current))


def seats(desk: Desk, stage_id: int) -> dict[int, Seat]:
    """A ladder's score is the number of wins."""
    data = read_stage(desk, stage_id)
    if store.is_ladder(desk, stage_id):
        scores = store.read_ladder(desk, stage_id).wins()
    else:
        scores = store.read_season(desk, stage_id).points()
    return {entrant.id: _seat(data, entrant.id, scores) for entrant in data.snapshot.entrants}


def side_headings(desk: Desk, stage_id: int) -> tuple[str, str]:
    """Without colours the challenger is always the first side."""
    profile = read_stage(desk, stage_id).rules.profile
    return ("Challenger", "Defender") if store.is_ladder(desk, stage_id) and not profile.has_colours else profile.sides


def game(desk: Desk, stage_id: int, match_id: int) -> GameRow:
    for row in _rows(desk, stage_id, lambda game: game.match.id == match_id):
        return row
    raise Refusal(f"There is no match {match_id} in {read_stage(desk, stage_id).rules.name}.")


def open_games_by_entry(desk: Desk, stage_id: int) -> dict[int, list[GameRow]]:
    found: dict[int, list[GameRow]] = {entry: [] for entry in read_stage(desk, stage_id).snapshot.by_id}
    for row in current_games(desk, stage_id):
        for seat in row.seats if row.is_open else ():
            found[seat.entry].append(row)
    return found


def for_slips(desk: Desk, stage_id: int, *, only_new: bool) -> Sequence[GameRow]:
    """The open games. In a league, where all are open from the start, those at a table come alone if there are any."""
    rows = [row for row in current_games(desk, stage_id) if row.is_open and (row.amended or not only_new)]
    return rows if only_new or store.is_ladder(desk, stage_id) else [row for row in rows if row.is_on] or rows


def slips_printed(desk: Desk, stage_id: int) -> None:
    with desk.command("Print the new slips") as work:
        work.session.execute(update(Match).filter_by(stage_id=stage_id, amended=True).values(amended=False))


def _rows(desk: Desk, stage_id: int, wanted: Callable[[DatedMatch], bool]) -> list[GameRow]:
    with desk.reading() as session:
        data = store.read_dated(desk, stage_id)
        dated, everyone = list(filter(wanted, data.snapshot.dated)), seats(desk, stage_id)
        stored = select(Match.id, Match.explanation, Match.amended).filter_by(stage_id=stage_id)
        stored = stored.where(Match.id >= min((game.match.id for game in dated), default=0))
        explained = {match: (explanation, amended) for match, explanation, amended in session.execute(stored)}
        rows = [_row(data, game, everyone, *explained[game.match.id]) for game in dated]
        if store.is_ladder(desk, stage_id):
            ladder = store.read_ladder(desk, stage_id)
            rows, order = [_of_ladder(data, row, ladder.challenges[row.id]) for row in rows], ladder.applied
        else:
            season = store.read_season(desk, stage_id)
            rows = [_of_league(season, row, game) for row, game in zip(rows, dated, strict=True)]
            order = [game.match.id for game in sorted(dated, key=lambda game: game.ended or datetime.datetime.min)]
    applied = {match: index for index, match in enumerate(order)}
    still = sorted((row for row in rows if row.is_open), key=lambda row: (not row.is_on, row.table or 0))
    over = (row for row in rows if not row.is_open)
    return still + sorted(over, key=lambda row: (row.day or datetime.date.min, applied.get(row.id, 0)), reverse=True)


def _seat(data: StageData, entry: int, scores: Mapping[int, Fraction]) -> Seat:
    entrant, label = data.entrant(entry), data.labels[entry]
    rank = label.rank * bool(data.rules.profile.strength_heading)
    return Seat(
        entry,
        label.players,
        entrant.label,
        label.latin_name,
        rank,
        entrant.club,
        scores[entry],
        entrant.fixed_table,
        entrant.standby,
        entrant.attendance is not Attendance.HERE,
    )


def _row(
    data: StageData, game: DatedMatch, seats: Mapping[int, Seat], explanation: Mapping[str, object], amended: bool
) -> GameRow:
    match = game.match
    return GameRow(
        match.id,
        match.table if is_seated(game, store.today()) or not is_open(game) else None,
        tuple(seats[entry] for entry in match.entrants),
        match.games,
        data.komi(match.games[0]),
        *matches.read_explanation(dict(explanation)),
        amended,
        data.system.match_format(data.snapshot, ""),
        "",
        day=game.ended.date() if game.ended else None,
        seated=game.seated if game.seated and game.seated.date() == store.today() else None,
        result=shown([each.result for each in match.games], data.rules.profile),
        is_open=is_open(game),
    )


def _of_ladder(data: StageData, row: GameRow, challenge: Challenge) -> GameRow:
    return replace(
        row,
        day=row.day or challenge.made,
        flags=(*row.flags, *([_DETACHED] if challenge.detached else [])),
        challenger=challenge.challenger,
        effect="; ".join(f"{data.name(entry)} {was} → {to or 'out'}" for entry, was, to in challenge.shifts),
    )


def _of_league(season: Season, row: GameRow, game: DatedMatch) -> GameRow:
    if season.counts(game):
        return replace(row, where=pool_name(season.spots[row.seats[0].entry].pool))
    return replace(row, flags=(*row.flags, _OTHER_POOL))
