"""Turn documents into files."""

import locale
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy import update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.reading.stage import read_stage
from tdapp.director.seasons import games as dated_games
from tdapp.engine.errors import Refusal
from tdapp.engine.game.countries import go_code
from tdapp.models.play import Match
from tdapp.reports.document import Document, Paper

__all__ = ["ENDINGS", "Document", "Paper", "local_paper", "render", "save", "slips_printed", "write_file"]

ENDINGS = (".pdf", ".html", ".csv", ".xlsx")


def local_paper() -> Paper:
    names = (os.environ.get(key) for key in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, names), "")
    with suppress(ValueError):
        name = name or locale.getlocale()[0] or ""
    country = name.partition(".")[0].partition("_")[2]
    # Windows spells the country out.
    return Paper.of_country(go_code(country))


def render(documents: Sequence[Document], ending: str, paper: Paper) -> tuple[bytes, list[str]]:
    """The file's content, and any warnings. Each renderer is loaded when it is first needed."""
    if ending == ".pdf":
        from tdapp.reports.pdf import render_pdf

        return render_pdf(documents, paper, now())
    if ending == ".html":
        from tdapp.reports.html import render_html

        return render_html(documents, now()), []
    if ending in (".csv", ".xlsx"):
        from tdapp.reports.spreadsheet import render_csv, render_xlsx

        return (render_csv if ending == ".csv" else render_xlsx)(documents), []
    raise Refusal(f"The name of the file to write must end in one of: {' '.join(ENDINGS)}")


def save(documents: Sequence[Document], path: Path, paper: Paper | None = None) -> list[str]:
    """The ending of the path chooses the format. Returns any warnings."""
    content, warnings = render(documents, path.suffix.lower(), paper or local_paper())
    write_file(path, content)
    return warnings


def write_file(path: Path, content: bytes) -> None:
    """An older file of that name is replaced only once the new one is whole."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error


def slips_printed(desk: Desk, stage_id: int, round_number: int) -> None:
    """From now on, only games that change again count as changed."""
    if not read_stage(desk, stage_id).system.in_rounds:
        dated_games.slips_printed(desk, stage_id)
        return
    with desk.command(f"Print the changed slips of round {round_number}") as work:
        games = [match.id for match in read_stage(desk, stage_id).drawn_round(round_number).matches]
        work.session.execute(update(Match).where(Match.id.in_(games)).values(amended=False))
