"""Enter and correct results. Correcting an old one leaves every published round as it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import cache, partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work, now
from tdapp.director.guards.admission import entry_name
from tdapp.director.guards.locks import open_tournament
from tdapp.director.play import corrections
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.rounds import line_ups, matches
from tdapp.director.rounds.clashes import clashes
from tdapp.director.rounds.pairings import Seen
from tdapp.engine.errors import BadFile, Refusal, Stale
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.results import Result
from tdapp.engine.stage.matchplay import Format, code_of, games_of, shown, verdict
from tdapp.engine.stage.sets import refuse_the_impossible
from tdapp.engine.stage.snapshot import Game as GameState
from tdapp.engine.text import say, say_n
from tdapp.engine.words import against, round_and_table
from tdapp.exchange.base.text import decode
from tdapp.exchange.lists.result_list import read_result_list
from tdapp.models.play import Match, Round
from tdapp.models.tournament import Entry


def enter_result(
    desk: Desk,
    match_id: int,
    text: str | None,
    *,
    provisional: bool = False,
    one_game: bool = False,
    override: bool = False,
    expected: Seen | None = None,
) -> None:
    """``text`` is the whole match, such as "1-0" or "11-9 8-11 11-4", or None to take the result back.

    With ``one_game`` it is the next game of a match that is still on. Objects if later matches would be cleared.
    Raises `Stale` if the match is no longer as ``expected``, so nobody overwrites a result that they have not seen.
    """
    with desk.command() as work:
        match = work.get(Match, match_id)
        # Before any question about what a correction would clear.
        open_tournament(work.session, match.stage_id)
        rules, old, table = read_rules(desk, match.stage_id), matches.results_of(match), match.table_number
        if expected is not None:
            _refuse_if_stale(match, expected, rules.profile)
        if one_game and text and None in old and (any(old) or not rules.profile.read_result(text).forfeit):
            codes = [result.code if result else "?" for result in old]
            codes[old.index(None)] = text
            text = " ".join(codes)
        with corrections.following(desk, work, [match.stage_id], override=override, corrects=all(old)):
            new = _enter(desk, work, match, text, provisional, _read_once(desk))
            if match.round is None:
                where = against(entry_name(work.get(Entry, side.entries[0].entry_id)) for side in match.sides)
            else:
                where = round_and_table(match.round.number, table)
            label = say("{game}: {result}", game=where, result=_describe(desk, work.session, match, new))
        if provisional and any(new):
            label = say("{result} (provisional)", result=label)
        if all(old) and old != new:
            label = say("{result}, in place of {old}", result=label, old=shown(old, rules.profile))
        work.label = label
        if match.round and not (rules.system.is_scheduled or rules.queues) and rules.follower is None:
            work.only_results_of = (match_id,)


def enter_score_sheet(
    desk: Desk,
    match_id: int,
    orders: Mapping[int, line_ups.Order],
    results: Sequence[Result | None],
    *,
    expected: Seen,
    provisional: bool = False,
    override: bool = False,
) -> None:
    """Save the line-ups that changed, by entry, and the result of every game, as one step."""
    with desk.command() as work:
        match = work.get(Match, match_id)
        _refuse_if_stale(match, expected, read_rules(desk, match.stage_id).profile)
        for entry, order in orders.items():
            line_ups.set_line_up(desk, match_id, entry, order)
        old = list(expected.results)
        if (any(results) or any(old)) and not (orders and list(results) == old):
            work.label = ""
            enter_result(desk, match_id, code_of(results), provisional=provisional, override=override)


def enter_results(desk: Desk, results: Mapping[int, str]) -> None:
    """Enter all these results as one step, or none. Later matches that they overtake are cleared, with a warning."""
    with (
        desk.command(say_n("Enter {n} result", "Enter {n} results", len(results))) as work,
        _following(desk, work, results),
    ):
        stage = _read_once(desk)
        for match_id, text in results.items():
            _enter(desk, work, work.get(Match, match_id), text, False, stage)


def enter_result_list(desk: Desk, data: bytes, name: str) -> None:
    """Enter a file's lines of MATCH_ID,RESULT. Raises `BadFile` with every bad line, and then saves none."""
    lines = read_result_list(decode(data, name)[0], name)
    match_ids = [line.match_id for line in lines if line.match_id]
    with (
        desk.command(say_n("Enter {n} result", "Enter {n} results", len(lines))) as work,
        _following(desk, work, match_ids),
    ):
        problems = [] if lines else [say("It holds no results.")]
        seen: dict[int, tuple[int, list[Result | None]]] = {}
        stage = _read_once(desk)
        for line in lines:
            try:
                if line.match_id is None:
                    raise Refusal(say('"{text}" is not a match id and a result, such as 41,1-0.', text=line.text))
                result = _enter(desk, work, work.get(Match, line.match_id), line.text, False, stage)
                earlier_line, earlier = seen.setdefault(line.match_id, (line.line, result))
                if earlier != result:
                    raise Refusal(
                        say(
                            "Match {id} has another result on line {earlier_line}.",
                            id=line.match_id,
                            earlier_line=earlier_line,
                        )
                    )
            except Refusal as refusal:
                problems.append(say("Line {line}: {problem}", line=line.line, problem=refusal.text))
        if problems:
            raise BadFile(name, problems)


