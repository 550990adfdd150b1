"""The tournaments of an event share people and tables, and neither can be in two games at once."""

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.reading.stage import read_rules
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.errors import Refusal
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import full_name, listing
from tdapp.models.event import Player
from tdapp.models.play import Game, Match, Round, Side, SideEntry
from tdapp.models.tournament import Member, Stage, Tournament


def unfinished() -> ColumnElement[bool]:
    """Picks the matches, drafted or published, that still lack a result.

    One with no round, such as a challenge, can stay open for weeks. It counts only on the day that it gets a table.
    """
    is_due = or_(Match.round_id.is_not(None), Match.started_at >= now().replace(hour=0, minute=0, second=0))
    # Nobody is playing in a tournament that is parked or deleted, and its results could not be entered.
    live = select(Stage.id).join(Tournament).where(Tournament.status.not_in(FROZEN)).correlate(None)
    return Match.id.in_(select(Game.match_id).where(Game.ending.is_(None))) & is_due & Match.stage_id.in_(live)


def busy_elsewhere(session: Session, tournament_id: int) -> set[int]:
    """The players who are in a game of another tournament."""
    others = select(Stage.id).where(Stage.tournament_id != tournament_id)
    return set(_in_games(session, Match.stage_id.in_(others), Round.published.is_not(False))[0])


def held_tables(session: Session, tournament_id: int) -> dict[int, str]:
    """The tables of other tournaments' unfinished or drafted games, each with its tournament's name."""
    rows = session.execute(
        select(Match.table_number, Tournament.name)
        .join(Stage, Stage.id == Match.stage_id)
        .join(Tournament)
        .where(Tournament.id != tournament_id, unfinished())
    )
    return {table: name for table, name in rows if table}


def refuse_clashes(desk: Desk, stage_id: int, round_number: int) -> None:
    for text in clashes(desk, stage_id, round_number):
        raise Refusal(text)


def clashes(desk: Desk, stage_id: int, round_number: int) -> list[str]:
    """One text if the round's unfinished games share a person or a table with a game in play in another tournament."""
    with desk.reading() as session:
        own_id = session.get_one(Stage, stage_id).tournament_id
        others = session.scalars(select(Tournament).where(Tournament.id != own_id).order_by(Tournament.id)).all()
        # A queue calls a match only when its players and a table are free.
        if not others or read_rules(desk, stage_id).queues:
            return []
        people, tables = _in_games(session, Match.stage_id == stage_id, Round.number == round_number)
        in_play = or_(Round.published, Match.round_id.is_(None))
        lines = []
        for other in others:
            stages = select(Stage.id).filter_by(tournament_id=other.id)
            busy, taken = _in_games(session, Match.stage_id.in_(stages), in_play)
            if both := [busy[player] for player in busy if player in people]:
                lines.append(
                    say(
                        "Still playing in {tournament}: {names}. "
                        "Enter those results first, or have these players skip this round.",
                        tournament=other.name,
                        names=listing(both, most=12),
                    )
                )
            if shared := sorted(tables & taken):
                lines.append(
                    say_n(
                        "Still in use by {tournament}: table {tables}. "
                        "Enter those results first, or move the games to other tables.",
                        "Still in use by {tournament}: tables {tables}. "
                        "Enter those results first, or move the games to other tables.",
                        len(shared),
                        tournament=other.name,
                        tables=listing(shared),
                    )
                )
    return (
        [joined([say("Round {round} clashes with games in play.", round=round_number), *lines], "\n")] if lines else []
    )


def _in_games(session: Session, *which: ColumnElement[bool]) -> tuple[dict[int, str], set[int]]:
    """Who is in these unfinished matches, in words by player id, and their tables."""
    rows = session.execute(
        select(Player.id, Player.family_name, Player.given_name, Match.table_number)
        .select_from(Match)
        .outerjoin(Round, Round.id == Match.round_id)
        .join(Side, Side.match_id == Match.id)
        .join(SideEntry)
        .join(Member, Member.entry_id == SideEntry.entry_id)
        .join(Player)
        .where(unfinished(), *which)
        .order_by(Match.table_number, Side.position)
    ).all()
    people = {
        player: _with_table(full_name(family_name, given_name), table)
        for player, family_name, given_name, table in rows
    }
    return people, {table for *_, table in rows if table}


def _with_table(name: str, table: int | None) -> str:
    return say("{name} (table {table})", name=name, table=table) if table else name
