"""The programs' addresses, and the connection test that asks each whether it is there."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass

from tdapp.director.core.desk import Desk
from tdapp.director.people import registration
from tdapp.director.programs.fixtures import addresses
from tdapp.director.programs.library import refuse_unless_programs
from tdapp.director.reading.stage import read_stage
from tdapp.engine.game.addresses import read_address
from tdapp.engine.stage.snapshot import Attendance
from tdapp.referee.protocol import Presence, ask_info


@dataclass(frozen=True)
class ProgramRow:
    entry: int
    player: int
    name: str
    address: str


@dataclass(frozen=True)
class Finding:
    is_ready: bool
    text: str


def programs(desk: Desk, stage_id: int) -> list[ProgramRow]:
    """All that have not withdrawn, in the order of entry."""
    data = read_stage(desk, stage_id)
    return [
        ProgramRow(entry, data.labels[entry].players[0], data.name(entry), address)
        for entry, address in addresses(desk, data).items()
        if data.entrant(entry).attendance is not Attendance.WITHDRAWN
    ]


def add_program(desk: Desk, stage_id: int, name: str, address: str) -> None:
    refuse_unless_programs(read_stage(desk, stage_id))
    registration.add_player(desk, stage_id, {"family_name": name, "address": address})


def set_address(desk: Desk, stage_id: int, player: int, address: str) -> None:
    """A game that is on keeps the address that it began with."""
    entry = read_stage(desk, stage_id).own_entry(player)
    registration.edit_players(desk, stage_id, [entry], {"address": address}, only=[player])


def try_connections(rows: Sequence[ProgramRow], cancel: threading.Event | None = None) -> dict[ProgramRow, Finding]:
    """All at once. It does not use the event, so it can run on any thread."""
    asked = {row.entry: (row.name, found) for row in rows if row.address and (found := read_address(row.address))}
    answers = ask_info(asked, cancel)
    return {row: _finding(row, answers.get(row.entry)) for row in rows}


def _finding(row: ProgramRow, presence: Presence | None) -> Finding:
    if presence is None:
        return Finding(True, "Ready: the built-in random player.") if row.address else Finding(False, "No address.")
    if not presence.is_alive:
        return Finding(False, presence.reason)
    called = f' It calls itself "{presence.name}".' if presence.name else ""
    if presence.is_busy:
        return Finding(False, f"It answers, but is busy with a match.{called}")
    return Finding(True, f"Ready, in {presence.seconds * 1000:.0f} ms.{called}")
