"""What stages will take, before anyone has played. It opens no file, so the start screen can ask."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from tdapp.director.core.presets import Preset
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.stage.qualifying import Qualifying, qualifiers
from tdapp.engine.stage.snapshot import Attendance, Entrant, Snapshot
from tdapp.engine.stage.standings import Standing
from tdapp.engine.stage.system import Outlook, System
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import count

Stage = Snapshot[Any]


def preset_outlooks(preset: Preset, players: int) -> list[Outlook]:
    """One for each stage, with those that pools regroup into."""
    system = system_named(preset.system)
    stage = Snapshot(PROFILES[preset.profile], system.defaults.changed(preset.settings), ())
    stage = laid_out(system, stage, (Entrant(number, "") for number in range(1, players + 1)))
    outlooks = [system.outlook(stage)]
    for later in preset.then:
        system, going = system_named(later.system), likely_qualifiers(stage, Qualifying(later.places))
        stage = laid_out(system, replace(stage, settings=system.defaults.changed(later.settings)), going)
        outlooks.append(system.outlook(stage))
    return outlooks + regrouped(system, stage)


def preset_in_words(preset: Preset, players: int) -> str:
    system, outlooks = system_named(preset.system), preset_outlooks(preset, players)
    if system.per_table > 2 and not outlooks[0].matches:
        return "Too few for a match of doubles"
    if system.is_open_ended(system.defaults.changed(preset.settings)):
        return f"{count(outlooks[0].matches, 'game')} in the first round, {count(outlooks[0].tables, 'table')}"
    return in_words(outlooks)


def regrouped(system: System[Any], stage: Stage) -> list[Outlook]:
    """The stages that follow this one by themselves."""
    places = system.next_pools(stage)
    going = likely_qualifiers(stage, Qualifying(places)) if places else []
    if not 1 < len(going) < len(playing(stage)):
        return []
    stage = laid_out(system, stage, going)
    return [system.outlook(stage), *regrouped(system, stage)]


def laid_out(system: System[Any], stage: Stage, entrants: Iterable[Entrant]) -> Stage:
    """The stage as it would start with these entrants, all of them here."""
    field = tuple(replace(e, spot=None, attendance=Attendance.HERE, skips=frozenset()) for e in entrants)
    return system.lay_out(replace(stage, entrants=field, rounds=()))


def playing(stage: Stage) -> list[Entrant]:
    return [entrant for entrant in stage.entrants if entrant.attendance is not Attendance.WITHDRAWN]


def likely_qualifiers(stage: Stage, rule: Qualifying) -> list[Entrant]:
    """If nobody shares a place. Before play everyone does, so the real standings would send them all on."""
    field = sorted(playing(stage), key=lambda entrant: entrant.spot.number if entrant.spot else 0)
    has_pools = any(entrant.spot and entrant.spot.pool for entrant in field)
    rows, seen = [], Counter[int | None]()
    for place, entrant in enumerate(field, 1):
        pool = entrant.spot.pool if entrant.spot and has_pools else None
        seen[pool] += 1
        rows.append(Standing(place, entrant.id, {}, pool=pool, pool_place=seen[pool]))
    # Keeping pool mates apart takes time and changes no count, so the origins are left out.
    return [replace(stage.by_id[entrant], origin=None) for entrant in qualifiers(rows, rule, ())]


def in_words(outlooks: Sequence[Outlook]) -> str:
    rounds = count(sum(outlook.rounds for outlook in outlooks), "round")
    stages = f" in {len(outlooks)} stages" if len(outlooks) > 1 else ""
    games, tables = sum(outlook.matches for outlook in outlooks), max(outlook.tables for outlook in outlooks)
    if not any(outlook.rounds for outlook in outlooks):
        return f"{count(tables, 'table')} when everyone plays"
    return f"{rounds}{stages}, {count(games, 'game')}, {count(tables, 'table')}"