def games_of_match(desk: Desk, match_id: int) -> tuple[GameState, ...]:
    """One match's games as they are now, without loading the stage."""
    with desk.reading() as session:
        match = session.get_one(Match, match_id)
        pairs = zip(match.games, matches.results_of(match), strict=True)
        return tuple(GameState(game.handicap, result, game.provisional, game.komi) for game, result in pairs)


def takes_one_key(desk: Desk, match_id: int, code: str) -> bool:
    """Whether one key can enter this result. A forfeit always can.

    Otherwise it cannot where colours change from game to game, or teams meet: a key could not say who has won what.
    """
    with desk.reading() as session:
        match = session.get_one(Match, match_id)
        rules = read_rules(desk, match.stage_id)
        is_series = len(match.games) > 1 or _format(desk, match, partial(read_stage, desk)).most > 1
    return rules.profile.read_result(code).forfeit or not (
        rules.settings.boards > 1 or is_series * rules.profile.has_colours
    )


def absent_from(desk: Desk, match_id: int) -> dict[int, str]:
    """The entries that lost every game of the match by forfeit, with their names."""
    with desk.reading() as session:
        match = session.get_one(Match, match_id)
        played = matches.results_of(match)
        return {
            held.entry_id: entry_name(session.get_one(Entry, held.entry_id))
            for index, side in enumerate(match.sides)
            if all(result and result.forfeit and not result.scores[index] for result in played)
            for held in side.entries
        }


def _refuse_if_stale(match: Match, expected: Seen, profile: Profile) -> None:
    results = matches.results_of(match)
    if [{held.entry_id for held in side.entries} for side in match.sides] != list(map(set, expected.sides)):
        raise Stale(say("The players of this match have just changed. Look at it again before you enter its result."))
    if tuple(results) == expected.results:
        return
    if any(results):
        now_shown = shown(results, profile)
        raise Stale(
            say("Someone has just entered {result} here. If that is wrong, enter yours again.", result=now_shown)
        )
    raise Stale(say("Someone has just cleared this result. To give it one, enter yours again."))


def _format(desk: Desk, match: Match, stage: Callable[[int], StageData]) -> Format:
    rules = read_rules(desk, match.stage_id)
    if rules.system.is_scheduled:
        return rules.system.match_format(stage(match.stage_id).snapshot, match.slot)
    return rules.system.usual_format(rules.settings)


def _following(desk: Desk, work: Work, match_ids: Iterable[int]) -> AbstractContextManager[None]:
    wanted = set(match_ids)
    stages = {stage for match, stage in work.session.execute(select(Match.id, Match.stage_id)) if match in wanted}
    return corrections.following(desk, work, sorted(stages), override=True, tell=True)


def _read_once(desk: Desk) -> Callable[[int], StageData]:
    """A reader that loads each stage once, so that a list of results does not reload it for each match's format."""
    return cache(partial(read_stage, desk))


