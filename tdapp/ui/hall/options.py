"""How the display looks on this computer. It depends on the room and the projector, so it is not in the event."""

import json
from dataclasses import asdict, dataclass

from tdapp.ui.kit import preferences

SECONDS, PERCENT = range(3, 121), range(70, 201)


@dataclass(frozen=True)
class Options:
    seconds: int = 10
    """How long each page is shown."""
    percent: int = 100
    """The type size, as a percentage of the usual one."""
    dark: bool = True
    short_names: bool = False
    hidden: tuple[str, ...] = ()
    """The values of the topics that are not shown."""
    screen: str = ""
    """By its name. Blank is any but the desk's."""

    @classmethod
    def load(cls) -> "Options":
        try:
            stored = json.loads(preferences.text("hall"))
            options = cls(**{**stored, "hidden": tuple(stored["hidden"])})
        except (ValueError, TypeError, KeyError):
            return cls()
        return options if options.seconds in SECONDS and options.percent in PERCENT else cls()

    def save(self) -> None:
        preferences.set_text("hall", json.dumps(asdict(self)))
