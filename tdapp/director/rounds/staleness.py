"""A draft can be overtaken by a corrected result, a new rank or a new rule. It must not go up unnoticed."""

import hashlib
from collections.abc import Collection
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.reading.stage import StageData
from tdapp.director.rounds.matches import explanation, read_explanation
from tdapp.engine.game.referee_settings import REFEREE_KEYS
from tdapp.engine.stage.proposal import Flag
from tdapp.engine.text import say
from tdapp.models.play import Match, Round

OVERTAKEN = say("Scores, ranks or settings have changed since this draft was drawn. Discard it to draw afresh.")
_NO_BEARING = (
    "rounds",
    "tables",
    "komi",
    "handicap_komi",
    "list_no_shows",
    "large_handicap",
    "rating_scale",
    *REFEREE_KEYS,
)


def note_basis(data: StageData, round_: Round, entries: Collection[int]) -> None:
    """Keep what these entries were drawn by. What the round already holds of others stays."""
    scores = data.system.scores(data.snapshot, round_.number - 1)
    drawn = {str(entry): [data.entrant(entry).rank, data.labels[entry].rank, str(scores[entry])] for entry in entries}
    round_.explanation = {**round_.explanation, "basis": {**round_.explanation.get("basis", {}), **drawn}}
    round_.drawn_from = round_.drawn_from or _digest(data)


def as_drawn(round_: Round) -> dict[int, tuple[str, Fraction]]:
    """The rank shown, and the score, that each entry was drawn on."""
    basis = round_.explanation.get("basis", {})
    return {int(entry): (rank, Fraction(score)) for entry, (_, rank, score) in basis.items()}


def is_overtaken(data: StageData, round_: Round) -> bool:
    if not round_.drawn_from or data.system.is_scheduled:
        return False
    scores, basis = data.system.scores(data.snapshot, round_.number - 1), round_.explanation.get("basis", {})
    return round_.drawn_from != _digest(data) or any(
        (rank, Fraction(score)) != (data.entrant(entry).rank, scores[entry])
        for entry in data.snapshot.round(round_.number).placed
        for rank, _, score in filter(None, [basis.get(str(entry))])
    )


def bring_up_to_date(session: Session, data: StageData, round_: Round) -> list[str]:
    """Flag a draft's games by the rules as they are now. Returns what the director has not yet agreed to."""
    review = data.round_system.review(data.snapshot, round_.number)
    rows = {row.id: row for row in session.scalars(select(Match).filter_by(round_id=round_.id))}
    overtaken = is_overtaken(data, round_)
    news: list[str] = [OVERTAKEN] if overtaken else []
    note_basis(data, round_, data.snapshot.round(round_.number).placed)
    for match in data.snapshot.round(round_.number).matches:
        row = rows[match.id]
        known: tuple[Flag, ...] = read_explanation(row.explanation)[1]
        now = review.explain_match(match.sides, match.games[0].handicap)
        broken = {flag.kind for flag in known if flag.kind.breaks_rule}
        where = say("Table {table}", table=match.table) if match.table else data.versus(match.sides)
        news += (
            say("{game}: {problem}", game=where, problem=f.text)
            for f in now.flags
            if f.kind.breaks_rule and f.kind not in broken
        )
        row.explanation = explanation(now) if overtaken else {**row.explanation, "flags": explanation(now)["flags"]}
    return news


def _digest(data: StageData) -> str:
    settings = {key: text for key, text in data.snapshot.settings.as_text().items() if key not in _NO_BEARING}
    return hashlib.blake2b(repr(settings).encode(), digest_size=8).hexdigest()
