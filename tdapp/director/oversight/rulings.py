"""What a director decides about a game or an entrant. Each ruling keeps its reason, and can be taken back."""

import datetime
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import select

from tdapp.director.core import actors
from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards.locks import open_tournament
from tdapp.director.oversight.game_list import game_row
from tdapp.director.play import corrections, results
from tdapp.director.play.attendance import set_attendance
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds import matches
from tdapp.director.setup import stages
from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import Result
from tdapp.engine.stage.matchplay import code_of
from tdapp.engine.stage.sanctions import ranks_by_points
from tdapp.engine.stage.snapshot import Attendance, Game
from tdapp.engine.words import decimal, points, read_number, tidy
from tdapp.models.play import Match
from tdapp.models.rulings import Ruling, RulingKind

_ANNULLED = "annulled"
_ON_RESULTS = (RulingKind.RESULT, RulingKind.ANNULMENT)


@dataclass(frozen=True)
class RulingRow:
    id: int
    at: datetime.datetime
    director: str
    kind: str
    text: str
    reason: str
    match: int | None
    overtaken: bool
    """The game's result, its colours or its players have changed since."""

    @property
    def in_full(self) -> str:
        return self.text + (" (changed since)" if self.overtaken else "")


def rulings(desk: Desk) -> list[RulingRow]:
    """The rulings of the whole event, the oldest first."""
    with desk.reading() as session:
        return [
            RulingRow(r.id, r.at, r.director, r.kind.value, r.text, r.reason, r.match_id, _is_overtaken(desk, r))
            for r in session.scalars(select(Ruling).order_by(Ruling.id)).all()
        ]


def set_result(desk: Desk, match_id: int, text: str, reason: str, *, override: bool = False) -> None:
    """Set a result, or overrule one. Objects to a score that the komi rules out."""
    with desk.command() as work:
        old, match = game_row(desk, match_id), work.get(Match, match_id)
        results.enter_result(desk, match_id, text, override=override)
        work.object(_against_the_komi(read_stage(desk, match.stage_id), match), override=override)
        new = game_row(desk, match_id)
        if new.code is None:
            raise Refusal("Give the result that is to stand.")
        told = f"{new.result}{f', in place of {old.result}' if old.code not in (None, new.code) else ''} · {new.title}"
        _record(
            work,
            match.stage_id,
            RulingKind.RESULT,
            told,
            reason,
            match_id=match_id,
            old_result=old.code,
            new_result=new.code,
            sides=_sides(match),
        )


def annul(desk: Desk, match_id: int, reason: str, *, override: bool = False) -> None:
    """The game then counts for neither side, and is not rated. Where one of them must go on, it is played again."""
    with desk.command() as work:
        old, match = game_row(desk, match_id), work.get(Match, match_id)
        data = read_stage(desk, match.stage_id)
        again = data.system.is_scheduled and data.system.match_format(data.snapshot, match.slot).needs_winner
        if old.code == (None if again else code_of(_annulled(data, match))):
            raise Refusal("That match has no result to annul." if again else "That game is annulled already.")
        _put(desk, work, match, None if again else _ANNULLED, override=override)
        told = f"Annulled{f' {old.result}' if old.code else ''}{', to be played again' if again else ''} · {old.title}"
        new = code_of(matches.results_of(match))
        _record(
            work,
            match.stage_id,
            RulingKind.ANNULMENT,
            told,
            reason,
            match_id=match_id,
            old_result=old.code,
            new_result=new,
            sides=_sides(match),
        )


def unrate(desk: Desk, match_id: int, reason: str) -> None:
    """It still counts in the standings."""
    with desk.command() as work:
        row, match = game_row(desk, match_id), work.get(Match, match_id)
        if row.unrated:
            raise Refusal("That game is unrated already.")
        for game in match.games:
            game.unrated = True
        _record(work, match.stage_id, RulingKind.UNRATED, f"Unrated · {row.title}", reason, match_id=match_id)


def add_time(desk: Desk, match_id: int, minutes: str, reason: str, *, entry: int | None = None) -> None:
    """A record of what was put on the clock: for the side of one entry, or for all."""
    with desk.command() as work:
        row, amount = game_row(desk, match_id), read_number(minutes)
        if amount is None or not 0 < amount <= 6000:
            raise Refusal(f'"{minutes}" is not a number of minutes. Write it like 5 or 2.5.')
        gainers = [name for name, side in zip(row.sides, row.entries, strict=True) if entry in side]
        if entry is not None and not gainers:
            raise Refusal("That player is not in this game.")
        time = f"{decimal(amount)} minute{'s' if amount != 1 else ''}"
        told = f"{time} more for {gainers[0] if gainers else 'each side'} · {row.title}"
        _record(
            work, row.stage_id, RulingKind.ADDED_TIME, told, reason, match_id=match_id, entry_id=entry, amount=amount
        )


