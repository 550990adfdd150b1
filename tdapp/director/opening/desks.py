"""Open an event file, or create one. Every desk that a front end works at comes from here."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.opening.wiring import WIRING
from tdapp.director.setup import event
from tdapp.models import journal
from tdapp.models.eventfile import EventFile, new_event_file


def open_desk(path: Path, *, write: bool = True) -> Desk:
    return Desk(EventFile(path, write=write), WIRING)


def create_desk(path: Path, fill: Callable[[Desk], object]) -> Desk:
    """If ``fill`` fails there is no file. What it does is the starting point, and cannot be undone."""
    with new_event_file(path) as file:
        draft = Desk(file, WIRING)
        with draft.command():
            fill(draft)
        with file.transaction(write=True) as session:
            journal.forget_steps(session)
            session.commit()
    desk = open_desk(path)
    desk.last_change = draft.last_change
    return desk


def create_event(path: Path, preset: Preset, *, name: str = "", settings: Mapping[str, str] | None = None) -> Desk:
    def fill(desk: Desk) -> None:
        with desk.command(f"Create the event: {preset.name}"):
            event.set_details(desk, event.Details(name or path.stem))
            chosen = replace(preset, settings={**preset.settings, **(settings or {})})
            event.add_tournament(desk, chosen, name="Main")

    return create_desk(path, fill)
