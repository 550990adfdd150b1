"""Matches of several games, sets or boards: when one is over, and who has won it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import Profile
from tdapp.engine.game.results import Result, compared
from tdapp.engine.stage.snapshot import Match
from tdapp.engine.text import say, say_n
from tdapp.engine.words import points

MOST_SETS = 15


@dataclass(frozen=True)
class Format:
    most: int = 1
    """The most games. Best of 2 has a third if they are shared. With 1, a game with goals may be given as sets."""
    wins: int = 0
    """The wins that end it. With 0 it ends once the lead cannot be caught."""
    needs_winner: bool = False
    every_role: bool = False
    """It has a game for each of its sides, so that each side has every role once."""

    @property
    def text(self) -> str:
        if self.wins:
            return say("First to {wins}, of at most {most}", wins=self.wins, most=self.most)
        if self.most == 1:
            return say("One game")
        return say("Best of 2, with a decider") if self.most == 2 else say("Best of {most}", most=self.most)

    def __str__(self) -> str:
        return str(self.text)

    def is_over(self, outcomes: Sequence[tuple[Fraction, ...]]) -> bool:
        lead = abs(sum((first - second for first, second in outcomes), Fraction(0)))
        if self.wins:
            won = (sum(scores[side] > scores[1 - side] for scores in outcomes) for side in (0, 1))
            return max(won) >= self.wins or len(outcomes) >= self.most
        if self.most == 2:
            return len(outcomes) > 2 or (len(outcomes) == 2 and lead > 0)
        return lead > self.most - len(outcomes) or len(outcomes) >= self.most


def games_of(
    results: Sequence[Result | None], form: Format, profile: Profile, boards: int, sides: int = 2
) -> list[Result | None]:
    """A match's games as they are to be stored: with one that is open, unless the match is over.

    Raises `Refusal` for a game too many, and for an end that leaves no winner where one is needed.
    """
    games = list(results)
    if misfit := next((game for game in games if game and len(game.scores) != sides), None):
        raise Refusal(
            say_n(
                "The match has {n} side, and {code} does not give one score for each.",
                "The match has {n} sides, and {code} does not give one score for each.",
                sides,
                code=misfit.code,
            )
        )
    if form.every_role:
        played = [game for game in games if game]
        if len(games) > sides or games[: len(played)] != played:
            raise Refusal(
                say_n(
                    "The match has {n} game, whose results are given in order.",
                    "The match has {n} games, whose results are given in order.",
                    sides,
                )
            )
        return [*played, *([None] if len(played) < sides else [])]
    if boards > 1:
        if len(games) == 1 and games[0] and games[0].forfeit:
            games *= boards
        if any(games) and len(games) != boards:
            raise Refusal(
                say_n(
                    "The match has {n} board. Give a result for each, or ? for one that is still on.",
                    "The match has {n} boards. Give a result for each, or ? for one that is still on.",
                    boards,
                )
            )
        games = games if any(games) else [None] * boards
    else:
        while games and games[-1] is None:
            games.pop()
        if None in games:
            raise Refusal(say("A game cannot have a result before the one before it."))
        played = [game for game in games if game]
        in_sets = form.most == 1 and profile.counts_goals
        over = False
        for number, game in enumerate(played, 1):
            if over or number > MOST_SETS:
                raise Refusal(
                    say_n(
                        "The match was decided after {n} game, so there is no game {game}.",
                        "The match was decided after {n} games, so there is no game {game}.",
                        number - 1,
                        game=number,
                    )
                )
            over = game.forfeit or (not in_sets and form.is_over([profile.outcome(g) for g in played[:number]]))
        if not (over or (in_sets and played)):
            games.append(None)
    if form.needs_winner and (decided := verdict(games, profile, boards, knock_out=True)) and decided.winner is None:
        raise Refusal(
            say(
                "That result cannot decide a knock-out match, since nobody would go on. "
                "Enter the result of a replay or a tie-break, or a forfeit. If neither side came, withdraw both first."
            )
        )
    return games


def tally(results: Sequence[Result | None], profile: Profile) -> tuple[Fraction, Fraction]:
    """The games, sets or boards that each side has won, with half for a draw."""
    outcomes = [profile.outcome(result) for result in results if result]
    return sum((o[0] for o in outcomes), Fraction(0)), sum((o[1] for o in outcomes), Fraction(0))


@dataclass(frozen=True, slots=True)
class Verdict:
    """Who won a finished match. The standings, the bracket, the log, the window and the hall all go by this."""

    scores: tuple[Fraction, ...]
    """1, ½ or 0 for each side. They need not mirror: both can lose, or one draw while the other loses."""
    deciding_board: int = 0
    """The board that parted level teams in a knock-out, counted from 1."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides that have won. In Go both can."""
        return tuple(side for side, score in enumerate(self.scores) if score == 1)

    @property
    def winner(self) -> int | None:
        return self.winners[0] if len(self.winners) == 1 else None


