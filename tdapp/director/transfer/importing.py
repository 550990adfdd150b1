"""The way in for other programs' files: read one, and hand it to the import that it needs."""

from dataclasses import replace
from pathlib import Path

from tdapp.director.core.desk import Desk
from tdapp.director.opening.desks import create_desk
from tdapp.director.reading.stage import read_rules
from tdapp.director.setup import event
from tdapp.director.transfer.earlier_event import EventPlayers, read_event_players
from tdapp.director.transfer.import_players import import_players
from tdapp.director.transfer.import_tournament import import_tournament, prepared
from tdapp.engine.errors import Refusal
from tdapp.exchange.base.birth_dates import DateOrder
from tdapp.exchange.base.encodings import ENCODINGS
from tdapp.exchange.base.records import PlayerList, PlayerRecord, TournamentRecord
from tdapp.exchange.base.text import read_bytes
from tdapp.exchange.detect import ENDINGS, read_file
from tdapp.exchange.lists.columns import Column, columns_of
from tdapp.exchange.lists.names import NameOrder
from tdapp.exchange.lists.player_list import Content, ListReading, read_list, read_player_list
from tdapp.exchange.lists.table import Choices

__all__ = [
    "ENCODINGS",
    "ENDINGS",
    "Choices",
    "Column",
    "Content",
    "DateOrder",
    "EventPlayers",
    "ListReading",
    "NameOrder",
    "PlayerList",
    "PlayerRecord",
    "TournamentRecord",
    "columns_of",
    "create_from_source",
    "fitted",
    "for_stage",
    "import_players",
    "import_source",
    "import_tournament",
    "is_event_file",
    "prepared",
    "preview_source",
    "read_bytes",
    "read_list",
    "read_player_list",
    "read_source",
    "unseen",
]


def is_event_file(path: Path) -> bool:
    """Whether it is meant as an event, however damaged, and not as another program's file."""
    return path.suffix.lower() == ".tdapp" or (not path.is_dir() and read_bytes(path).startswith(b"SQLite format 3"))


def preview_source(path: Path, choices: Choices | None = None) -> PlayerList | TournamentRecord:
    """A list with bad lines or unknown headings comes back as a `ListReading`, for the director to put right."""
    return read_event_players(path) if is_event_file(path) else read_file(path, choices or Choices())


def read_source(path: Path, choices: Choices | None = None) -> PlayerList | TournamentRecord:
    """Raises `BadFile` with every bad line."""
    source = preview_source(path, choices)
    return unseen(source) if isinstance(source, PlayerList) else source


def unseen(source: PlayerList) -> PlayerList:
    """A list as it can be imported with no preview. Raises `BadFile` with every bad line."""
    return source.unseen() if isinstance(source, ListReading) else source


def fitted(desk: Desk, stage_id: int, source: PlayerList) -> PlayerList:
    """A list that was read before its tournament was known, read again for that."""
    if not isinstance(source, ListReading) or (choices := for_stage(desk, stage_id, source.choices)) == source.choices:
        return source
    return read_list(source.content, choices)


def for_stage(desk: Desk, stage_id: int, choices: Choices | None = None) -> Choices:
    """The choices with what the tournament settles: its game, and the scale of its ratings."""
    rules = read_rules(desk, stage_id)
    return replace(choices or Choices(), game=rules.profile, ratings=rules.ratings)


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

    return create_desk(path, fill)
