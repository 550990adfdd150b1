"""Stages that feed each other."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import delete, select, update

from tdapp.director.core.desk import Desk
from tdapp.director.play import corrections
from tdapp.director.reading.stage import Rules, has_rounds, read_rules, read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import is_finished
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.game.referee_settings import REFEREE_KEYS
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.system import Advice, System
from tdapp.engine.systems.registry import SYSTEMS, system_named
from tdapp.engine.words import listing, tidy
from tdapp.models.tournament import Entry, Placement, Stage


def chain(desk: Desk, stage_id: int) -> list[int]:
    """The ids of all stages of this stage's tournament, in order."""
    while (source := read_rules(desk, stage_id).source) is not None:
        stage_id = source
    ids = [stage_id]
    while (follower := read_rules(desk, ids[-1]).follower) is not None:
        ids.append(follower)
    return ids


def add_stage(
    desk: Desk,
    stage_id: int,
    system: str,
    rule: Qualifying,
    *,
    name: str = "",
    settings: Mapping[str, str] | None = None,
) -> int:
    """After the last stage of this stage's tournament. With no name, it goes by that of its system. Returns its id."""
    with desk.command(f"Add the stage {tidy(name) or system_named(system).label}") as work:
        last = work.get(Stage, chain(desk, stage_id)[-1])
        for each in (system_named(system), system_named(last.system)):
            if Action.CHAIN_STAGES not in each.actions:
                raise Refusal(each.why_not(Action.CHAIN_STAGES))
        # The size of the teams, the lots and the referee's clocks carry on.
        shared = {key: text for key, text in last.settings.items() if key in ("boards", "seed", *REFEREE_KEYS)}
        stage = event.new_stage(work, last.tournament, system, {**shared, **(settings or {})}, name, last)
        set_qualifying(desk, stage.id, rule)
        work.warnings += event.cautions(desk, stage.id)
        return stage.id


def systems_to_follow(rules: Rules) -> list[System[Any]]:
    """Those that a further stage can have. Pools and brackets, which most often follow, come first."""
    fitting = (each for each in SYSTEMS.values() if Action.CHAIN_STAGES in each.actions and each.suits(rules.profile))
    return sorted(fitting, key=lambda system: Action.ARRANGE not in system.actions)


def systems_instead(rules: Rules) -> list[System[Any]]:
    others = (system for system in SYSTEMS.values() if system is not rules.system)
    return [system for system in others if Action.CHANGE_SYSTEM in rules.actions & system.actions]


def change_system(desk: Desk, stage_id: int, system: str) -> None:
    """Among the systems with rotating partners, where the choice depends on how many turn up."""
    with desk.command() as work:
        old, new, stage = read_rules(desk, stage_id), system_named(system), work.get(Stage, stage_id)
        work.label = f"Play {new.label} in place of {old.system.label}"
        if Action.CHANGE_SYSTEM not in old.actions & new.actions:
            raise Refusal(old.system.why_not(Action.CHANGE_SYSTEM))
        if has_rounds(desk, stage_id):
            raise Refusal(f"{old.name} has been drawn. Start it again first.")
        corrections.start_again(desk, stage_id)
        usual, known = old.system.defaults.as_text(), new.defaults.described()
        chosen = {key: text for key, text in stage.settings.items() if key in known and text != usual[key]}
        # A ranking by lives, say, means nothing in another system.
        chosen.pop("order", None)
        stage.system, stage.settings = new.name, new.defaults.changed(chosen).as_text()


def rename(desk: Desk, stage_id: int, name: str) -> None:
    with desk.command(f"Rename {read_rules(desk, stage_id).name} to {tidy(name)}") as work:
        if not tidy(name):
            raise Refusal("A stage needs a name.")
        work.get(Stage, stage_id).name = tidy(name)


def remove_last_stage(desk: Desk, stage_id: int) -> None:
    with desk.command() as work:
        rules = read_rules(desk, chain(desk, stage_id)[-1])
        work.label = f"Remove the stage {rules.name}"
        if rules.source is None:
            raise Refusal("A tournament keeps its first stage.")
        if read_stage(desk, rules.stage_id).snapshot.published:
            raise Refusal(f"{rules.name} has a published round. Start it again first.")
        if any(game.match.has_result for game in read_stage(desk, rules.stage_id).snapshot.dated):
            raise Refusal(f"{rules.name} has results. Clear them first.")
        starting = update(Entry).filter_by(tournament_id=rules.tournament_id, start_stage=rules.position)
        work.session.execute(starting.values(start_stage=rules.position - 1))
        work.session.execute(delete(Stage).filter_by(id=rules.stage_id))


