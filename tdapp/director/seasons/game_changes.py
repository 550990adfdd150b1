"""Change a dated game: its day, handicap, colours and table, or close it unplayed."""

import datetime
from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work, now
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import matches
from tdapp.director.seasons import store
from tdapp.director.seasons.games import game
from tdapp.director.seasons.keeping_in_step import BY_HAND
from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.system import with_handicap
from tdapp.engine.words import listing
from tdapp.models.play import Match

ANNULLED = replace(BY_CODE["nr"], annulled=True)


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
                turned = [result and result.reversed() for result in row.results]
                matches.set_results(match, turned, provisional=row.is_provisional)
                changes.append("colours swapped")
            explanation = match.explanation
            matches.rewrite(data, match, pairing)
            match.explanation, match.amended = {**explanation, BY_HAND: True}, row.is_open
        work.label = f"{data.versus([[entry] for entry in sides])}: {listing(changes)}"


def amend(
    desk: Desk,
    stage_id: int,
    match_id: int,
    *,
    day: datetime.date | None = None,
    handicap: int | None = None,
    swap: bool = False,
    put_off: bool = False,
    taken_back: bool = False,
) -> None:
    """`change_game`, `leave_table` and `take_back`, as far as they are asked for, in one step."""
    with desk.command():
        if day is not None or handicap is not None or swap:
            change_game(desk, stage_id, match_id, day=day, handicap=handicap, swap=swap)
        if put_off:
            leave_table(desk, stage_id, match_id)
        if taken_back:
            take_back(desk, stage_id, match_id)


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


def take_back(desk: Desk, stage_id: int, match_id: int) -> None:
    """Take an open challenge back, as if it had not been made."""
    with desk.command() as work:
        ladder, row = store.read_ladder(desk, stage_id), game(desk, stage_id, match_id)
        made = ladder.challenges[match_id]
        work.label = f"Take back the challenge of {row.challenger_name} to {row.opponent(made.challenger).name}"
        if any(row.results) or not row.is_open:
            raise Refusal("That game has a result. Clear it first, or annul the game.")
        if any(gone.on_hold and made.pair <= {gone.entrant, *gone.opponents} for gone in ladder.departures):
            # Someone has stayed on the ladder for this game. Deleting it would take them off in the past.
            close(work, {match_id: ANNULLED})
            return
        matches.delete_matches(work.session, [match_id])
        store.delete_actions(work, (a for a in ladder.snapshot.actions if a.details.get("match") == match_id))
