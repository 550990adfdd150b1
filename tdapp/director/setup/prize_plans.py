"""A tournament's prizes as its row holds them."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from tdapp.engine.entries.prizes import Basis, Plan, Prize
from tdapp.engine.game.ages import AgeRule
from tdapp.engine.game.profiles import Profile
from tdapp.engine.words import tidy


def first_plan(profile: Profile) -> Plan:
    """It is stored with a new tournament, since one that has nothing stored keeps the defaults of `Plan`."""
    return Plan(lower_bands_by_wins=True, age_rule=AgeRule.BIRTH_YEAR if profile.fide_rules else AgeRule.DAY)


def read_plan(stored: Mapping[str, Any]) -> Plan:
    day = stored.get("age_day")
    return Plan(
        prizes=tuple(Prize(**{**line, "basis": Basis(line["basis"])}) for line in stored.get("prizes", ())),
        age_rule=AgeRule(stored.get("age_rule", Plan.age_rule)),
        age_day=datetime.date.fromisoformat(day) if day else None,
        **{key: stored[key] for key in ("one_each", "byes_are_wins", "lower_bands_by_wins") if key in stored},
    )


def written_plan(plan: Plan) -> dict[str, Any]:
    lines = [
        {**asdict(p), "basis": p.basis.value, "club": tidy(p.club), "name": tidy(p.name), "award": tidy(p.award)}
        for p in plan.prizes
    ]
    day = plan.age_day and plan.age_day.isoformat()
    return {**asdict(plan), "prizes": lines, "age_rule": plan.age_rule.value, "age_day": day}
