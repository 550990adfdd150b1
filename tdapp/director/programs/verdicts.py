"""Turn the end of a game into a result, or leave it to the director."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from tdapp.director.core.desk import Desk
from tdapp.director.play import results
from tdapp.director.programs import runs
from tdapp.director.programs.fixtures import Fixture, fixture
from tdapp.director.programs.library import refuse_unless_programs
from tdapp.director.programs.runs import RunRow
from tdapp.director.reading.stage import read_stage
from tdapp.engine.errors import FileTrouble, Refusal
from tdapp.engine.stage.matchplay import games_of
from tdapp.engine.words import listing, tidy
from tdapp.models.play import Match
from tdapp.referee.records import Outcome


class Verdict(Enum):
    COUNTED = auto()
    REPLAY = auto()
    NO_RESULT = auto()


def current_fixture(desk: Desk, stage_id: int, run: RunRow) -> Fixture | None:
    """None if the game has been overtaken, as by an undo, a swap or a result entered by hand."""
    try:
        found = fixture(desk, stage_id, run.match_id)
    except Refusal:
        return None
    return found if not found.match.is_over and run.id in (each.id for each in found.attempts) else None


def conclude(desk: Desk, stage_id: int, run_id: int, outcome: Outcome, *, may_replay: bool) -> Verdict:
    """The result and the end of the record are one transaction, so that a crash cannot part them."""
    run = runs.run_row(desk, run_id)
    verdict, remark, for_ruling = Verdict.NO_RESULT, "", outcome.ending.needs_ruling
    if (match := current_fixture(desk, stage_id, run)) is None:
        remark, for_ruling = "The match had been changed meanwhile.", False
    elif outcome.ending.has_result:
        code = _code(desk, match, run, outcome)
        if _leaves_no_winner(desk, match, code):
            verdict, for_ruling = Verdict.REPLAY if may_replay else verdict, not may_replay
            remark = "The match needs a winner" + (", so the game is played again." if may_replay else ".")
        else:
            try:
                with desk.command() as work:
                    runs.end(work.session, run_id, outcome)
                    work.label = f"{run.title}: {_enter(desk, match, run.game_number, code, run.entries)}"
                return Verdict.COUNTED
            except FileTrouble:
                raise
            except Refusal as refusal:
                remark, for_ruling = f"Its result could not be entered. {refusal}", True
    reason = " ".join(filter(None, (outcome.reason, remark)))
    with desk.logged() as work:
        runs.end(work.session, run_id, replace(outcome, reason=reason), for_ruling=for_ruling)
        work.label = f"{run.title}: {'needs a ruling' if for_ruling else 'no result'}. {reason}"
    return verdict


def rule(
    desk: Desk,
    stage_id: int,
    match_id: int,
    goals: Sequence[int],
    *,
    game_number: int | None = None,
    why: str = "",
    override: bool = False,
) -> None:
    """Give a game these goal values, one for each side. By default it is the next that has no result."""
    with desk.command() as work:
        refuse_unless_programs(read_stage(desk, stage_id))
        match = fixture(desk, stage_id, match_id)
        number = game_number or match.game_number
        if not 1 <= number <= min(match.game_number, len(match.match.games)):
            raise Refusal(f"{match.title} has no game {number} to rule on. Name one of its games.")
        played = match.latest(number)
        entries = played.entries if played else match.in_role_order(number - match.game_number)
        said = _enter(desk, match, number, "-".join(map(str, goals)), entries, override=override)
        work.label = f"{match.title}, by ruling: {said}"
        if tidy(why):
            work.decisions.append(tidy(why))


def reopen(desk: Desk, match: Fixture, *, override: bool = False) -> None:
    """Clear a finished match's result, so that it can be played again. Its records stay."""
    with desk.command(f"{match.title}: result cleared") as work:
        work.object([f"{match.title} has a result, which will be cleared."], override=override)
        results.enter_result(desk, match.match.id, None, override=override)


def _code(desk: Desk, match: Fixture, run: RunRow, outcome: Outcome) -> str:
    roles = [run.entries.index(entry) for entry in match.match.entrants]
    # Where goal values are what is ranked, a forfeit is a 0 like any other.
    if outcome.forfeited and not read_stage(desk, match.stage_id).system.any_sides:
        return "".join("-" if role in outcome.forfeited else "+" for role in roles)
    return "-".join(str(outcome.goals[role]) for role in roles)


def _leaves_no_winner(desk: Desk, match: Fixture, code: str) -> bool:
    data = read_stage(desk, match.stage_id)
    form, profile = data.system.match_format(data.snapshot, match.match.slot), data.rules.profile
    if not form.needs_winner:
        return False
    try:
        games_of([*(g.result for g in match.match.games if g.result), profile.read_result(code)], form, profile, 1)
    except Refusal:
        return True
    return False


def _enter(
    desk: Desk, match: Fixture, number: int, code: str, by_role: Sequence[int | None], *, override: bool = False
) -> str:
    """Returns the result in words."""
    codes = [game.result.code if game.result else "?" for game in match.match.games]
    codes[number - 1] = code
    with desk.command() as work:
        results.enter_result(desk, match.match.id, " ".join(codes), override=override)
        seated = [entry for entry in by_role if entry is not None]
        sides = work.get(Match, match.match.id).games[number - 1].sides
        for side, entry in zip(sides, match.match.entrants, strict=True):
            side.role = seated.index(entry)
    if code in ("+-", "-+", "--"):
        return f"forfeited by {listing(name for name, mark in zip(match.names, code, strict=True) if mark == '-')}"
    return "; ".join(f"{name} {goal}" for name, goal in zip(match.names, code.split("-"), strict=True))
