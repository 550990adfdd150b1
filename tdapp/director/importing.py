"""The way in for other programs' files: read one, and hand it to the import that it needs."""

from pathlib import Path

from tdapp.director import event
from tdapp.director.desk import Desk
from tdapp.director.import_players import import_players
from tdapp.director.import_tournament import import_tournament, prepared
from tdapp.engine.errors import Refusal
from tdapp.exchange.detect import ENDINGS, read_source
from tdapp.exchange.player_list import read_player_list
from tdapp.exchange.records import PlayerList, PlayerRecord, TournamentRecord
from tdapp.exchange.text import read_bytes

__all__ = [
    "ENDINGS",
    "PlayerList",
    "PlayerRecord",
    "TournamentRecord",
    "create_from_source",
    "import_players",
    "import_source",
    "import_tournament",
    "is_event_file",
    "prepared",
    "read_bytes",
    "read_player_list",
    "read_source",
]


def is_event_file(path: Path) -> bool:
    """Whether it is meant as an event, however damaged, and not as another program's file."""
    return path.suffix.lower() == ".tdapp" or read_bytes(path).startswith(b"SQLite format 3")


def import_source(desk: Desk, stage_id: int, source: PlayerList | TournamentRecord, name: str) -> None:
    if isinstance(source, PlayerList):
        import_players(desk, stage_id, source, name)
    else:
        import_tournament(desk, source, name)


def create_from_source(path: Path, record: PlayerList | TournamentRecord, name: str) -> Desk:
    if isinstance(record, PlayerList):
        raise Refusal(f"There is no event file {path}, and {name} is only a list of players. Create the event first.")

    def fill(desk: Desk) -> None:
        with desk.command() as work:
            last_day = (
                record.end_date
                if record.start_date and record.end_date and record.end_date >= record.start_date
                else None
            )
            event.set_details(
                desk,
                event.Details(record.name or path.stem, record.venue, record.director, record.start_date, last_day),
            )
            work.label = ""
            import_tournament(desk, record, name)

    return Desk.create(path, fill)
