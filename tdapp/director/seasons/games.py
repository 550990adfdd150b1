"""The games of a ladder or a league season as the director sees them, and their dates and handicaps."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from tdapp.director import matches
from tdapp.director.desk import Desk, Work, now
from tdapp.director.pairings import MatchRow, Seat
from tdapp.director.seasons import store
from tdapp.director.seasons.upkeep import BY_HAND
from tdapp.director.stage import StageData, read_stage
from tdapp.engine.charts import pool_name
from tdapp.engine.errors import Refusal
from tdapp.engine.ladder.facts import Challenge
from tdapp.engine.matchplay import shown
from tdapp.engine.proposal import Compromise, Flag, Pairing
from tdapp.engine.results import BY_CODE, Result
from tdapp.engine.season.games import day_text, is_open, is_seated
from tdapp.engine.season.system import with_handicap
from tdapp.engine.snapshot import Attendance, DatedMatch
from tdapp.engine.words import listing
from tdapp.models.play import Match

ANNULLED = replace(BY_CODE["nr"], annulled=True)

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
        return ", ".join(["detached"] * self.is_detached + ["allowed by the director"] * overridden)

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

    def load(session: Session) -> list[GameRow]:
        data = store.read_dated(desk, stage_id)
        stored = select(Match.id, Match.explanation, Match.amended).filter_by(stage_id=stage_id)
        explained = {match: (explanation, amended) for match, explanation, amended in session.execute(stored)}
        everyone = seats(desk, stage_id)
        rows = [_row(data, game, everyone, *explained[game.match.id]) for game in data.snapshot.dated]
        if store.is_ladder(desk, stage_id):
            ladder = store.read_ladder(desk, stage_id)
            rows = [_of_ladder(data, row, ladder.challenges[row.id]) for row in rows]
            applied = {match: order for order, match in enumerate(ladder.applied)}
        else:
            season = store.read_season(desk, stage_id)
            rows = [
                replace(row, where=pool_name(season.spots[row.seats[0].entry].pool))
                if season.counts(game)
                else replace(row, flags=(*row.flags, _OTHER_POOL))
                for row, game in zip(rows, data.snapshot.dated, strict=True)
            ]
            by_time = sorted(data.snapshot.dated, key=lambda game: game.ended or datetime.datetime.min)
            applied = {game.match.id: order for order, game in enumerate(by_time)}
        still = sorted((row for row in rows if row.is_open), key=lambda row: (not row.is_on, row.table or 0))
        over = (row for row in rows if not row.is_open)
        return still + sorted(over, key=lambda r: (r.day or datetime.date.min, applied.get(r.id, 0)), reverse=True)

    return desk.remember(("dated games", stage_id, store.today()), load)


def seats(desk: Desk, stage_id: int) -> dict[int, Seat]:
    data = read_stage(desk, stage_id)
    scores = data.system.scores(data.snapshot, 0)
    return {entrant.id: _seat(data, entrant.id, scores) for entrant in data.snapshot.entrants}


def side_headings(desk: Desk, stage_id: int) -> tuple[str, str]:
    """Without colours the challenger is always the first side."""
    profile = read_stage(desk, stage_id).rules.profile
    return ("Challenger", "Defender") if store.is_ladder(desk, stage_id) and not profile.has_colours else profile.sides


def game(desk: Desk, stage_id: int, match_id: int) -> GameRow:
    for row in games(desk, stage_id):
        if row.id == match_id:
            return row
    raise Refusal(f"There is no match {match_id} in {read_stage(desk, stage_id).rules.name}.")


def open_games_by_entry(desk: Desk, stage_id: int) -> dict[int, list[GameRow]]:
    found: dict[int, list[GameRow]] = {entry: [] for entry in read_stage(desk, stage_id).snapshot.by_id}
    for row in games(desk, stage_id):
        for seat in row.seats if row.is_open else ():
            found[seat.entry].append(row)
    return found


def change_game(
    desk: Desk,
    stage_id: int,
    match_id: int,
    *,
    day: datetime.date | None = None,
    handicap: int | None = None,
    swap: bool = False,
) -> None:
    """``day`` is when it was played, which leaves its place in a ladder's order of results alone."""
    with desk.command() as work:
        data, row, changes = read_stage(desk, stage_id), game(desk, stage_id, match_id), []
        match, sides = work.get(Match, match_id), [seat.entry for seat in row.seats]
        if day is not None and day != row.day:
            if match.ended_at is None:
                raise Refusal("A game gets its date with its result. Enter that first.")
            if day > store.today():
                raise Refusal(f"{day_text(day)} is still to come, so the game cannot have been played then.")
            match.ended_at = datetime.datetime.combine(day, match.ended_at.time())
            changes.append(f"played on {day_text(day)}")
        if swap and not data.rules.profile.has_colours:
            raise Refusal("This game has no colours to swap.")
        is_new = handicap not in (None, row.game.handicap)
        if is_new or swap:
            pairing = Pairing(sides[0], sides[1], row.game.handicap)
            if is_new:
                by_rank = with_handicap(data.snapshot, pairing, handicap)
                # The colours of a game that has been played are a fact, whatever the ranks say.
                pairing = replace(pairing, handicap=by_rank.handicap) if swap or any(row.results) else by_rank
                changes.append(f"handicap {handicap}")
            if swap:
                pairing = replace(pairing, first=sides[1], second=sides[0])
            if pairing.first != sides[0]:
                matches.set_results(match, [result and result.reversed() for result in row.results])
                changes.append("colours swapped")
            explanation = match.explanation
            matches.rewrite(data, match, pairing)
            match.explanation, match.amended = {**explanation, BY_HAND: True}, row.is_open
        work.label = f"{data.versus([[entry] for entry in sides])}: {listing(changes)}"


def close(work: Work, results: Mapping[int, Result]) -> None:
    """Give games that were not played a forfeit, or annul them."""
    for match in [work.get(Match, match_id) for match_id in results]:
        matches.set_results(match, [results[match.id]])
        match.ended_at = now()


def set_seated(desk: Desk, tables: Mapping[int, int | None]) -> None:
    """Give matches these tables for tonight. None frees one."""
    with desk.command("Change tables") as work:
        moment = now()
        for match_id, table in tables.items():
            seated = update(Match).filter_by(id=match_id)
            work.session.execute(seated.values(table_number=table, started_at=table and moment, amended=bool(table)))


def leave_table(desk: Desk, stage_id: int, match_id: int) -> None:
    """The game stays open, and its players are free to be paired again tonight."""
    row = game(desk, stage_id, match_id)
    with desk.command(f"Put off the game of {listing(seat.name for seat in row.seats)}"):
        if not row.is_on:
            raise Refusal("That game is not at a table.")
        set_seated(desk, {match_id: None})


def for_slips(desk: Desk, stage_id: int, *, only_new: bool) -> Sequence[GameRow]:
    """The open games. In a league, where all are open from the start, those at a table come alone if there are any."""
    rows = [row for row in games(desk, stage_id) if row.is_open and (row.amended or not only_new)]
    return rows if only_new or store.is_ladder(desk, stage_id) else [row for row in rows if row.is_on] or rows


def slips_printed(desk: Desk, stage_id: int) -> None:
    with desk.command("Print the new slips") as work:
        work.session.execute(update(Match).filter_by(stage_id=stage_id, amended=True).values(amended=False))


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
        flags=(*row.flags, *[_DETACHED] * challenge.detached),
        challenger=challenge.challenger,
        effect="; ".join(f"{data.name(entry)} {was} → {to or 'out'}" for entry, was, to in challenge.shifts),
    )
