"""Teams that a stage forms from the players of the one before.

Both players stay entries of their own, and both are on the sides of their matches. The rules see one entrant, under
the id of the better placed.
"""

from collections.abc import Mapping
from dataclasses import replace

from tdapp.director.reading.stage_rows import Label
from tdapp.engine.stage.snapshot import Attendance, Entrant, Round

_AWAY_FIRST = (Attendance.WITHDRAWN, Attendance.PAUSED, Attendance.EXPECTED, Attendance.HERE)


def joined(
    everyone: tuple[Entrant, ...], labels: dict[int, Label], rounds: tuple[Round, ...], partners: Mapping[int, int]
) -> tuple[tuple[Entrant, ...], dict[int, Label], tuple[Round, ...]]:
    if not partners:
        return everyone, labels, rounds
    by_id = {entrant.id: entrant for entrant in everyone}
    return (
        tuple(_team(e, by_id[partners[e.id]]) if e.id in partners else e for e in everyone),
        labels | {one: Label(labels[one].players + labels[other].players, "", "") for one, other in partners.items()},
        tuple(
            replace(round_, matches=tuple(replace(m, sides=tuple(s[:1] for s in m.sides)) for m in round_.matches))
            for round_ in rounds
        ),
    )


def _team(one: Entrant, other: Entrant) -> Entrant:
    return replace(
        one,
        family_name=f"{one.label} / {other.label}",
        given_name="",
        tag="",
        club=one.club * (one.club == other.club),
        country=one.country * (one.country == other.country),
        attendance=min(one.attendance, other.attendance, key=_AWAY_FIRST.index),
        skips=one.skips | other.skips,
        fixed_table=one.fixed_table or other.fixed_table,
    )
