"""Change a stage's settings and import a list of players, as one step."""

from collections.abc import Mapping

from tdapp.director.core.desk import Desk
from tdapp.director.setup import event
from tdapp.director.transfer.import_players import import_players
from tdapp.director.transfer.importing import fitted, unseen
from tdapp.exchange.base.records import PlayerList


def import_with_settings(desk: Desk, stage_id: int, source: PlayerList, name: str, settings: Mapping[str, str]) -> None:
    """For a list that nobody has previewed. Raises `BadFile` with every bad line, and the settings then stay too."""
    with desk.command() as work:
        # The settings come first, since one of them says how ratings are read.
        event.change_settings(desk, stage_id, settings)
        # The step is named after the import.
        work.label = ""
        import_players(desk, stage_id, unseen(fitted(desk, stage_id, source)), name)
