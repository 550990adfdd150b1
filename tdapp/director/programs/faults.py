"""Where the referee had to move for a program, in words for the pairings and the standings."""

from collections import Counter

from tdapp.director.core.desk import Desk
from tdapp.director.programs.fixtures import fixtures
from tdapp.director.reading.stage import read_stage
from tdapp.engine.words import count, listing


def faults_by_match(desk: Desk, stage_id: int, round_number: int) -> dict[int, tuple[str, ...]]:
    name = read_stage(desk, stage_id).name
    return {
        each.match.id: tuple(f"The referee made {count(n, 'move')} for {name(e)}." for e, n in each.faults.items())
        for each in fixtures(desk, stage_id, round_number)
    }


def notes_on_faults(desk: Desk, stage_id: int, after_round: int) -> list[str]:
    name, rounds = read_stage(desk, stage_id).name, range(1, after_round + 1)
    games = Counter(entry for number in rounds for each in fixtures(desk, stage_id, number) for entry in each.faults)
    whom = [f"{name(entry)} in {count(matches, 'match', 'matches')}" for entry, matches in games.most_common()]
    return [f"The referee had to move for {listing(whom, most=20)}."] * bool(whom)
