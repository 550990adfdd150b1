"""A tournament's rating scale, which all its stages share."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.engine.entries.entry_rules import BOUNDS
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.words import read_number
from tdapp.models.tournament import Stage, Tournament

KEY = "rating_scale"


def scale_of(session: Session, tournament: Tournament) -> RatingScale:
    """A tournament that has no stage yet takes the scale of the event's first one of that game."""
    if not PROFILES[tournament.profile].has_ranks:
        return RatingScale.EGF
    of_the_game = select(Stage.settings).join(Tournament).where(Tournament.profile == tournament.profile)
    settings = session.scalar(of_the_game.order_by(Tournament.id != (tournament.id or 0), Stage.id).limit(1))
    return RatingScale((settings or {}).get(KEY, RatingScale.EGF))


def set_scale(session: Session, tournament: Tournament, old: RatingScale, new: RatingScale) -> None:
    for stage in session.scalars(select(Stage).filter_by(tournament_id=tournament.id)):
        stage.settings = {**stage.settings, KEY: new.value}
    # Unlike ratings, the limits of entry are stored as they were typed.
    limits = {key: read_number(tournament.entry_rules.get(key, "")) for key in BOUNDS}
    converted = {key: new.text(old.stored(limit)) for key, limit in limits.items() if limit is not None}
    tournament.entry_rules = {**tournament.entry_rules, **converted}