def current_qualifying(desk: Desk, stage_id: int) -> Qualifying:
    """Without the picks of those who have left the stage before."""
    rules = read_rules(desk, stage_id)
    rule, there = rules.qualifying, read_stage(desk, rules.source).snapshot.by_id if rules.source else {}
    added, dropped = (tuple(entry for entry in picks if entry in there) for picks in (rule.added, rule.dropped))
    return replace(rule, added=added, dropped=dropped)


def set_qualifying(desk: Desk, stage_id: int, rule: Qualifying, *, override: bool = False) -> None:
    """Who comes into this stage from the one before. If it has been drawn, it starts again."""
    with desk.command() as work:
        rules = read_rules(desk, stage_id)
        work.label = f"Change who goes on to {rules.name}"
        if rules.source is None:
            raise Refusal("The first stage takes its entrants from the registration.")
        if Action.CHAIN_STAGES not in rules.actions:
            raise Refusal("A season takes everyone from the season before, as its tables say.")
        if not (0 <= rule.places <= 9999 and 0 <= rule.best_next <= 9999):
            raise Refusal("The numbers who go on are from 0 to 9999.")
        source = read_stage(desk, rules.source)
        if strangers := [entry for entry in (*rule.added, *rule.dropped) if entry not in source.snapshot.by_id]:
            raise Refusal(f"{source.name(strangers[0])} is not in {source.rules.name}.")
        if rule != current_qualifying(desk, stage_id):
            corrections.start_again(desk, stage_id, override=override)
        work.get(Stage, stage_id).source_rule = asdict(
            replace(rule, dropped=tuple(set(rule.dropped) - set(rule.added)))
        )


def set_start_stage(desk: Desk, stage_id: int, entries: list[int]) -> None:
    """These entries start in this stage, and play in none before it."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        work.label = f"Let {listing(map(data.name, entries), most=3)} start in {data.rules.name}"
        if Action.CHAIN_STAGES not in data.rules.actions:
            raise Refusal("In a ladder or a league, newcomers simply register.")
        if has_rounds(desk, data.rules.follower):
            raise Refusal(f"{data.rules.name} is over.")
        for other in chain(desk, stage_id):
            drawn = {entry for round_ in read_stage(desk, other).snapshot.rounds for entry in round_.placed}
            if other != stage_id and (late := drawn.intersection(entries)):
                raise Refusal(f"{data.name(min(late))} has already been drawn in {read_rules(desk, other).name}.")
            if other != stage_id:
                work.session.execute(
                    delete(Placement).where(Placement.stage_id == other, Placement.entry_id.in_(entries))
                )
        work.session.execute(update(Entry).where(Entry.id.in_(entries)).values(start_stage=data.rules.position))


def set_starters(desk: Desk, stage_id: int, entries: Collection[int]) -> None:
    """Exactly these start in this later stage. Others who did go back to the first."""
    rules = read_rules(desk, stage_id)
    with desk.command(f"Change who starts in {rules.name}") as work:
        starting = select(Entry.id).filter_by(tournament_id=rules.tournament_id, start_stage=rules.position)
        before = set(work.session.scalars(starting))
        for stage, moving in ((chain(desk, stage_id)[0], before - {*entries}), (stage_id, {*entries} - before)):
            if moving:
                set_start_stage(desk, stage, sorted(moving))


def apply_layout(desk: Desk, stage_id: int, layout: Advice, *, override: bool = False) -> None:
    """One of the system's `layouts`. Objects if published rounds or spots set by hand would go."""
    data = read_stage(desk, stage_id)
    name = data.rules.name
    with desk.command(f"Lay {name} out as {layout.action}") as work:
        losses = [f"{name} has begun. Its rounds and results will be discarded."] if data.snapshot.published else []
        if has_rounds(desk, data.rules.follower):
            losses.append("So will the stages after it.")
        work.object(
            losses + (["What you arranged by hand will be lost."] if data.rules.arranged else []), override=override
        )
        corrections.start_again(desk, stage_id, override=True)
        event.change_settings(desk, stage_id, dict(layout.changes))
        if data.snapshot.rounds:
            drawing.draw(desk, stage_id)


def go_on(desk: Desk, stage_id: int) -> int:
    """The stage to be played now: this one, or the next if it is finished. Pools that regroup get their next here."""
    data = read_stage(desk, stage_id)
    if not is_finished(desk, stage_id):
        return stage_id
    if data.rules.follower is not None:
        return go_on(desk, data.rules.follower)
    if places := data.system.next_pools(data.snapshot):
        name, settings = f"Stage {data.rules.position + 1}", data.rules.settings.as_text()
        return add_stage(desk, stage_id, data.system.name, Qualifying(places), name=name, settings=settings)
    return stage_id