def _enter(
    desk: Desk, work: Work, match: Match, text: str | None, provisional: bool, stage: Callable[[int], StageData]
) -> list[Result | None]:
    if match.round is not None and not match.round.published:
        raise Refusal(say("That round is still a draft. Publish it before entering results."))
    rules, form = read_rules(desk, match.stage_id), _format(desk, match, stage)
    typed = [] if text is None else rules.profile.read_results(text)
    results = games_of(typed, form, rules.profile, rules.settings.boards, len(match.sides))
    refuse_the_impossible(results, form, rules.settings, rules.profile)
    if results != matches.results_of(match):
        match.ended_at = (match.ended_at or now()) if all(results) else None
    if match.round is not None and results != matches.results_of(match):
        later = select(Round.number).where(
            Round.stage_id == match.stage_id, Round.published, Round.number > match.round.number
        )
        is_due = rules.system.draws_ahead(rules.settings) and not all(matches.results_of(match))
        # In pools and brackets, `corrections` deals with the rounds that follow.
        stands_alone = not rules.system.is_scheduled
        if stands_alone and not is_due and work.session.scalar(later.limit(1)):
            work.warnings.append(
                say(
                    "A result of round {round} has changed. Later rounds stay as they were published. "
                    "The standings and the next draw follow the change.",
                    round=match.round.number,
                )
            )
        elif stands_alone and work.session.scalar(select(Round.id).filter_by(stage_id=match.stage_id, published=False)):
            work.warnings.append(
                say("The draft of the next round was drawn before this change. Discard it to draw afresh.")
            )
    reopened = all(matches.results_of(match)) and not all(results)
    if all(results) and not all(matches.results_of(match)):
        work.finished_in.add(match.stage_id)
    matches.set_results(match, results, provisional=provisional)
    if reopened and (rules.queues or match.round is None):
        # Its table may have been given to another match since.
        match.table_number = match.started_at = None
    elif reopened and match.round is not None:
        work.warnings += clashes(desk, match.stage_id, match.round.number)
    return results


def _describe(desk: Desk, session: Session, match: Match, results: list[Result | None]) -> str:
    """The result in words, for the label of the change."""
    rules, played = read_rules(desk, match.stage_id), [result for result in results if result]
    decided = verdict(results, rules.profile, rules.settings.boards, knock_out=bool(match.slot))
    if decided is None or all(result.void for result in played) or rules.system.any_sides:
        return shown(results, rules.profile) or say("result cleared")
    deciding = played if rules.settings.boards > 1 else played[-1:]
    forfeit = all(result.forfeit for result in deciding)

    def name(side: int) -> str:
        return " / ".join(entry_name(session.get_one(Entry, held.entry_id)) for held in match.sides[side].entries)

    first, second = decided.scores
    if first == second:
        return _level(first, forfeit=forfeit)
    if (side := decided.winner) is None:
        ahead = int(second > first)
        return say("a draw for {one}, and a loss for {other}", one=name(ahead), other=name(1 - ahead))
    has_score = rules.profile.has_sets and not forfeit
    score = shown([r.reversed() if side else r for r in played], rules.profile) if has_score else ""
    return _win(name(side), len(match.sides[side].entries), score, decided.deciding_board, forfeit=forfeit)


def _level(score: Fraction, *, forfeit: bool) -> str:
    """A result in which both sides earn this score."""
    if score == 0:
        return say("both lose by forfeit") if forfeit else say("both lose")
    if score == 1:
        return say("both win by forfeit") if forfeit else say("both win")
    return say("a draw by forfeit") if forfeit else say("a draw")


def _win(name: str, entries: int, score: str, board: int, *, forfeit: bool) -> str:
    """A win for a side of that many entries. ``board`` is the one that parted level teams, or 0."""
    if board and score:
        return say_n(
            "{name} wins {score} on board {board}",
            "{name} win {score} on board {board}",
            entries,
            name=name,
            score=score,
            board=board,
        )
    if board:
        return say_n("{name} wins on board {board}", "{name} win on board {board}", entries, name=name, board=board)
    if forfeit:
        return say_n("{name} wins by forfeit", "{name} win by forfeit", entries, name=name)
    if score:
        return say_n("{name} wins {score}", "{name} win {score}", entries, name=name, score=score)
    return say_n("{name} wins", "{name} win", entries, name=name)
