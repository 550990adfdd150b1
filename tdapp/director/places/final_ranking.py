"""One ranking over all the stages of a tournament."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import product

from tdapp.director.core.desk import Desk
from tdapp.director.places.standings import StandingRow, StandingsView, standings, with_band_places
from tdapp.director.reading.stage import forms_teams, read_rules, read_stage
from tdapp.director.setup.stages import chain
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.history import Status, Turn, history
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.systems.seasons.games import in_rounds, played_in_order

WINS = Criterion("WINS", "Wins", "matches won in all stages, with half for a draw")
_ORDER = "Whoever reached a later stage ranks higher. Those who ended in the same stage keep its order."
_TEAMS = " A team has only the wins since it was formed, and takes the places of both its players."


def final_ranking(desk: Desk, stage_id: int, *, after_round: int | None = None) -> StandingsView:
    """Over the stages that have begun. ``after_round`` is a round of this stage, and leaves out the later stages."""
    if Action.CHAIN_STAGES not in read_rules(desk, stage_id).actions:
        # Each season of a league stands on its own.
        return standings(desk, stage_id, after_round=after_round)
    with desk.reading():
        counted = _counted(desk, stage_id, after_round)
        turns = _turns(desk, counted)
        views = [(read_rules(desk, stage).name, standings(desk, stage, after_round=after)) for stage, after in counted]
        last = read_stage(desk, counted[-1][0])
    rows: dict[int, StandingRow] = {}
    ranked: set[int] = set()
    # Whoever is disqualified comes last of all, whatever stage they had reached.
    every_row = [row for _, view in views for row in view.rows]
    disqualified = {player for row in every_row if row.disqualified for player in row.players}
    # A team that was formed with them goes with them.
    barred = {player for row in every_row if disqualified.intersection(row.players) for player in row.players}
    passed = 0
    for is_barred, (name, view) in product((False, True), reversed(views)):
        places: dict[int, int] = {}
        # A team that was formed for a later stage has taken the places of both its players.
        passed = max(passed, sum(row.players[0] in ranked for row in view.rows if row.entry not in rows))
        for row in view.rows:
            if row.players[0] in ranked or (row.players[0] in barred) != is_barred:
                continue
            number = len(rows) + 1
            ranked.update(row.players)
            rows[row.entry] = replace(
                row,
                number=number,
                place=places.setdefault(row.place, number + passed),
                rounds=(),
                values={WINS.code: sum((turn.score for turn in turns[row.entry]), Fraction(0))},
                stage=name,
                disqualified=is_barred,
            )
    name, latest = views[-1]
    more_to_come = last.rules.follower is not None or bool(last.system.next_pools(last.snapshot))
    is_final = latest.is_final and not more_to_come
    moment = f"after round {latest.after_round}" if latest.after_round else "before round 1"
    several = len(views) > 1 or more_to_come
    return replace(
        latest,
        title=moment + (f" of {name}" if several else "") + (" (final)" if is_final else ""),
        criteria=(WINS,),
        rows=with_band_places(list(rows.values())),
        legend=_ORDER + _TEAMS * any(_has_new_teams(desk, stage) for stage, _ in counted),
        notes=tuple((f"{name}: " if several else "") + note for name, view in reversed(views) for note in view.notes),
        is_final=is_final,
    )


def deciding_standings(desk: Desk, stage_id: int, after_round: int | None = None) -> StandingsView:
    """What prizes go by: the final ranking, or the standings where there is only one stage."""
    data = read_stage(desk, stage_id)
    several = Action.CHAIN_STAGES in data.rules.actions and (
        len(chain(desk, stage_id)) > 1 or data.system.next_pools(data.snapshot)
    )
    return (final_ranking if several else standings)(desk, stage_id, after_round=after_round)


def all_turns(desk: Desk, stage_id: int, after_round: int | None = None) -> dict[int, list[Turn]]:
    """Each entry's rounds, in all the stages that `final_ranking` counts. A bye in a pool or bracket is left out."""
    return _turns(desk, _counted(desk, stage_id, after_round))


def _turns(desk: Desk, counted: list[tuple[int, int | None]]) -> dict[int, list[Turn]]:
    turns: dict[int, list[Turn]] = defaultdict(list)
    for stage, after in counted:
        data = read_stage(desk, stage)
        snapshot, scheduled = data.snapshot, data.system.is_scheduled
        if snapshot.dated:
            rounds = in_rounds(played_in_order(snapshot))
            snapshot = replace(snapshot, rounds=rounds)
        # A team starts afresh, without the wins of the player by whom it goes.
        for entry in data.partners if _has_new_teams(desk, stage) else ():
            turns[entry] = []
        for entry, own in history(snapshot, snapshot.last_scored if after is None else after).items():
            turns[entry] += (
                each for turn in own for each in (turn, *turn.also) if not (scheduled and turn.status is Status.BYE)
            )
    return turns


def _has_new_teams(desk: Desk, stage_id: int) -> bool:
    source = read_rules(desk, stage_id).source
    return source is not None and forms_teams(desk, source)


def _counted(desk: Desk, stage_id: int, after_round: int | None) -> list[tuple[int, int | None]]:
    if Action.CHAIN_STAGES not in read_rules(desk, stage_id).actions:
        return [(stage_id, None)]
    first, *later = ids = chain(desk, stage_id)
    if after_round is not None:
        return [*((stage, None) for stage in ids[: ids.index(stage_id)]), (stage_id, after_round)]
    return [(first, None), *((stage, None) for stage in later if read_stage(desk, stage).snapshot.published)]
