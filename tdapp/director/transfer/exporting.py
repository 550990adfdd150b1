"""Hand a tournament to another program or a federation, and say first what the file would lack."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.guards.locks import tournament_of
from tdapp.director.papers.printing import write_file
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.setup.game_rules import Conditions as Conditions
from tdapp.director.setup.game_rules import conditions as conditions
from tdapp.director.setup.game_rules import set_conditions as set_conditions
from tdapp.director.transfer.dated_export import Days as Days
from tdapp.director.transfer.dated_export import report
from tdapp.director.transfer.export_formats import FORMATS as FORMATS
from tdapp.director.transfer.export_formats import Format
from tdapp.director.transfer.export_record import outgoing_of
from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import GO
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.stage.system import View
from tdapp.engine.words import listing
from tdapp.exchange.aga import tde_reader
from tdapp.exchange.aga.tde_register import FILE_NAME
from tdapp.exchange.base.outgoing import Outgoing, Remarks
from tdapp.models.tournament import Entry


@dataclass(frozen=True)
class Export:
    """Ready to be saved, unless it has obstacles."""

    label: str
    name: str
    ending: str
    """A name and an ending to suggest. A folder has no ending."""
    content: bytes | Mapping[str, bytes]
    missing: tuple[str, ...]
    lost: tuple[str, ...]
    obstacles: tuple[str, ...]

    @property
    def warnings(self) -> list[str]:
        return [*self.missing, *self.lost]


def export(
    desk: Desk,
    stage_id: int,
    format_name: str,
    out: Path,
    conditions: Conditions | None = None,
    days: Days | None = None,
) -> list[str]:
    """Returns what is missing from the file, and what it could not hold."""
    prepared = prepare(desk, stage_id, format_name, conditions, days)
    save(desk, prepared, out)
    return prepared.warnings


def prepare(
    desk: Desk, stage_id: int, format_name: str, conditions: Conditions | None = None, days: Days | None = None
) -> Export:
    """Work out the export, and write nothing. ``days`` picks the games of a ladder or a league."""
    if format_name not in FORMATS:
        raise Refusal(f'There is no format "{format_name}". There are: {", ".join(FORMATS)}.')
    format_ = FORMATS[format_name]
    with desk.reading():
        data = read_stage(desk, stage_id)
        if data.rules.profile is not format_.game:
            game = "Go" if format_.game is GO else format_.game.name
            raise Refusal(f"The format {format_.label} is for {game}, and this tournament is not.")
        placed = data.places()
        if dated := report(desk, stage_id, days):
            data = dated.data
        several = (match for round_ in data.snapshot.rounds for match in round_.matches if len(match.games) > 1)
        in_teams = data.system.per_table > 2 or any(len(data.labels[e.id].players) > 1 for e in data.snapshot.entrants)
        if next(several, None) or in_teams:
            raise Refusal(f"The format {format_.label} holds single games between two players, and no teams or series.")
        outgoing = desk.remember(("outgoing", stage_id, days), lambda _: outgoing_of(desk, data, placed))
    if dated:
        record = replace(outgoing.record, start_date=dated.days.first, end_date=dated.days.last)
        outgoing = replace(outgoing, record=record)
    if conditions is not None:
        rules = conditions.applied_to(outgoing.record.game_rules, format_.game)
        outgoing = replace(outgoing, record=replace(outgoing.record, game_rules=rules))
    remarks = _about_results(data, outgoing)
    _about_rating(desk, stage_id, format_, outgoing, remarks)
    remarks.lost += dated.notes if dated else ()
    content = format_.write(outgoing, remarks)
    lists = (tuple(each) for each in (remarks.missing, remarks.lost, remarks.obstacles))
    return Export(format_.label, format_.file_name(outgoing), format_.ending(outgoing), content, *lists)


def save(desk: Desk, prepared: Export, out: Path) -> None:
    if prepared.obstacles:
        raise Refusal("\n".join([f"Nothing was written as {prepared.label}:", *(f"  {o}" for o in prepared.obstacles)]))
    if out.suffix.lower() == ".tdapp" or out.resolve() == desk.path.resolve():
        raise Refusal(f"{out} is the name of an event file. Export under another name.")
    if isinstance(prepared.content, bytes):
        if out.is_dir():
            raise Refusal(f"{out} is a folder. Give the name of a file, such as results{prepared.ending}.")
        write_file(out, prepared.content)
        return
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"The folder {out} cannot be made: {error.strerror}.") from error
    there = replaced_in(out)
    if stale := [path.name for name, path in there.items() if name not in prepared.content]:
        raise Refusal(
            f"{out} has {listing(stale)}, for rounds that this tournament has not published. "
            "Move those files away, or choose another folder."
        )
    for name, content in prepared.content.items():
        write_file(there.get(name, out / name), content)


def replaced_in(folder: Path) -> dict[str, Path]:
    """The register and round files that a folder has already, under their usual names."""
    register, rounds = tde_reader.files_in(folder) if folder.is_dir() else (None, {})
    return ({FILE_NAME: register} if register else {}) | {f"{number}.tde": path for number, path in rounds.items()}


def _about_results(data: StageData, outgoing: Outgoing) -> Remarks:
    snapshot, remarks = data.snapshot, Remarks()
    matches = [match for round_ in snapshot.rounds[: snapshot.published] for match in round_.matches]
    provisional = (game for game, match in zip(outgoing.games, matches, strict=True) if match.games[0].provisional)
    remarks.missing += outgoing.games_with("No result", ((n, game) for n, game in outgoing.games if not game.result))
    remarks.missing += outgoing.games_with("Provisional results, written as final", provisional)
    if 0 < snapshot.published < snapshot.settings.rounds:
        remarks.missing.append(
            f"The tournament is not over: it is at round {snapshot.published} of {snapshot.settings.rounds}."
        )
    if len(snapshot.rounds) > snapshot.published:
        remarks.lost.append(f"The draft of round {len(snapshot.rounds)} is left out.")
    if data.system.view is View.POOLS and (left := outgoing.in_state([Attendance.WITHDRAWN])):
        remarks.lost += outgoing.players_with("Withdrawn, with only the games that had been drawn", left)
    if data.rules.source is not None or data.rules.follower is not None:
        remarks.lost.append(f"Only the stage {data.rules.name} is written. Choose each other stage, and export it too.")
    return remarks


def _about_rating(desk: Desk, stage_id: int, format_: Format, outgoing: Outgoing, remarks: Remarks) -> None:
    with desk.reading() as session:
        tournament = tournament_of(session, stage_id)
        custom = select(Entry.id).where(Entry.tournament_id == tournament.id, Entry.event_rating.is_not(None))
        own = set(session.scalars(custom))
        if tournament.unrated and format_.only_for_rating:
            remarks.obstacles.append(f"{tournament.title} is marked as unrated. Change that under Desk > Game rules.")
    players = (position for position, entrant in enumerate(outgoing.entrants) if entrant.id in own)
    remarks.lost += outgoing.players_with("The official rating is written, and not the event rating", players)
    if not format_.marks_unrated:
        unrated = ((number, game) for number, game in outgoing.games if game.unrated)
        remarks.lost += outgoing.games_with("Unrated games are written like any other", unrated)
