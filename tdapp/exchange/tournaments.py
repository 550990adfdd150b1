"""The formats that hold a whole tournament."""

from pathlib import Path

from tdapp.exchange.opengotha import read_opengotha
from tdapp.exchange.records import TournamentRecord

ENDINGS = (".xml",)


def read_tournament(text: str, path: Path) -> TournamentRecord | None:
    """None if the text is in none of these formats."""
    return read_opengotha(text, path.name) if text.lstrip().startswith("<") else None
