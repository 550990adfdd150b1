"""Which game is at which table."""

from collections.abc import Mapping
from itertools import combinations

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import queue, table_choice
from tdapp.director.rounds.clashes import held_tables
from tdapp.engine.errors import Refusal
from tdapp.engine.game.seating import HIGHEST_TABLE, read_tables, write_tables
from tdapp.engine.systems.seasons.games import is_seated
from tdapp.engine.words import listing
from tdapp.models.event import ClosedTable
from tdapp.models.play import Game, Match, Round
from tdapp.models.tournament import Stage, Tournament


def out_of_use(desk: Desk) -> str:
    with desk.reading() as session:
        return write_tables(table_choice.closed_tables(session))


def set_out_of_use(desk: Desk, text: str) -> None:
    """``text`` lists all such tables, like "4, 9-12". Unfinished games at them move to free ones."""
    closed = read_tables(text)
    with desk.command(f"Set the tables out of use to {write_tables(closed) or 'none'}") as work:
        session = work.session
        session.execute(delete(ClosedTable).where(ClosedTable.number.not_in(closed)))
        session.add_all(ClosedTable(number=number) for number in sorted(closed - table_choice.closed_tables(session)))
        unfinished = select(Match).where(Match.table_number.in_(closed), Match.games.any(Game.ending.is_(None)))
        for match in session.scalars(unfinished.order_by(Match.table_number)).all():
            data, old = read_stage(desk, match.stage_id), match.table_number
            entries = [entry.entry_id for side in match.sides for entry in side.entries]
            on = {game.match.id: game.match.table for game in data.snapshot.dated if is_seated(game, now().date())}
            if match.round is not None:
                [match.table_number] = table_choice.free_tables(session, data, match.round, [entries])
                match.amended = match.round.published and not data.rules.queues
            elif match.id in on:
                [match.table_number] = table_choice.seat_games(session, data, 0, [entries], on.values())
                match.amended = True
            else:
                continue
            goes = f"has moved to table {match.table_number}" if match.table_number else "goes back to the queue"
            work.warnings.append(f"The game at table {old} {goes}.")


def set_ranges(desk: Desk, texts: Mapping[int, str]) -> None:
    """Give tournaments, by id, their tables. Blank is any. Drafts follow, and published games stay where they are."""
    with desk.command() as work:
        session, changes = work.session, []
        for tournament_id, text in texts.items():
            tournament, tables = work.get(Tournament, tournament_id), write_tables(read_tables(text))
            if tables != tournament.tables:
                tournament.tables = tables
                changes.append(f"{tournament.name} to {tables or 'any'}")
        if not changes:
            return
        work.label = f"Set the tables of {listing(changes)}"
        # Every draft lets go of its tables first, so that two tournaments can exchange ranges.
        drafts = session.scalars(select(Round).filter_by(published=False).order_by(Round.id)).all()
        strays = [(draft, _release_strays(session, draft)) for draft in drafts]
        for draft, games in strays:
            if games:
                entries = [[entry.entry_id for side in game.sides for entry in side.entries] for game in games]
                free = table_choice.free_tables(session, read_stage(desk, draft.stage_id), draft, entries)
                for game, table in zip(games, free, strict=True):
                    game.table_number = table
        for one, other in combinations(session.scalars(select(Tournament).order_by(Tournament.id)), 2):
            if texts.keys() & {one.id, other.id} and (both := read_tables(one.tables) & read_tables(other.tables)):
                work.warnings.append(
                    f"{one.name} and {other.name} both have {write_tables(both)}. Whichever is drawn first takes them."
                )


def move_game(desk: Desk, match_id: int, table: int, *, override: bool = False) -> None:
    """A game that is already at that table takes this one's. If it is in play, that is asked first."""
    with desk.command() as work:
        match = work.get(Match, match_id)
        if not 1 <= table <= HIGHEST_TABLE:
            raise Refusal(f"Tables are numbered from 1 to {HIGHEST_TABLE}.")
        if table == match.table_number:
            return
        if table in table_choice.closed_tables(work.session):
            raise Refusal(f"Table {table} is out of use.")
        _refuse_foreign(work.session, match, table)
        if read_rules(desk, match.stage_id).queues:
            queue.call_to(desk, match_id, table, override=override)
            return
        work.label = f"Move the game at table {match.table_number} to table {table}"
        published = match.round is not None and match.round.published
        for other in work.session.scalars(select(Match).filter_by(round_id=match.round_id, table_number=table)).all():
            _refuse_foreign(work.session, other, match.table_number)
            if published and other.ended_at is None:
                work.object(
                    [f"A game is on at table {table}. It would move to table {match.table_number}."], override=override
                )
            other.table_number, other.amended = match.table_number, published
            work.label = f"Exchange tables {match.table_number} and {table}"
        match.table_number, match.pinned, match.amended = table, True, published


def renumber(desk: Desk, stage_id: int) -> None:
    """Put the draft's games in the order of the standings, but for those that the director has placed."""
    with desk.command("Renumber the tables") as work:
        data = read_stage(desk, stage_id)
        round_ = work.session.scalar(select(Round).filter_by(stage_id=stage_id, published=False))
        if round_ is None:
            return
        order = data.round_system.table_order(data.snapshot, round_.number)
        entries = {match.id: match.entrants for match in data.snapshot.round(round_.number).matches}
        loose = list(work.session.scalars(select(Match).filter_by(round_id=round_.id, pinned=False)))
        loose.sort(key=lambda match: min(order[entry] for entry in entries[match.id]))
        kept = select(Match.table_number).filter_by(round_id=round_.id, pinned=True)
        tables = table_choice.seat_games(
            work.session, data, round_.number, [entries[m.id] for m in loose], work.session.scalars(kept)
        )
        for match, table in zip(loose, tables, strict=True):
            match.table_number = table


def _refuse_foreign(session: Session, match: Match, table: int | None) -> None:
    own = session.get_one(Stage, match.stage_id).tournament_id
    held, foreign = held_tables(session, own), table_choice.foreign_tables(session, own)
    if table in held and any(game.ending is None for game in match.games):
        raise Refusal(f"Table {table} has a game of {held[table]}. Choose another table, or move that game first.")
    if table in foreign:
        raise Refusal(f"Table {table} belongs to {foreign[table]}. Choose another table, or change the ranges.")


def _release_strays(session: Session, draft: Round) -> list[Match]:
    """If the ranges no longer allow all of the draft's tables, take its games off them, and give those in order."""
    own = session.get_one(Stage, draft.stage_id).tournament
    within, foreign = read_tables(own.tables), table_choice.foreign_tables(session, own.id)
    seated = select(Match).where(Match.round_id == draft.id, Match.table_number.is_not(None))
    games = [
        game
        for game in session.scalars(seated.order_by(Match.table_number))
        if not game.pinned or game.table_number in foreign
    ]
    if not any(game.table_number in foreign or (within and game.table_number not in within) for game in games):
        return []
    for game in games:
        game.table_number, game.pinned = None, False
    return games
