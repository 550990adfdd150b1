"""The commands for the event as a whole: status, locks, summary, log, check and copy."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from tdapp.cli.events.directors import director_json
from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.opening import changing, reading, report
from tdapp.cli.kit.output import blanks_as_null, print_json, print_table
from tdapp.cli.kit.usage import WrongUsage
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Refusal

if TYPE_CHECKING:
    from tdapp.director.oversight.game_list import GameRow
    from tdapp.director.oversight.statuses import Situation
    from tdapp.director.oversight.summary import Summary, TournamentSummary
    from tdapp.director.setup.event import LogEntry

_LOCKS = ("registration", "challenges", "read-only")
_ONLY_THEIRS = "only what concerns this player"


def _status_options(sub: ArgumentParser) -> None:
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--to", choices=[status.value for status in Status], help="through every step between")
    how.add_argument("--resume", nargs="?", const="", metavar="REASON", help="reopen, resume or restore it")


@command("status", "show the status and what blocks the next step, or take a step", _status_options, prints=True)
def _status(arguments: Namespace) -> None:
    from tdapp.director.oversight import statuses

    if arguments.to or arguments.resume is not None:
        with changing(arguments) as at:
            if arguments.to:
                statuses.go_to(*at, Status(arguments.to))
            else:
                statuses.resume(*at, arguments.resume)
        return
    with reading(arguments) as at:
        now, coming = statuses.situation(*at), statuses.next_status(*at)
        findings = statuses.findings(*at, coming) if coming else []
    if arguments.json:
        checks = [{"text": each.text, "blocks": each.blocks, "fix": each.fix.name.lower()} for each in findings]
        print_json(_situation_json(now) | {"next": coming, "checks": checks})
        return
    print(f"{now.name}: {', '.join([now.status.label.lower(), *now.locks])}")
    if coming:
        print(f"Next: {coming.value}{' (blocked)' if any(each.blocks for each in findings) else ''}")
    for finding in findings:
        print(f"  {finding.weight.name.capitalize()}: {finding.text}")


def _situation_json(now: "Situation") -> dict[str, object]:
    return {
        "name": now.name,
        "status": now.status,
        "scope": now.scope,
        "registration_closed": now.registration_closed,
        "no_challenges": now.no_challenges,
        "read_only": now.read_only,
        "lock_note": now.lock_note,
        "unrated": now.unrated,
    }


def _lock_options(sub: ArgumentParser) -> None:
    sub.add_argument("lock", choices=_LOCKS, help="read-only holds for the whole event")
    sub.add_argument("--lift", action="store_true")
    sub.add_argument("--note", metavar="TEXT", help="for whoever runs into a lock")


@command("lock", "set or lift a lock", _lock_options)
def _lock(arguments: Namespace) -> None:
    from tdapp.director.oversight import statuses

    on = not arguments.lift
    with changing(arguments) as (desk, stage_id):
        if arguments.lock == "read-only":
            statuses.set_read_only(desk, on, arguments.note)
            return
        which = "registration_closed" if arguments.lock == "registration" else "no_challenges"
        statuses.set_locks(desk, stage_id, **{which: on})
        locking = desk.last_change
        statuses.set_read_only(desk, note=arguments.note)
        desk.last_change = locking if locking.label else desk.last_change


def _final_results_options(sub: ArgumentParser) -> None:
    sub.add_argument("--player", type=int, metavar="PLAYER_ID")
    sub.add_argument("--comment", metavar="TEXT", help="printed beside their place")
    sub.add_argument("--note", metavar="TEXT", help="never printed")


@command("final-results", "show the results that closing stored, or remark on one", _final_results_options, prints=True)
def _final_results(arguments: Namespace) -> None:
    from tdapp.director.oversight import closing
    from tdapp.director.reading.stage import read_rules

    remarks = arguments.comment is not None or arguments.note is not None
    if remarks != (arguments.player is not None):
        raise WrongUsage("--player goes with --comment or --note.")
    if remarks:
        with changing(arguments) as (desk, stage_id):
            theirs = [row for row in closing.stored_results(desk, stage_id) if arguments.player in row.players]
            if not theirs:
                raise Refusal(f"Player {arguments.player} has no final result in this tournament.")
            closing.annotate(desk, theirs[0].entry, comment=arguments.comment, note=arguments.note)
        return
    with reading(arguments) as at:
        rows, ratings = closing.stored_results(*at), read_rules(*at).ratings
    if arguments.json:
        print_json(
            [
                blanks_as_null(
                    {
                        "players": row.players,
                        "place": row.place,
                        "name": row.name,
                        "stage": row.stage,
                        "rank": row.rank,
                        "rating": row.rating,
                        "disqualified": row.disqualified,
                        "comment": row.comment,
                        "note": row.note,
                    }
                )
                for row in rows
            ]
        )
        return
    print_table(
        ("Place", "Name", "Rank", "Rating", "Reached", "Comment"),
        ((r.place, r.name, r.rank, ratings.text(r.rating, r.rank) or None, r.stage, r.remark) for r in rows),
    )


def _summary_options(sub: ArgumentParser) -> None:
    sub.add_argument("--player", type=int, metavar="PLAYER_ID", help=_ONLY_THEIRS)


@command("summary", "show the event at a glance, and all its games", _summary_options, scope=Scope.EVENT, prints=True)
def _summary(arguments: Namespace) -> None:
    from tdapp.director.oversight.game_list import games
    from tdapp.director.oversight.summary import people, summary

    with reading(arguments) as (desk, _):
        found, rows = summary(desk), games(desk, player=arguments.player)
        if arguments.player not in (None, *(person.id for person in people(desk))):
            raise Refusal(f"There is no player {arguments.player}.")
    if arguments.json:
        print_json(_summary_json(found) | {"games": [_game_json(row) for row in rows]})
        return
    print(*(f"{name}: {text}" for name, text in found.lines), "", sep="\n")
    print_table(("Match", "Game", "Result", "Notes"), ((r.match, r.title, r.result, ", ".join(r.marks)) for r in rows))


def _summary_json(found: "Summary") -> dict[str, object]:
    return {
        "details": {
            "name": found.details.name,
            "venue": found.details.venue,
            "director": found.details.director,
            "start_date": found.details.start_date,
            "end_date": found.details.end_date,
        },
        "directors": [director_json(row) for row in found.directors],
        "last_change": found.last_change and _log_json(found.last_change),
        "open_incidents": found.open_incidents,
        "tournaments": [_tournament_json(each) for each in found.tournaments],
    }


def _tournament_json(tournament: "TournamentSummary") -> dict[str, object]:
    return {
        "name": tournament.name,
        "system": tournament.system,
        "status": tournament.status,
        "scope": tournament.scope,
        "progress": tournament.progress,
        "entries": tournament.entries,
        "locks": tournament.locks,
        "rated": tournament.rated,
        "game_rules": tournament.game_rules,
        "winners": tournament.winners,
    }


def _game_json(row: "GameRow") -> dict[str, object]:
    return blanks_as_null(
        {
            "match": row.match,
            "stage": row.stage,
            "round": row.round,
            "day": row.day,
            "table": row.table,
            "marks": row.marks,
        }
    ) | {"sides": row.players_by_side, "names": row.sides, "result": row.code}


def _log_options(sub: ArgumentParser) -> None:
    sub.add_argument("--find", default="", metavar="WORDS", help="in the text, the time or the director's name")
    sub.add_argument("--player", type=int, metavar="PLAYER_ID", help=_ONLY_THEIRS)


@command("log", "list every change", _log_options, scope=Scope.EVENT, prints=True)
def _log(arguments: Namespace) -> None:
    from tdapp.director.oversight import logbook

    with reading(arguments) as (desk, _):
        entries = logbook.search(desk, arguments.find, player=arguments.player)
    if arguments.json:
        print_json([_log_json(entry) for entry in entries])
    else:
        print_table(("No.", "When", "Who", "What"), ((e.number, e.at, e.who, logbook.in_full(e)) for e in entries))


def _log_json(entry: "LogEntry") -> dict[str, object]:
    return {
        "number": entry.number,
        "at": entry.at,
        "text": entry.text,
        "who": entry.who,
        "role": entry.role,
        "effects": entry.effects,
        "players": entry.players,
    }


@command("check", "verify the file and every invariant", scope=Scope.EVENT, prints=True)
def _check(arguments: Namespace) -> None:
    from tdapp.director.oversight.check import check_file

    problems = check_file(arguments.event)
    if arguments.json:
        print_json({"problems": problems})
    if problems:
        raise Refusal("\n".join(problems))
    if not arguments.json:
        print("No problems found.")


def _copy_options(sub: ArgumentParser) -> None:
    sub.add_argument("old", type=Path, metavar="OLD", help="the event to copy")
    sub.add_argument("--name", default="", metavar="TEXT")
    sub.add_argument("--no-players", action="store_true")


@command("copy", "create an event from an old one's settings and players", _copy_options, scope=Scope.EVENT)
def _copy(arguments: Namespace) -> None:
    from tdapp.director.opening.next_event import copy_event

    with copy_event(arguments.event, arguments.old, name=arguments.name, players=not arguments.no_players) as desk:
        report(desk, arguments)
