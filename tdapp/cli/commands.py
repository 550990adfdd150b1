"""One function for each command."""

import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tdapp.cli import self_test
from tdapp.cli.events import backups, directors, sections, statuses
from tdapp.cli.events.stages import COMMANDS as STAGE_COMMANDS
from tdapp.cli.kit.opening import changing, opened, reading, report, report_written
from tdapp.cli.kit.output import print_json, print_table, warn
from tdapp.cli.people import entries, player_lists, rating_lists, teams
from tdapp.cli.play import chess, doubles, programs, referee, seasons
from tdapp.cli.publishing import hall, prizes
from tdapp.director.api import records
from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset, preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.play import attendance, results
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.pairings import round_view
from tdapp.director.setup import event
from tdapp.engine.entries.band_scale import read_band
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.matchplay import code_of
from tdapp.engine.stage.proposal import Ban, NoDraw
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import decimal


def _new(arguments: Namespace) -> None:
    preset = preset_named(arguments.preset) if arguments.preset else Preset.of_system(arguments.system)
    preset = replace(preset, profile=arguments.game or preset.profile)
    with create_event(arguments.event, preset, name=arguments.name, settings=dict(arguments.set)) as desk:
        report(desk, arguments)


def _import(arguments: Namespace) -> None:
    from tdapp.director.transfer import importing

    if arguments.preview:
        player_lists.preview(arguments)
        return
    name, settings, choices = arguments.source.name, dict(arguments.set), player_lists.choices(arguments)

    def prepared(source: importing.TournamentRecord) -> importing.TournamentRecord:
        return importing.prepared(source, before_round=arguments.before_round, settings=settings)

    source = importing.preview_source(arguments.source, choices)
    if not arguments.event.exists():
        whole = prepared(source) if isinstance(source, importing.TournamentRecord) else source
        with importing.create_from_source(arguments.event, whole, name) as desk:
            report(desk, arguments)
        return
    with changing(arguments) as (desk, stage_id), desk.command() as work:
        if isinstance(source, importing.TournamentRecord):
            importing.import_tournament(desk, prepared(source), name)
            return
        if arguments.before_round is not None:
            raise Refusal(f"--before-round is for a whole tournament, and {name} is a list of players.")
        # The settings come first, since one of them says how ratings are read.
        event.change_settings(desk, stage_id, settings)
        work.label = ""
        importing.import_players(desk, stage_id, importing.unseen(importing.fitted(desk, stage_id, source)), name)


def _settings(arguments: Namespace) -> None:
    if arguments.set:
        with changing(arguments) as (desk, stage_id):
            event.change_settings(desk, stage_id, dict(arguments.set), override=arguments.override)
        return
    with reading(arguments) as (desk, stage_id):
        rules = read_rules(desk, stage_id)
    values = rules.settings.as_text()
    if arguments.json:
        print_json(values)
    else:
        print_table(
            ("Key", "Value", "Setting"),
            ((s.key, values[s.key], s.label) for s in rules.settings.offered(rules.profile)),
        )


def _players(arguments: Namespace) -> None:
    with reading(arguments) as (desk, stage_id):
        players = records.player_records(desk, stage_id)
    if arguments.json:
        print_json(players)
        return
    numbered = any(player.number for player in players)
    print_table(
        ("Id", *["No."] * numbered, "Family name", "Given name", "Rank", "Rating", "Club", "Country", "Status"),
        (
            (
                p.id,
                *[p.number] * numbered,
                p.family_name,
                p.given_name,
                p.rank,
                None if p.shown_rating is None else decimal(p.shown_rating),
                p.club,
                p.country,
                p.attendance,
            )
            for p in players
        ),
    )


def _attend(arguments: Namespace) -> None:
    with changing(arguments) as (desk, stage_id):
        entries = [read_stage(desk, stage_id).own_entry(arguments.player)]
        if arguments.skip is not None or arguments.unskip is not None:
            skip = arguments.skip is not None
            attendance.set_skip(desk, stage_id, entries, arguments.skip if skip else arguments.unskip, skip=skip)
        else:
            state = (
                Attendance.PAUSED if arguments.pause else Attendance.HERE if arguments.resume else Attendance.WITHDRAWN
            )
            attendance.set_attendance(desk, stage_id, entries, state)


def _pair(arguments: Namespace) -> None:
    with opened(arguments, write=True) as (desk, stage_id):
        try:
            waived = [Ban(rule) for rule in arguments.waive]
            stage_id, number = pair_next(desk, stage_id, waived=waived, override=arguments.override)
        except NoDraw as blocked:
            if not blocked.ways_out:
                by_hand = "Use tdapp fix-game or tdapp bye with --override, and then pair again."
                raise Refusal(f"{blocked.cause}\n{by_hand}") from None
            ways = (
                f"  {way.text} Use {' '.join(f'--waive {b.value}' for b in Ban if b in way.waived)}"
                for way in blocked.ways_out
            )
            raise Refusal("\n".join([blocked.cause, "Ways out, the mildest first:", *ways])) from None
        except Objection as objection:
            raise Refusal(f"{objection}\nUse tdapp discard-draft, or add --override to publish it as it is.") from None
        warn(desk.last_change.warnings)
        _print_round(desk, stage_id, number, arguments)


