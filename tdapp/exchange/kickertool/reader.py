"""Kickertool's JSON export, version 14: an evening of rotating partners, and the knock-outs after it."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.results import Result
from tdapp.engine.stage.matchplay import MOST_SETS
from tdapp.engine.words import count
from tdapp.exchange.base.json_objects import Object, read_json
from tdapp.exchange.base.problems import Problems
from tdapp.exchange.base.records import PlayerRecord, RoundRecord, TournamentRecord

VERSION = 14
_MOST_ROUNDS = 999
_CRITERIA = {
    "corrected_points_per_game": "fair_average",
    "points_per_game": "average",
    "points": "points",
    "bh1": "buchholz",
    "bh2": "buchholz_2",
    "won": "wins",
    "dis_diff": "encounter_difference",
    "sets_diff": "set_difference",
    "goal_diff": "goal_difference",
}
Team = tuple[int, ...]
"""Positions in the list of players."""


@dataclass(frozen=True)
class DoublesMatch:
    teams: tuple[Team, Team]
    sets: tuple[Result, ...]
    """None of them while the match has no valid result."""


@dataclass(frozen=True)
class DoublesRound(RoundRecord):
    matches: tuple[DoublesMatch, ...] = ()

    @cached_property
    def placed(self) -> frozenset[int]:
        return frozenset((*self.byes, *_players_of(self.matches)))


@dataclass(frozen=True)
class BracketRecord:
    name: str
    system: str
    settings: Mapping[str, str]
    seeds: Mapping[int, Team]
    matches: tuple[DoublesMatch, ...]
    after_round: int


@dataclass(frozen=True)
class EveningRecord(TournamentRecord):
    brackets: tuple[BracketRecord, ...] = ()
    paused: frozenset[int] = frozenset()
    removed: frozenset[int] = frozenset()


def is_kickertool(text: str) -> bool:
    return bool(re.match(r"\s*\{", text)) and ('"nameType"' in text or '"qualifying"' in text)


def read_kickertool(text: str, name: str) -> EveningRecord:
    top, problems = read_json(text, name), Problems(name)
    assert isinstance(top, Object)
    try:
        group = _only_group(top)
        settings, day = _settings(top.child("options")), _day(top.text("createdAt"))
        people, round_objects = group.children("participants"), group.children("rounds")
        eliminations, title = top.children("eliminations"), top.text("name")
    except Refusal as refusal:
        raise BadFile(name, [str(refusal)]) from None
    problems.limit_players(len(people))
    if len(round_objects) > _MOST_ROUNDS:
        raise BadFile(name, [f"It has more than {_MOST_ROUNDS} rounds, the most that tdapp reads."])
    reader = _Reader(problems)
    for person in people:
        with problems.at(person.line):
            reader.add_player(person)
    problems.refuse_if_any()
    played = [matches for each in round_objects if (matches := reader.matches(each))]
    brackets = []
    for elimination in eliminations:
        with problems.at(elimination.line):
            brackets.append(reader.bracket(elimination, len(played), settings["tables"]))
    problems.refuse_if_any()
    rounds = _with_byes(played, set(range(len(people))) - reader.paused - reader.removed)
    skips = [frozenset(n for n, r in enumerate(rounds, 1) if player not in r.placed) for player in range(len(people))]
    # Someone who never played would drop out of the table, so they are left waiting in the last round.
    skips = [missed - {len(rounds)} if len(missed) == len(rounds) else missed for missed in skips]
    notices = (
        [f"Left out: {count(reader.skipped, 'match', 'matches')} that Kickertool skipped."] if reader.skipped else []
    )
    if top.child("options").values.get("byeRating") is True:
        notices.append("The file gives points for a bye. In tdapp a bye earns none, and is no match.")
    return EveningRecord(
        name=title,
        system="monster-dyp",
        profile="table-football",
        settings={**settings, "rounds": str(max(len(rounds), int(settings["rounds"])))},
        players=tuple(
            PlayerRecord(n, line=p.line, skips=s) for n, p, s in zip(reader.names, people, skips, strict=True)
        ),
        rounds=tuple(rounds),
        start_date=day,
        notices=tuple(notices),
        brackets=tuple(bracket for bracket in brackets if len(bracket.seeds) > 1),
        paused=frozenset(reader.paused),
        removed=frozenset(reader.removed),
    )


class _Reader:
    def __init__(self, problems: Problems) -> None:
        self._problems = problems
        self._positions: dict[str, int] = {}
        self.names: list[str] = []
        self.paused: set[int] = set()
        self.removed: set[int] = set()
        self.skipped = 0

    def add_player(self, person: Object) -> None:
        key, name, position = person.text("_id"), person.text("name"), len(self.names)
        if not key or not name:
            raise Refusal('A participant needs an "_id" and a "name".')
        if self._positions.setdefault(key, position) != position:
            raise Refusal(f"{name} has the same id as {self.names[self._positions[key]]}.")
        self.names.append(name)
        for flag, those in (("deactivated", self.paused), ("removed", self.removed)):
            those.update([position] if person.flag(flag, False) else [])

    def matches(self, round_: Object) -> list[DoublesMatch]:
        found: list[DoublesMatch] = []
        with self._problems.at(round_.line):
            for match in round_.children("matches"):
                with self._problems.at(match.line):
                    found += self._match(match)
        return found

    def bracket(self, bracket: Object, after_round: int, tables: str) -> BracketRecord:
        levels, options = bracket.children("levels"), bracket.child("options")
        openers = levels[0].children("matches") if levels else []
        if len(openers) & (len(openers) - 1):
            raise Refusal(f"A bracket cannot open with {len(openers)} matches.")
        lines = [self._team(match, side) for match in openers for side in ("team1", "team2")]
        seeds = {seed: team for seed, team in zip(_seeds(len(lines)), lines, strict=True) if team}
        players = [player for team in seeds.values() for player in team]
        if len(set(players)) != 2 * len(seeds) or len(players) != 2 * len(seeds):
            raise Refusal("Each team of a bracket needs two players, who are in no other.")
        third = self.matches(bracket.child("third"))
        matches = (*(m for level in (*levels, *bracket.children("leftLevels")) for m in self.matches(level)), *third)
        double, settings = bracket.flag("double", False), {**_scoring(options), "tables": tables}
        if any(max(result.scores) not in (1, int(settings["goals"])) for match in matches for result in match.sets):
            settings["goals"] = "0"
        settings |= {"draws": "no", "third_place": "yes" if third else "no"}
        system = "double-knockout" if double else "knockout"
        return BracketRecord(bracket.text("name"), system, settings, seeds, matches, after_round)

    def _match(self, match: Object) -> Iterator[DoublesMatch]:
        one, other = self._team(match, "team1"), self._team(match, "team2")
        if not (one and other):
            return
        if len({*one, *other}) < len(one) + len(other):
            raise Refusal("A player is in this match twice.")
        sets = [_set(each) for part in match.children("disciplines") for each in part.children("sets")]
        if len(sets) > MOST_SETS:
            raise Refusal(f"A match has at most {MOST_SETS} sets.")
        is_valid = match.flag("valid", True)
        if match.flag("skipped", False) or (match.flag("deactivated", False) and not is_valid):
            self.skipped += 1
        else:
            yield DoublesMatch((one, other), tuple(filter(None, sets)) if is_valid else ())

    def _team(self, match: Object, side: str) -> Team:
        players = match.child(side).children("players")
        if strangers := [player for player in players if player.text("_id") not in self._positions]:
            raise Refusal(f"{strangers[0].text('name') or 'A player'} is not among the participants.")
        return tuple(self._positions[player.text("_id")] for player in players)


def _only_group(top: Object) -> Object:
    if top.text("version").removesuffix(".0") != str(VERSION):
        raise Refusal(
            f"It is a Kickertool file of version {top.text('version') or 'unknown'}. "
            f"tdapp reads the JSON export of version {VERSION}."
        )
    if "monster_dyp" not in (top.text("mode"), top.text("nameType")):
        raise Refusal(f'Its mode is "{top.text("mode")}". From Kickertool, tdapp reads MonsterDYP evenings.')
    if len(groups := top.children("qualifying")) != 1:
        raise Refusal(f"A MonsterDYP evening has one group, and this file has {len(groups)}.")
    return groups[0]


def _scoring(options: Object) -> dict[str, str]:
    sets = options.whole("numSets", 1, 1, 6)
    return {
        "goals": str(options.whole("numPoints", 7, 0, 99)),
        "match": "1" if sets == 1 else f"best-of-{2 * sets - 1}",
        # Evenings with this on have single sets that end 7-6, so it can only mean the last of several.
        "two_ahead": "decider" if options.flag("twoAhead", False) else "no",
        "draws": "yes" if options.flag("draw", False) else "no",
    }


def _settings(options: Object) -> dict[str, str]:
    numbers = {
        "rounds": options.whole("numRoundsPlanned", 0, 0, _MOST_ROUNDS),
        "tables": options.whole("numTables", 0, 0, 999),
        "win_points": options.whole("pointsWin", 2, 0, 100),
        "draw_points": options.whole("pointsDraw", 1, 0, 100),
        "close_margin": options.whole("closeGameDifference", 1, 0, 99) * options.flag("useCloseGameRating", False),
        "close_win_points": options.whole("closeGamePointsWin", 2, 0, 100),
        "close_loss_points": options.whole("closeGamePointsLoose", 1, 0, 100),
    }
    columns = (
        column.text("property") for column in options.children("tableConfig") if not column.flag("ignoreSort", False)
    )
    order = ",".join(dict.fromkeys(_CRITERIA[column] for column in columns if column in _CRITERIA))
    return {
        **_scoring(options),
        **{key: str(number) for key, number in numbers.items()},
        **({"order": order} if order else {}),
        "prevent_byes": "yes" if options.flag("preventByes", False) else "no",
    }


def _set(played: Object) -> Result | None:
    scores = played.items("scores")
    if all(score is None for score in scores):
        return None
    if len(scores) != 2 or not all(type(score) is int and 0 <= score <= 999 for score in scores):
        raise Refusal('The "scores" of a set must be two whole numbers from 0 to 999.')
    return Result(tuple(map(Fraction, scores)))


def _seeds(size: int) -> list[int]:
    """Down Kickertool's bracket, which is ours with some halves turned over: 1-8, 5-4, 3-6, 7-2."""
    if size < 2:
        return [1] * size
    pairs = ((seed, size + 1 - seed) for seed in _seeds(size // 2))
    return [seed for number, pair in enumerate(pairs) for seed in (pair[::-1] if number % 2 else pair)]


def _with_byes(rounds: Sequence[Sequence[DoublesMatch]], active: set[int]) -> list[DoublesRound]:
    """The file has no byes. Missing a single round is taken as one, and that decides who was there from the start."""
    playing = [_players_of(matches) for matches in rounds]
    around = [frozenset().union(*playing), *playing, frozenset(active)]
    return [
        DoublesRound(byes=tuple(sorted(around[n] & around[n + 2] - playing[n])), matches=tuple(matches))
        for n, matches in enumerate(rounds)
    ]


def _players_of(matches: Sequence[DoublesMatch]) -> frozenset[int]:
    return frozenset(player for match in matches for team in match.teams for player in team)


def _day(stamp: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(stamp[:10])
    except ValueError:
        return None
