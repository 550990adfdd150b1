"""Cut an evening of rotating partners to a knock-out between teams from the top of the table."""

from collections.abc import Mapping
from dataclasses import dataclass

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import has_rounds, read_rules, read_stage
from tdapp.director.rounds import drawing, matches
from tdapp.director.setup import event, stages
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.qualifying import Qualifying, teams_from_the_top
from tdapp.engine.stage.system import View
from tdapp.engine.systems.registry import SYSTEMS, system_named
from tdapp.engine.systems.scheduled.bracket import bracket_size
from tdapp.engine.words import count

BRACKETS = {name: system.label for name, system in SYSTEMS.items() if system.view is View.BRACKET}
USUAL_TEAMS = 8
_CARRIED_ON = ("tables", "goals", "two_ahead", "goal_limit")


@dataclass(frozen=True)
class Candidate:
    entry: int
    place: int
    name: str
    is_here: bool
    seed: int | None
    """The seed of the player's team, if they are in one."""
    partner: str
    has_bye: bool


def can_start(desk: Desk, stage_id: int) -> bool:
    rules = read_rules(desk, stage_id)
    return (
        Action.KNOCK_OUT_TEAMS in rules.actions and not has_rounds(desk, rules.follower) and has_rounds(desk, stage_id)
    )


def refuse_unless_it_can_start(desk: Desk, stage_id: int) -> None:
    rules = read_rules(desk, stage_id)
    rules.require(Action.KNOCK_OUT_TEAMS)
    if has_rounds(desk, rules.follower):
        raise Refusal(f"{rules.name} is over, and the next stage has begun.")
    if not any(match.is_over for round_ in read_stage(desk, stage_id).snapshot.rounds for match in round_.matches):
        raise Refusal("No match has been played, so there is no table to form teams from.")


def candidates(desk: Desk, stage_id: int, rule: Qualifying) -> list[Candidate]:
    """The table as it stands, with the teams that it would give."""
    data = read_stage(desk, stage_id)
    rows, away = data.places(), data.away | data.disqualified
    teams = teams_from_the_top(rows, rule, away)
    byes = bracket_size(len(teams)) - len(teams) if len(teams) > 1 else 0
    seats = {own: (seed, data.name(other)) for seed, team in enumerate(teams, 1) for own, other in (team, team[::-1])}
    found = []
    for row in rows:
        seed, partner = seats.get(row.entrant, (None, ""))
        name, has_bye = data.name(row.entrant), seed is not None and seed <= byes
        found.append(Candidate(row.entrant, row.place, name, row.entrant not in away, seed, partner, has_bye))
    return found


def start_knock_out(
    desk: Desk, stage_id: int, system: str, rule: Qualifying, settings: Mapping[str, str], *, override: bool = False
) -> int:
    """End the rounds, form the teams and start the bracket. ``rule`` counts players. Returns the new stage."""
    with desk.command() as work:
        rules = read_rules(desk, stage_id)
        refuse_unless_it_can_start(desk, stage_id)
        if system not in BRACKETS:
            raise Refusal(f'"{system}" is no knock-out. There are: {", ".join(BRACKETS)}.')
        unplayed = [
            m.id for round_ in read_stage(desk, stage_id).snapshot.rounds for m in round_.matches if not m.is_over
        ]
        _end_rounds(desk, stage_id, unplayed)
        teams = sum(candidate.seed is not None for candidate in candidates(desk, stage_id, rule)) // 2
        if teams < 2:
            raise Refusal(f"A knock-out needs at least two teams, and this gives {teams}. Let more players go on.")
        dropped = f"The rounds end here, without {count(len(unplayed), 'match', 'matches')} still to be played."
        work.object([dropped] if unplayed else [], override=override)
        while read_rules(desk, stage_id).follower is not None:
            stages.remove_last_stage(desk, stage_id)
        own = rules.settings.as_text()
        bracket = stages.add_stage(
            desk, stage_id, system, rule, settings={k: own[k] for k in _CARRIED_ON} | {**settings}
        )
        drawing.draw_and_publish(desk, bracket)
        work.label = f"Start the {system_named(system).label.lower()} with {teams} teams"
        return bracket


def _end_rounds(desk: Desk, stage_id: int, unplayed: list[int]) -> None:
    with desk.command() as work:
        while (rounds := read_stage(desk, stage_id).snapshot.rounds) and not any(m.is_over for m in rounds[-1].matches):
            matches.delete_matches(work.session, (match.id for match in rounds[-1].matches))
            drawing.remove_round(desk, stage_id)
        matches.delete_matches(work.session, unplayed)
        event.finish_early(desk, stage_id)
