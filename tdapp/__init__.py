"""Run a club night or a weekend tournament from one laptop, offline.

The names below are the whole offered API. They load on first use, and never load Qt.

    import tdapp

    with tdapp.create_event("open.tdapp", "mcmahon", name="Lakeside Open", rounds=5) as event:
        event.add_player("Berg", "Ola", rank="1k", club="Oslo")
        event.add_player("Cho", "Min", rank="2k", club="Bergen")
        round_1 = event.pair()
        event.enter_results({round_1.matches[0].id: "1-0"})
        print(event.standings()[0].name)
        event.print("crosstable", "crosstable.pdf")
"""

import importlib
from typing import TYPE_CHECKING, Any

from tdapp.engine.errors import BadFile, Refusal

if TYPE_CHECKING:
    from tdapp.director.api.open_event import Event, create_event, import_event, open_event
    from tdapp.director.api.records import Match, Player, Round, Standing
    from tdapp.director.api.register import Register, load_register
    from tdapp.exchange.aga.tde_lines import RegisterPlayer

__all__ = [
    "BadFile",
    "Event",
    "Match",
    "Player",
    "Refusal",
    "Register",
    "RegisterPlayer",
    "Round",
    "Standing",
    "create_event",
    "import_event",
    "load_register",
    "open_event",
]
_HOMES = {
    **dict.fromkeys(("Event", "create_event", "import_event", "open_event"), "director.api.open_event"),
    **dict.fromkeys(("Match", "Player", "Round", "Standing"), "director.api.records"),
    **dict.fromkeys(("Register", "load_register"), "director.api.register"),
    "RegisterPlayer": "exchange.aga.tde_lines",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'tdapp' has no attribute {name!r}")
    return getattr(importlib.import_module(f"tdapp.{_HOMES[name]}"), name)