def _discard_draft(arguments: Namespace) -> None:
    with changing(arguments) as at:
        drawing.discard_draft(*at)


def _pairings(arguments: Namespace) -> None:
    with reading(arguments) as (desk, stage_id):
        _print_round(desk, stage_id, arguments.round, arguments)


def _print_round(desk: Desk, stage_id: int, number: int | None, arguments: Namespace) -> None:
    record = records.round_record(desk, stage_id, number)
    if arguments.json:
        print_json(record)
        return
    if record.round is None or not read_rules(desk, stage_id).system.in_rounds:
        seasons.print_sitting(desk, stage_id, number)
        return
    view = round_view(desk, stage_id, record.round)
    print(f"Round {view.number}{'' if view.published else ' (draft)'}")
    print_table(
        ("Match", "Table", *view.side_names(read_rules(desk, stage_id).profile), "Hcp", "Result", "Flags"),
        (
            (
                *(
                    match.id,
                    match.table,
                    *(f"{seat.name} {seat.rank}" for seat in match.seats),
                    match.game.handicap or None,
                ),
                code_of(match.results),
                ", ".join(dict.fromkeys(flag.kind.value for flag in match.flags)),
            )
            for match in view.matches
        ),
    )
    for bye in view.byes:
        print(f"Bye: {bye.seat.name}")


def _results(arguments: Namespace) -> None:
    from tdapp.director.transfer.importing import read_bytes

    piped = arguments.file == "-"
    data = sys.stdin.buffer.read() if piped else read_bytes(Path(arguments.file))
    with changing(arguments) as (desk, _):
        results.enter_result_list(desk, data, "standard input" if piped else Path(arguments.file).name)


def _standings(arguments: Namespace) -> None:
    by = [code.strip() for code in arguments.by.split(",") if code.strip()]
    with reading(arguments) as (desk, stage_id):
        if arguments.json:
            print_json(records.standing_records(desk, stage_id, arguments.after_round, by, overall=arguments.overall))
            return
        view = records.standings_view(desk, stage_id, arguments.after_round, by, overall=arguments.overall)
    print(f"Standings {view.title}")
    shown = {
        "in_band": bool(view.bands),
        "pool_name": view.has_pools,
        "pool_place": view.has_pools,
        "reached": arguments.overall,
    }
    headings = {"in_band": "Band", "pool_name": "Pool", "pool_place": "In pool", "reached": "Stage"}
    extras = [key for key, wanted in shown.items() if wanted]
    print_table(
        (
            "Place",
            "Name",
            view.strength_heading,
            "Club",
            *(headings[key] for key in extras),
            *(criterion.code for criterion in view.criteria),
        ),
        (
            (
                *(r.place, r.name, r.rank, r.club, *(getattr(r, key) for key in extras)),
                *(None if value is None else decimal(value) for value in r.known_values.values()),
            )
            for r in view.by_pool
        ),
    )
    warn(view.notes)


def _print(arguments: Namespace) -> None:
    from tdapp.director.papers import documents, printing

    with reading(arguments) as (desk, stage_id):
        band = read_band(arguments.band, len(read_rules(desk, stage_id).band_breaks) + 1) if arguments.band else None
        document = documents.document(desk, stage_id, arguments.document, round_number=arguments.round, band=band)
    paper = printing.Paper(arguments.paper) if arguments.paper else None
    report_written(arguments.out, printing.save([document], arguments.out, paper), arguments)


def _export(arguments: Namespace) -> None:
    from tdapp.director.transfer import exporting

    conditions = exporting.Conditions(arguments.rules, arguments.clock, arguments.country)
    with reading(arguments) as (desk, stage_id):
        days = exporting.Days(arguments.first, arguments.last)
        warnings = exporting.export(desk, stage_id, arguments.format, arguments.out, conditions, days)
    report_written(arguments.out, warnings, arguments)


def _undo(arguments: Namespace) -> None:
    with changing(arguments) as (desk, _):
        desk.undo(override=True)


def _redo(arguments: Namespace) -> None:
    with changing(arguments) as (desk, _):
        desk.redo()


COMMANDS: dict[str, Callable[[Namespace], None]] = {
    "new": _new,
    "import": _import,
    "settings": _settings,
    "players": _players,
    "attend": _attend,
    "pair": _pair,
    "discard-draft": _discard_draft,
    "pairings": _pairings,
    "results": _results,
    "standings": _standings,
    "print": _print,
    "export": _export,
    "bands": prizes.bands,
    "prizes": prizes.prizes,
    **sections.COMMANDS,
    **teams.COMMANDS,
    **programs.COMMANDS,
    **referee.COMMANDS,
    **hall.COMMANDS,
    **STAGE_COMMANDS,
    **doubles.COMMANDS,
    **seasons.COMMANDS,
    **chess.COMMANDS,
    "rating-lists": rating_lists.run,
    "undo": _undo,
    "redo": _redo,
    **statuses.COMMANDS,
    **entries.COMMANDS,
    **directors.COMMANDS,
    **backups.COMMANDS,
    **self_test.COMMANDS,
}
