"""Form or change teams and set the number of boards, as one step."""

from collections.abc import Sequence
from dataclasses import dataclass

from tdapp.director.core.desk import Desk
from tdapp.director.people import teams


@dataclass(frozen=True)
class Boards:
    count: int
    usual_criteria: bool
    """Rank by the criteria that are usual for that many boards."""


def form(
    desk: Desk, stage_id: int, players: Sequence[int], name: str, boards: Boards | None, *, in_order: bool = False
) -> None:
    with desk.command():
        teams.form_team(desk, stage_id, players, name, in_order=in_order)
        _set(desk, stage_id, boards)


def change(desk: Desk, stage_id: int, entry: int, players: Sequence[int], name: str, boards: Boards | None) -> None:
    with desk.command():
        teams.change_team(desk, stage_id, entry, name=name, players=players)
        _set(desk, stage_id, boards)


def form_from_column(desk: Desk, stage_id: int, boards: Boards | None) -> None:
    with desk.command():
        teams.form_from_column(desk, stage_id)
        _set(desk, stage_id, boards)


def _set(desk: Desk, stage_id: int, boards: Boards | None) -> None:
    if boards is not None:
        teams.set_boards(desk, stage_id, boards.count, criteria=boards.usual_criteria)