def penalise(desk: Desk, stage_id: int, entry: int, lost: str, reason: str, *, override: bool = False) -> None:
    """Take points off in this stage's standings. With none, it is a warning."""
    with desk.command() as work:
        data, amount = _with_entrant(desk, work, stage_id, entry), read_number(lost or "0")
        if amount is None or not 0 <= amount <= 10_000:
            raise Refusal(
                f'"{lost}" is not a number of points to take off. Write it like 1 or 0.5, or 0 for a warning.'
            )
        if amount and not ranks_by_points(data.system):
            raise Refusal(f"{data.rules.name} has no points to take off. Give a warning, or rule on a game.")
        what = f"a penalty of {points(amount)} point{'s' if amount > 1 else ''}" if amount else "a warning"
        with corrections.following(desk, work, [stage_id], override=override):
            told, number = f"{data.name(entry)}: {what}", data.snapshot.published
            _record(
                work, stage_id, RulingKind.PENALTY, told, reason, entry_id=entry, amount=amount, round_number=number
            )


def disqualify(desk: Desk, stage_id: int, entry: int, reason: str, *, override: bool = False) -> None:
    """They are withdrawn and placed last. Their games stand, unless those are ruled on too."""
    with desk.command() as work:
        data = _with_entrant(desk, work, stage_id, entry)
        if work.session.scalar(select(Ruling.id).filter_by(entry_id=entry, kind=RulingKind.DISQUALIFICATION)):
            raise Refusal(f"{data.name(entry)} is disqualified already.")
        with corrections.following(desk, work, [stage_id], override=override):
            # The latest stage first, since that is where they may still have a game.
            for stage in reversed(stages.chain(desk, stage_id)):
                if entry in read_stage(desk, stage).snapshot.by_id:
                    set_attendance(desk, stage, [entry], Attendance.WITHDRAWN)
            told, number = f"{data.name(entry)}: disqualified", data.snapshot.published
            _record(work, stage_id, RulingKind.DISQUALIFICATION, told, reason, entry_id=entry, round_number=number)


def take_back(desk: Desk, ruling_id: int, *, override: bool = False) -> None:
    """A result goes back to what it was, unless it has changed again since."""
    with desk.command() as work:
        ruling = work.get(Ruling, ruling_id)
        kind, stands, text = ruling.kind, not _is_overtaken(desk, ruling), ruling.text
        match = work.get(Match, ruling.match_id) if ruling.match_id else None
        with corrections.following(desk, work, [ruling.stage_id], override=override):
            work.session.delete(ruling)
        if match and kind in _ON_RESULTS and stands:
            _put(desk, work, match, ruling.old_result, override=override)
        elif kind in _ON_RESULTS:
            work.warnings.append("The game has changed since that ruling, and its result stays as it is now.")
        elif match and kind is RulingKind.UNRATED:
            for game in match.games:
                game.unrated = False
        elif kind is RulingKind.DISQUALIFICATION:
            work.warnings.append("They are still withdrawn. Check them in if they are to play on.")
        work.label = f"Take back the ruling: {text}"


def _record(work: Work, stage_id: int, kind: RulingKind, text: str, reason: str, **about: object) -> None:
    if not tidy(reason):
        raise Refusal("A ruling needs its reason.")
    director = actors.at_keyboard(work.session).name
    work.session.add(
        Ruling(stage_id=stage_id, kind=kind, at=work.at, director=director, text=text, reason=tidy(reason), **about)
    )
    work.label = f"Ruling: {text}. Reason: {tidy(reason)}"


def _with_entrant(desk: Desk, work: Work, stage_id: int, entry: int) -> StageData:
    open_tournament(work.session, stage_id)
    data = read_stage(desk, stage_id)
    if data.entrant(entry).id not in data.snapshot.by_id:
        raise Refusal(f"{data.name(entry)} is not in {data.rules.name}.")
    return data


def _annulled(data: StageData, match: Match) -> list[Result | None]:
    return [Result((Fraction(0),) * len(match.sides), void=True, annulled=True)] * data.snapshot.settings.boards


def _put(desk: Desk, work: Work, match: Match, code: str | None, *, override: bool) -> None:
    if not (code or "").startswith(_ANNULLED):
        results.enter_result(desk, match.id, code, override=override)
        return
    with corrections.following(desk, work, [match.stage_id], override=override):
        matches.set_results(match, _annulled(read_stage(desk, match.stage_id), match))
        match.ended_at = match.ended_at or work.at
        work.finished_in.add(match.stage_id)


def _is_overtaken(desk: Desk, ruling: Ruling) -> bool:
    if ruling.kind not in _ON_RESULTS or ruling.match_id is None:
        return False
    with desk.reading() as session:
        match = session.get_one(Match, ruling.match_id)
        return (code_of(matches.results_of(match)), _sides(match)) != (ruling.new_result, ruling.sides)


def _sides(match: Match) -> str:
    return " ".join("+".join(str(held.entry_id) for held in side.entries) for side in match.sides)


def _against_the_komi(data: StageData, match: Match) -> list[str]:
    """Stones and points are whole, so a margin has the same fraction as the komi, and a jigo needs a whole komi."""
    objections = []
    for game, result in zip(match.games, matches.results_of(match), strict=True):
        komi = data.komi(Game(game.handicap, komi=game.komi))
        if komi is None or result is None or result.forfeit or result.void:
            continue
        margin = Fraction(0) if result.scores == (Fraction(1, 2),) * 2 else result.margin
        if margin is not None and (margin - komi).denominator != 1 and (margin + komi).denominator != 1:
            what = f"a margin of {decimal(margin)}" if margin else "a jigo"
            objections.append(f"With komi {decimal(komi)}, {what} cannot come about on the board.")
    return objections
