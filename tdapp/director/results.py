"""Enter and correct results. Correcting an old one leaves every published round as it is."""

from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from tdapp.director import matches
from tdapp.director.desk import Desk, Work, now
from tdapp.director.stage import read_rules, result_of
from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.results import Result
from tdapp.engine.snapshot import Game as GameState
from tdapp.engine.words import count
from tdapp.exchange.result_list import read_result_list
from tdapp.exchange.text import decode
from tdapp.models.event import Player
from tdapp.models.play import Game, Match, Round
from tdapp.models.tournament import Member


def enter_result(desk: Desk, match_id: int, text: str | None, *, provisional: bool = False) -> None:
    """``text`` is a code such as "1-0", or None to take a result back."""
    with desk.command() as work:
        match = work.get(Match, match_id)
        game = match.games[0]
        old = result_of(game.ending, [side.score for side in game.sides])
        result = _enter(desk, work, match, text, provisional)
        assert match.round is not None
        work.label = f"Round {match.round.number}, table {match.table_number}: {_describe(work.session, match, result)}"
        work.label += " (provisional)" * game.provisional + (f", in place of {old}" if old and old != result else "")
        work.only_results_of = (match_id,)


def enter_results(desk: Desk, results: Mapping[int, str]) -> None:
    """All or none, as one step."""
    with desk.command(f"Enter {count(len(results), 'result')}") as work:
        for match_id, text in results.items():
            _enter(desk, work, work.get(Match, match_id), text, False)


def enter_result_list(desk: Desk, data: bytes, name: str) -> None:
    """Lines of MATCH_ID,RESULT. Raises `BadFile` with every bad line, and then saves none."""
    lines = read_result_list(decode(data, name)[0], name)
    with desk.command(f"Enter {count(len(lines), 'result')}") as work:
        problems = [] if lines else ["It holds no results."]
        seen: dict[int, tuple[int, Result | None]] = {}
        for line in lines:
            try:
                if line.match_id is None:
                    raise Refusal(f'"{line.text}" is not a match id and a result, such as 41,1-0.')
                result = _enter(desk, work, work.get(Match, line.match_id), line.text, False)
                earlier_line, earlier = seen.setdefault(line.match_id, (line.line, result))
                if earlier != result:
                    raise Refusal(f"Match {line.match_id} has another result on line {earlier_line}.")
            except Refusal as refusal:
                problems.append(f"Line {line.line}: {refusal}")
        if problems:
            raise BadFile(name, problems)


def game_of(desk: Desk, match_id: int) -> GameState:
    """One match's game as it is now, without loading the stage."""
    with desk.reading() as session:
        game = session.scalars(select(Game).filter_by(match_id=match_id).options(selectinload(Game.sides))).one()
        return GameState(
            game.handicap, result_of(game.ending, [side.score for side in game.sides]), game.provisional, game.komi
        )


def _enter(desk: Desk, work: Work, match: Match, text: str | None, provisional: bool) -> Result | None:
    if match.round is None or not match.round.published:
        raise Refusal("That round is still a draft. Publish it before entering results.")
    result = None if text is None else read_rules(desk, match.stage_id).profile.read_result(text)
    game = match.games[0]
    if result != result_of(game.ending, [side.score for side in game.sides]):
        match.ended_at = None if result is None else match.ended_at or now()
        later = select(Round.number).where(
            Round.stage_id == match.stage_id, Round.published, Round.number > match.round.number
        )
        if work.session.scalar(later.limit(1)):
            work.warnings.append(
                f"A result of round {match.round.number} has changed. Later rounds stay as they were published. "
                "The standings and the next draw follow the change."
            )
    matches.set_result(game, result, provisional=provisional)
    return result


def _describe(session: Session, match: Match, result: Result | None) -> str:
    if result is None:
        return "no result"
    forfeit = " by forfeit" * result.forfeit
    first, second = result.scores
    if first == second:
        return ("both lose" if first == 0 else "both win" if first == 1 else "a draw") + forfeit
    winner = match.sides[second > first].entries[0].entry_id
    names = session.scalars(select(Player.family_name).join(Member).where(Member.entry_id == winner))
    return f"{' / '.join(names)} wins{forfeit}"