def verdict(results: Sequence[Result | None], profile: Profile, boards: int, *, knock_out: bool) -> Verdict | None:
    """None while the match is on.

    In a knock-out whoever is ahead wins, and level teams are parted by the highest board that was not drawn.
    """
    played = [result for result in results if result]
    if len(played) < len(results):
        return None
    scores = _scores(played, profile, boards)
    if knock_out:
        by_board = [profile.outcome(result) for result in played] if boards > 1 else []
        for board, (first, second) in enumerate((scores, *by_board)):
            if first != second:
                return Verdict(compared(first, second), board)
    return Verdict(scores)


def verdict_on(match: Match, profile: Profile, boards: int) -> Verdict | None:
    return verdict([game.result for game in match.games], profile, boards, knock_out=bool(match.slot))


def outcome(match: Match, profile: Profile, boards: int) -> tuple[Fraction, ...] | None:
    """1, ½ or 0 for each side, or None while the match is on."""
    decided = verdict_on(match, profile, boards)
    return None if decided is None else decided.scores


def white_in_series(index: int, handicap: int) -> int:
    """The side that has White in a game, counted from 0. With a handicap the colours stay."""
    return 0 if handicap else index % 2


def is_forfeit(match: Match) -> bool:
    return all(game.result and game.result.forfeit for game in match.games)


def code_of(results: Sequence[Result | None]) -> str | None:
    """The results as the command line reads them, or None if there are none."""
    return " ".join(result.code if result else "?" for result in results) if any(results) else None


def shown(results: Sequence[Result | None], profile: Profile, *, in_full: bool = False) -> str:
    """One game as it is, and several as their tally. An ellipsis marks a match that is still on."""
    played = [result for result in results if result]
    if len(results) == 1 or not played:
        return played[0].text if played else ""
    scores = tally(results, profile) if len(played[0].scores) == 2 else _totals(played)
    total = " – ".join(map(points, scores)) + (" …" if len(played) < len(results) else "")
    return f"{total} ({', '.join(result.code for result in played)})" if in_full else total


def _totals(results: Sequence[Result]) -> tuple[Fraction, ...]:
    return tuple(sum(scores, Fraction(0)) for scores in zip(*(result.scores for result in results), strict=True))


def _scores(results: Sequence[Result], profile: Profile, boards: int) -> tuple[Fraction, ...]:
    if len(results[0].scores) != 2:
        totals = _totals(results)
        # The highest sum of goal values wins. Alone, only a full score does.
        return tuple(
            compared(own, max(totals[:n] + totals[n + 1 :], default=Fraction(199, 2)))[0]
            for n, own in enumerate(totals)
        )
    if len(results) == 1 or (boards == 1 and results[-1].forfeit):
        return profile.outcome(results[-1])
    first, second = tally(results, profile)
    if boards == 1 or (profile.fide_rules and first + second):
        return compared(first, second)
    # Outside chess a team needs half the boards for a draw, and more for a win, whatever the other team has.
    half = Fraction(boards, 2)
    return compared(first, max(half, second))[0], compared(second, max(half, first))[0]
