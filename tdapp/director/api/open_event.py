"""An open event, as the Python API offers it."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import Self, TypeVar, cast

from tdapp.director.api.records import (
    Match,
    Player,
    Round,
    Standing,
    match_record,
    player_records,
    round_record,
    standing_records,
)
from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.opening import desks
from tdapp.director.people import registration
from tdapp.director.play import attendance, results
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.seasons import games
from tdapp.director.seasons.ladder import challenge
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.snapshot import Attendance

PathLike = str | os.PathLike[str]


_Method = TypeVar("_Method", bound=Callable[..., object])


def _in_turn(method: _Method) -> _Method:
    """No other thread changes the event while the method runs."""

    @wraps(method)
    def waiting(event: "Event", /, *args: object, **kwargs: object) -> object:
        with event._desk.turn():
            return method(event, *args, **kwargs)

    return cast(_Method, waiting)


class Event:
    """One stage of an open event file. Each change is saved at once, or raises `Refusal` and changes nothing.

    Get one from `create_event`, `import_event` or `open_event`. Calling the class itself is not offered.
    Several threads may share one, and then take turns.
    """

    def __init__(self, desk: Desk, tournament: int = 1, stage: int | None = None) -> None:
        self._open: Desk | None = desk
        self._chosen = tournament, stage
        try:
            self._stage = event.find_stage(desk, tournament, stage)
        except Refusal:
            desk.close()
            raise
        if desk.is_writable:
            desk.keep_spare()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Let another program write to the file."""
        desk, self._open = self._open, None
        if desk is not None:
            desk.close()

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the last change warned of, such as two players with one name."""
        return self._desk.last_change.warnings

    @_in_turn
    def add_player(self, family_name: str, given_name: str = "", *, checked_in: bool = True, **fields: object) -> int:
        """Returns the player's id. ``fields`` are rank, rating, club, country, school, team and so on."""
        texts = {"family_name": family_name, "given_name": given_name, **_as_text(fields)}
        entry = registration.add_player(self._desk, self._stage, texts, checked_in=checked_in)
        return read_stage(self._desk, self._stage).labels[entry].players[0]

    @_in_turn
    def import_file(self, source: PathLike) -> None:
        """Add a player list to this tournament, or a whole tournament to the event."""
        from tdapp.director.transfer import importing

        read = importing.read_source(Path(source), importing.for_stage(self._desk, self._stage))
        importing.import_source(self._desk, self._stage, read, Path(source).name)

    @_in_turn
    def change_settings(self, **settings: object) -> None:
        """Values are written as for ``--set``."""
        event.change_settings(self._desk, self._stage, _as_text(settings))

    @_in_turn
    def check_in(self, player_id: int) -> None:
        """Mark the player as here. That also brings back one who withdrew."""
        attendance.set_attendance(self._desk, self._stage, self._entry(player_id), Attendance.HERE)

    @_in_turn
    def withdraw(self, player_id: int) -> None:
        """Leave the player out of all rounds to come. Their results stay."""
        attendance.set_attendance(self._desk, self._stage, self._entry(player_id), Attendance.WITHDRAWN)

    @_in_turn
    def skip(self, player_id: int, round_number: int) -> None:
        """Leave the player out of one round."""
        attendance.set_skip(self._desk, self._stage, self._entry(player_id), round_number, skip=True)

    @_in_turn
    def pair(self) -> Round:
        """Draw and publish the next round."""
        self._stage, number = pair_next(self._desk, self._stage)
        return self.pairings(number)

    @_in_turn
    def challenge(self, challenger_id: int, defender_id: int) -> Match:
        """On a ladder."""
        match = challenge(self._desk, self._stage, self._entry(challenger_id)[0], self._entry(defender_id)[0])
        return match_record(games.game(self._desk, self._stage, match))

    @_in_turn
    def enter_results(self, by_match: Mapping[int, str]) -> None:
        """Results such as "1-0" by match id, all or none."""
        results.enter_results(self._desk, by_match)

    @_in_turn
    def undo(self) -> None:
        """Take back the last change, even one made before the file was opened."""
        self._desk.undo(override=True)
        self._find_stage_again()

    @_in_turn
    def redo(self) -> None:
        """Make the last undone change again."""
        self._desk.redo()
        self._find_stage_again()

    def save_copy(self, path: PathLike) -> None:
        """Everything that was confirmed, even if the event's own file has been replaced or its drive removed."""
        self._desk.save_copy(Path(path))

    @_in_turn
    def players(self) -> list[Player]:
        """In the order of entry."""
        return player_records(self._desk, self._stage)

    @_in_turn
    def pairings(self, round_number: int | None = None) -> Round:
        """By default, the latest published round."""
        return round_record(self._desk, self._stage, round_number)

    @_in_turn
    def standings(
        self, after_round: int | None = None, by: Sequence[str] = (), *, overall: bool = False
    ) -> list[Standing]:
        """Best first. ``by`` names the values wanted, and leaves the order alone. ``overall`` ranks over all stages."""
        codes = [by] if isinstance(by, str) else by
        return standing_records(self._desk, self._stage, after_round, codes, overall=overall)

    @_in_turn
    def print(self, document: str, out: PathLike, round_number: int | None = None) -> list[str]:
        """Write a document as .pdf, .html, .csv or .xlsx. Returns any warnings."""
        from tdapp.director.papers import documents, printing

        return printing.save(
            [documents.document(self._desk, self._stage, document, round_number=round_number)], Path(out)
        )

    @_in_turn
    def export(
        self,
        format: str,
        out: PathLike,
        *,
        rules: str | None = None,
        clock: str | None = None,
        country: str | None = None,
    ) -> list[str]:
        """Write the tournament as trf, trf16, opengotha, egf, ffg, aga or tde, for which ``out`` is a folder.

        ``rules``, ``clock`` and ``country`` go into this file only. Returns what is missing from it or did not fit.
        """
        from tdapp.director.transfer import exporting

        conditions = exporting.Conditions(rules, clock, country)
        return exporting.export(self._desk, self._stage, format, Path(out), conditions)

    @property
    def _desk(self) -> Desk:
        if self._open is None:
            raise Refusal("The event has been closed. Open it again.")
        return self._open

    def _find_stage_again(self) -> None:
        # If it has gone with the undo, that is for the next call to say, and a redo brings it back.
        with suppress(Refusal):
            self._stage = event.find_stage(self._desk, *self._chosen)

    def _entry(self, player_id: int) -> list[int]:
        return [read_stage(self._desk, self._stage).own_entry(player_id)]


def create_event(path: PathLike, system: str, name: str = "", **settings: object) -> Event:
    """Make a new event file. Refuses one that exists."""
    return Event(desks.create_event(Path(path), Preset.of_system(system), name=name, settings=_as_text(settings)))


def import_event(path: PathLike, source: PathLike) -> Event:
    """Make a new event file from another program's tournament."""
    from tdapp.director.transfer import importing

    return Event(importing.create_from_source(Path(path), importing.read_source(Path(source)), Path(source).name))


def open_event(path: PathLike, *, read_only: bool = False, tournament: int = 1, stage: int | None = None) -> Event:
    """Read-only, this works while the event is open in the window."""
    return Event(desks.open_desk(Path(path), write=not read_only), tournament, stage)


def _as_text(values: Mapping[str, object]) -> dict[str, str]:
    return {
        key: ",".join(map(str, value))
        if isinstance(value, list | tuple)
        else str(float(value) if isinstance(value, Fraction) else value)
        for key, value in values.items()
        if value is not None
    }
