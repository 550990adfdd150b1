"""A draft can be overtaken by a corrected result, a new rank or a new rule. It must not go up unnoticed."""

import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.matches import explanation, read_explanation
from tdapp.director.stage import StageData
from tdapp.engine.proposal import Flag
from tdapp.models.play import Match, Round

OVERTAKEN = "Scores, ranks or settings have changed since this draft was drawn. Discard it to draw afresh."
_NO_BEARING = ("rounds", "komi", "handicap_komi", "list_no_shows", "large_handicap")


def digest(data: StageData, round_number: int, newest: int | None = None) -> str:
    """Of what a round is drawn by. It ends with the newest entry, so that later ones can be left out of account."""
    snapshot = data.snapshot
    newest = max(snapshot.by_id, default=0) if newest is None else newest
    scores = data.system.scores(snapshot, round_number - 1)
    inputs = (
        {key: text for key, text in snapshot.settings.as_text().items() if key not in _NO_BEARING},
        [(e.id, e.rank, scores[e.id]) for e in snapshot.entrants if e.id <= newest],
    )
    return f"{hashlib.blake2b(repr(inputs).encode(), digest_size=8).hexdigest()} {newest}"


def is_overtaken(data: StageData, round_: Round) -> bool:
    drawn_from = round_.drawn_from
    return bool(drawn_from) and drawn_from != digest(data, round_.number, int(drawn_from.partition(" ")[2]))


def bring_up_to_date(session: Session, data: StageData, round_: Round) -> list[str]:
    """Flag a draft's games by the rules as they are now. Returns what the director has not yet agreed to."""
    review = data.system.review(data.snapshot, round_.number)
    rows = {row.id: row for row in session.scalars(select(Match).filter_by(round_id=round_.id))}
    overtaken = is_overtaken(data, round_)
    news = [OVERTAKEN] * overtaken
    for match in data.snapshot.round(round_.number).matches:
        row = rows[match.id]
        known: tuple[Flag, ...] = read_explanation(row.explanation)[1]
        now = review.explain(match.entrants[0], match.entrants[1], match.games[0].handicap)
        broken = {flag.kind for flag in known if flag.kind.breaks_rule}
        news += (f"Table {match.table}: {f.text}" for f in now.flags if f.kind.breaks_rule and f.kind not in broken)
        row.explanation = explanation(now) if overtaken else {**row.explanation, "flags": explanation(now)["flags"]}
    return news
