"""Copy a tournament's settings and stages, within a file or from another."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.models.base import Base
from tdapp.models.programs import ChosenGame
from tdapp.models.tournament import Stage, Tournament


def copy_tournament(session: Session, original: Tournament, chain: Sequence[Stage], **changed: object) -> list[Stage]:
    """Its settings and its stages, with no entries. Returns the new stages."""
    copy, twins = Tournament(**columns(original, "origin") | changed), list[Stage]()
    for stage in chain:
        kept = columns(stage, "tournament_id", "source_stage_id", "arranged")
        # The director's picks name entries of the original.
        kept["source_rule"] = {k: v for k, v in stage.source_rule.items() if k not in ("added", "dropped")}
        twins.append(Stage(tournament=copy, source_stage_id=twins[-1].id if twins else None, **kept))
        session.add(twins[-1])
        session.flush()
    return twins


def columns(row: Base, *but: str) -> dict[str, Any]:
    return {c.name: getattr(row, c.name) for c in row.__table__.columns if c.name not in ("id", *but)}


def copy_chosen_games(before: Session, session: Session, stage: Stage, twin: Stage) -> None:
    chosen = before.scalars(select(ChosenGame).filter_by(stage_id=stage.id)).all()
    session.add_all(ChosenGame(**columns(game) | {"stage_id": twin.id}) for game in chosen)
