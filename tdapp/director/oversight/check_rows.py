"""The invariants that go across stages, each as a query for the rows that break it."""

import datetime
import json
from collections.abc import Callable, Iterator
from fractions import Fraction

import sqlalchemy as sa
from sqlalchemy.orm import Session

from tdapp.director.guards import admission, first_draw_checks
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import PROFILES
from tdapp.models.base import Base, Exact
from tdapp.models.tournament import Stage, Tournament

_READERS: dict[type, Callable[[str], object]] = {
    Exact: Fraction,
    sa.JSON: json.loads,
    sa.Date: datetime.date.fromisoformat,
    sa.DateTime: datetime.datetime.fromisoformat,
}
_IN_MATCHES = """side_entry JOIN side ON side.id = side_id JOIN "match" AS m ON m.id = match_id
    JOIN stage ON stage.id = m.stage_id JOIN entry ON entry.id = entry_id"""
_RULES = {
    "The file holds {} events, and not one.": "SELECT n FROM (SELECT count(*) AS n FROM event) WHERE n != 1",
    "The event has no tournament.": "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM tournament)",
    "The directors include {} owners, and not one.": """
        SELECT n FROM (SELECT sum(is_owner) AS n FROM director) WHERE n != 1""",
    "The stages of {} are not numbered from 1 without a gap.": """
        SELECT tournament.name FROM tournament LEFT JOIN stage ON tournament_id = tournament.id GROUP BY tournament.id
        HAVING count(stage.id) = 0 OR min(position) != 1 OR max(position) != count(stage.id)""",
    "Stage {} does not follow on from the one before it.": """
        SELECT a.position FROM stage AS a WHERE a.source_stage_id IS NOT
        (SELECT id FROM stage WHERE tournament_id = a.tournament_id AND position = a.position - 1)""",
    "Entry {} has no player.": "SELECT id FROM entry WHERE id NOT IN (SELECT entry_id FROM member)",
    "Entry {} has no time of entry.": "SELECT id FROM entry WHERE entered_at IS NULL",
    "Player {} is in no tournament.": "SELECT id FROM player WHERE id NOT IN (SELECT player_id FROM member)",
    "Player {} is entered twice in one tournament.": """
        SELECT player_id FROM member JOIN entry ON entry.id = entry_id
        GROUP BY tournament_id, player_id HAVING count(*) > 1""",
    "Entry {} starts in a stage that its tournament does not have.": """
        SELECT id FROM entry WHERE start_stage NOT IN
        (SELECT position FROM stage WHERE tournament_id = entry.tournament_id)""",
    "Entry {} has a game, but is not registered.": f"""
        SELECT DISTINCT entry_id FROM {_IN_MATCHES} WHERE state != 'registered'""",
    "Match {} has an entrant of another tournament.": f"""
        SELECT DISTINCT m.id FROM {_IN_MATCHES} WHERE entry.tournament_id != stage.tournament_id""",
    "Match {} is in a round of another stage.": """
        SELECT m.id FROM "match" AS m JOIN round ON round.id = round_id WHERE round.stage_id != m.stage_id""",
    "Match {} has a result that lacks a score.": """
        SELECT DISTINCT match_id FROM game JOIN game_side ON game_id = game.id
        WHERE ending IS NOT NULL AND score IS NULL""",
    "Match {} has a score that belongs to no result.": """
        SELECT DISTINCT match_id FROM game JOIN game_side ON game_id = game.id
        WHERE ending IS NULL AND score IS NOT NULL""",
    "Entry {} is disqualified, but not withdrawn.": """
        SELECT entry.id FROM ruling JOIN entry ON entry.id = entry_id
        WHERE kind = 'disqualification' AND attendance != 'withdrawn'""",
    "{} is closed, but has no final results.": """
        SELECT name FROM tournament WHERE status = 'closed' AND id IN
        (SELECT tournament_id FROM stage JOIN "match" AS m ON m.stage_id = stage.id) AND id NOT IN
        (SELECT tournament_id FROM final_result JOIN entry ON entry.id = entry_id)""",
    "{} is closed, but a game has no result.": """
        SELECT DISTINCT tournament.name FROM tournament JOIN stage ON tournament_id = tournament.id
        JOIN "match" AS m ON m.stage_id = stage.id JOIN game ON match_id = m.id
        WHERE status = 'closed' AND ending IS NULL""",
}


def problems(session: Session) -> Iterator[str]:
    if unreadable := list(_unreadable_values(session)):
        yield from unreadable
        return
    for sentence, query in _RULES.items():
        yield from map(sentence.format, session.connection().exec_driver_sql(query).scalars().all())
    for tournament in session.scalars(sa.select(Tournament)).all():
        try:
            yield from _of_a_tournament(session, tournament)
        except Refusal as refusal:
            yield f"{tournament.name}: {refusal}"


def _of_a_tournament(session: Session, tournament: Tournament) -> Iterator[str]:
    if tournament.profile not in PROFILES:
        raise Refusal(f'there is no game "{tournament.profile}".')
    stages = session.scalars(sa.select(Stage.id).filter_by(tournament_id=tournament.id)).all()
    is_early = tournament.status in (Status.NEW, Status.REGISTRATION)
    if is_early and any(first_draw_checks.is_drawn(session, stage) for stage in stages):
        yield f"{tournament.title} has games, but its status is {tournament.status.value}."
    # The director may lower the maximum at any time, and only the first draw has to wait for the entries to fit.
    if admission.rules_of(tournament).maximum and is_early:
        yield from first_draw_checks.over_the_caps(session, tournament)


def _unreadable_values(session: Session) -> Iterator[str]:
    """SQLite takes any text in any column."""
    connection = session.connection()
    for table in Base.metadata.tables.values():
        for column in (c for c in table.columns if isinstance(c.type, (sa.Enum, *_READERS))):
            values = f'SELECT min(id), "{column.name}" FROM "{table.name}" WHERE "{column.name}" NOT NULL GROUP BY 2'
            for row_id, value in connection.exec_driver_sql(values).all():
                if not _can_read(column.type, value):
                    yield f"Row {row_id} of {table.name} has a {column.name} that cannot be read."


def _can_read(kind: object, value: object) -> bool:
    if isinstance(kind, sa.Enum):
        return value in kind.enums
    try:
        _READERS[type(kind)](str(value))
    except (ValueError, ZeroDivisionError):
        return False
    return True
