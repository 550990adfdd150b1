"""Which scores are possible where a set is played to a number of goals."""

from collections.abc import Sequence

from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings, TwoAhead
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.stage.matchplay import Format, tally
from tdapp.engine.text import say

_WITHOUT_GOALS = (BY_CODE["1-0"], BY_CODE["0-1"], BY_CODE["="])


def has_goals(result: Result) -> bool:
    """Whether the result is a score in goals. 1-0 and 0-1 are not: they say only who won."""
    return not (result.forfeit or result.void or result in _WITHOUT_GOALS)


def refuse_the_impossible(
    results: Sequence[Result | None], form: Format, settings: PlaySettings, profile: Profile
) -> None:
    if not profile.has_sets:
        return
    played = [result for result in results if result and not (result.forfeit or result.void)]
    single = settings.boards == 1 and form.most == 1
    if single and len(results) > 1:
        raise Refusal(say("A match is one set here. To play more, change the length of a match under Settings."))
    for number, result in enumerate(played):
        if result.scores[0] == result.scores[1] and not settings.draws:
            raise Refusal(_no_draws(result))
        before = tally(played[:number], profile)
        decides = settings.boards == 1 and number + 1 >= form.most > 1 and before[0] == before[1]
        if has_goals(result) and settings.goals:
            by_two = settings.two_ahead is TwoAhead.ALWAYS or (settings.two_ahead is TwoAhead.DECIDER and decides)
            _refuse_the_score(result, settings, by_two)
    first, second = tally(played, profile)
    if settings.boards == 1 and played and len(played) == len(results) and first == second and not settings.draws:
        raise Refusal(say("The sets are level, and drawn matches are off. Play another, or allow them under Settings."))


def _refuse_the_score(result: Result, settings: PlaySettings, by_two: bool) -> None:
    low, high = sorted(result.scores)
    goals, limit = settings.goals, settings.goal_limit
    if low == high:
        possible = high < goals or (by_two and (not limit or high < limit))
    elif by_two and limit != goals:
        at_limit = high == limit > goals and high - low <= 2
        beyond = high > goals and high - low == 2 and (not limit or high <= limit)
        possible = (high == goals and high - low >= 2) or beyond or at_limit
    else:
        possible = high == goals
    if not possible:
        raise Refusal(_not_possible(result.code, goals, limit, by_two))


def _no_draws(result: Result) -> str:
    if has_goals(result):
        return say(
            "{code} is a draw, and drawn matches are off. Play on, or allow them under Settings.", code=result.code
        )
    return say("That is a draw, and drawn matches are off. Play on, or allow them under Settings.")


def _not_possible(score: str, goals: int, limit: int, by_two: bool) -> str:
    if not by_two:
        return say("{score} is not a possible score: this set is played to {goals}.", score=score, goals=goals)
    if limit > goals:
        return say(
            "{score} is not a possible score: this set is played to {goals}, and won by two goals up to {limit}.",
            score=score,
            goals=goals,
            limit=limit,
        )
    return say(
        "{score} is not a possible score: this set is played to {goals}, and won by two goals.",
        score=score,
        goals=goals,
    )
