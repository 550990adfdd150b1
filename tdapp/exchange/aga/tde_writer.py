"""Write register.tde and the round files.

An imported tournament starts from the text that it came in, and only what has changed since is written anew.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import aga_strength, rating_of_aga
from tdapp.engine.game.results import Result
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import decimal, listing, tidy
from tdapp.exchange.aga import notation
from tdapp.exchange.aga.tde_lines import GameLine, RegisterPlayer, bye_named_in, read_game_line
from tdapp.exchange.aga.tde_reader import WINNERS, read_tde
from tdapp.exchange.aga.tde_register import FILE_NAME, RegisterText
from tdapp.exchange.base.outgoing import Outgoing, Remarks
from tdapp.exchange.base.records import PlayerRecord, RoundRecord, TournamentRecord

_LETTERS = {result: letter for letter, result in WINNERS.items()}
_NOTHING = TournamentRecord("", "swiss", "go", {}, (), ())


def write_tde(outgoing: Outgoing, remarks: Remarks) -> dict[str, bytes]:
    """The content of each file, by its name."""
    record, kept = outgoing.record, outgoing.record.origin.get("tde", {})
    register, old_rounds = RegisterText(kept.get("register", "")), kept.get("rounds", [])
    before = read_tde(register.text, FILE_NAME, [("", text) for text in old_rounds]) if kept else _NOTHING
    ids = _ids(outgoing, remarks)
    _remark(outgoing, ids, remarks)
    if remarks.obstacles:
        return {}
    _write_players(register, outgoing, before, ids)
    _write_directives(register, record, before)
    renamed = {
        player.origin["tde"]: id_ for player, id_ in zip(record.players, ids, strict=True) if "tde" in player.origin
    }
    files = {FILE_NAME: register.text}
    for number, round_ in enumerate(record.rounds, 1):
        old = old_rounds[number - 1] if number <= len(old_rounds) else f"# Round {number}\n"
        old_byes = before.rounds[number - 1].byes if number <= len(before.rounds) else ()
        known_byes = {renamed.get(before.players[player].origin["tde"], "") for player in old_byes}
        files[f"{number}.tde"] = _round_file(old, renamed, known_byes, round_, ids, outgoing)
    return {name: text.encode() for name, text in files.items()}


def _ids(outgoing: Outgoing, remarks: Remarks) -> list[str]:
    ids = {}
    for position, player in enumerate(outgoing.record.players):
        old = player.origin.get("tde", "")
        try:
            ids[position] = notation.normal_id(player.federation_ids.get("aga", ""))
        except Refusal:
            # A member's number that the director has cleared must not come back.
            ids[position] = "" if notation.member_number(old) else old
    remarks.obstacles += outgoing.sharing_an_id("AGA id", ids)
    taken = set(ids.values())
    for position in (position for position, id_ in ids.items() if not id_):
        ids[position] = notation.temporary_id(taken)
        taken.add(ids[position])
    temporary = (position for position, id_ in ids.items() if id_.startswith("TMP"))
    remarks.missing += outgoing.players_with("No AGA id, so written with a TMP id", temporary)
    return list(ids.values())


def _write_players(register: RegisterText, outgoing: Outgoing, before: TournamentRecord, ids: Sequence[str]) -> None:
    record, marks = outgoing.record, register.marks()
    imported = {player.origin["tde"]: player for player in before.players}
    changes: dict[str, RegisterPlayer | None] = dict.fromkeys(imported)
    added, stale = [], {}
    # A round file implies who was absent only together with everyone else's flags.
    as_imported = _roles(record) == _roles(before)
    for position, (player, id_) in enumerate(zip(record.players, ids, strict=True)):
        old_id = player.origin.get("tde", "")
        was = imported.get(old_id)
        stale[id_], wanted = _mark_changes(record, position, was if as_imported else None, marks.get(old_id, set()))
        line = _line(player, id_)
        if was is not None:
            old = register.find(old_id).without(stale[id_])
            name = line if (player.family_name, player.given_name) != (was.family_name, was.given_name) else old
            strength = line.strength if (player.rank, player.rating) != (was.rank, was.rating) else old.strength
            changes[old_id] = RegisterPlayer(
                id_, name.family_name, name.given_name, strength, line.club, (*old.flags, *wanted), old.comment
            )
        else:
            added.append(replace(line, flags=wanted))
    register.update(changes)
    register.relist(lambda id_, mark: None if mark in stale.get(id_, ()) else id_)
    for line in added:
        register.insert(line)


def _roles(record: TournamentRecord) -> list[tuple[str, bool, bool, frozenset[int]]]:
    played = frozenset(range(1, len(record.rounds) + 1))
    return [(p.origin.get("tde", ""), p.withdrawn, p.standby, p.skips & played) for p in record.players]


def _mark_changes(
    record: TournamentRecord, position: int, was: PlayerRecord | None, marks: set[str]
) -> tuple[set[str], tuple[str, ...]]:
    """The flags that no longer hold, and those to add."""
    player, planned = record.players[position], int(record.settings["rounds"])
    idle = {number for number, round_ in enumerate(record.rounds, 1) if position not in round_.placed}
    # Someone present with no game would be read back as the bye, unless they are on standby.
    missed = {number for number in player.skips if number <= planned} | (set() if player.standby else idle)
    holding = {
        *(f"DROP{number}" for number in missed),
        *(["DROP"] if player.withdrawn else []),
        *(["BYE"] if player.standby else []),
    }
    # tdapp keeps no absence for a round that the player was placed in, or that is not planned.
    judged = {"DROP", "BYE", *(f"DROP{n}" for n in (*idle, *range(len(record.rounds) + 1, planned + 1)))}
    implied = idle if player.withdrawn else was.skips & idle if was else set()
    wanted = holding - marks - {f"DROP{number}" for number in implied}
    return (marks & judged) - holding, tuple(sorted(wanted, key=lambda mark: (len(mark), mark)))


def _line(player: PlayerRecord, id_: str) -> RegisterPlayer:
    """# would start a comment, a comma ends the surname, and a word with a digit could pass for the strength."""
    family, given = (
        re.sub(r"(?:^| )(?=[-+−.,]?[\d½])", "_", tidy(text.replace("#", " ").replace("=", " ")))
        for text in (player.family_name.replace(",", " "), player.given_name)
    )
    strength = aga_strength(player.rank, player.rating)
    if strength is None:
        written = "30K"
    elif player.rating is not None and rating_of_aga(strength) == player.rating:
        written = decimal(strength) if strength.denominator != 1 else f"{strength}.0"
    else:
        written = notation.rank_of(strength).upper()
    return RegisterPlayer(id_, family or "_", given, written, "_".join(player.club.replace("#", " ").split()))


def _directives(record: TournamentRecord) -> dict[str, str | None]:
    settings = system_named(record.system).defaults.as_text() | dict(record.settings)
    days = dict.fromkeys(f"{day:%Y/%m/%d}" for day in (record.start_date, record.end_date) if day)
    return {
        "TOURNEY": record.name or None,
        "DATE": " ".join(days) or None,
        "RULES": record.game_rules.get("rules") or None,
        "ROUNDS": settings["rounds"],
        "HANDICAPS": "MIN" if settings["handicap_ceiling"] == "0" else "MAX",
        "MCMAHON": "" if "MMS" in settings["placement"].split(",") else None,
    }


def _write_directives(register: RegisterText, record: TournamentRecord, before: TournamentRecord) -> None:
    old = {} if before is _NOTHING else _directives(before)
    for key, value in _directives(record).items():
        if value != old.get(key):
            register.set_directive(key, value)
    if register.band_breaks != record.band_breaks:
        register.set_band_breaks(record.band_breaks)


def _round_file(
    old: str,
    renamed: Mapping[str, str],
    known_byes: set[str],
    round_: RoundRecord,
    ids: Sequence[str],
    outgoing: Outgoing,
) -> str:
    games = {}
    for game in round_.games:
        # A forfeit still has a winner. Any other result has no letter.
        letter = "?" if game.unrated else _LETTERS.get(game.result and Result(game.result.scores), "?")
        names = f" {outgoing.names[game.first]} : {outgoing.names[game.second]}"
        new = GameLine(ids[game.first], ids[game.second], letter, game.handicap, game.komi or Fraction(0), names)
        games[frozenset((new.white, new.black))] = new
    byes, lines = {ids[player]: outgoing.names[player] for player in round_.byes}, []
    unnamed = dict(byes)
    renamed_bye = any(renamed.get(bye, bye) != bye for bye in map(bye_named_in, old.split("\n")))
    for line in old.removesuffix("\n").split("\n"):
        if was := read_game_line(line):
            if now := games.pop(frozenset(renamed.get(id_, "") for id_ in (was.white, was.black)), None):
                now = replace(now, comment=was.comment)
                lines.append(line if now == was else str(now))
        elif (bye := bye_named_in(line)) not in renamed or (
            renamed[bye] == bye and (bye in byes) == (bye in known_byes)
        ):
            lines.append(line)
            unnamed.pop(bye, None)
    lines += map(str, games.values())
    players = outgoing.record.players
    # With no comment, the bye is the one player left over who is neither dropped nor on standby.
    if (
        set(byes) != known_byes
        or renamed_bye
        or any(players[at].withdrawn or players[at].standby for at in round_.byes)
    ):
        lines += (f"# BYE: {id_} {name}" for id_, name in unnamed.items())
    return "".join(f"{line}\n" for line in lines)


def _remark(outgoing: Outgoing, ids: Sequence[str], remarks: Remarks) -> None:
    record, everyone = outgoing.record, range(len(ids))
    remarks.missing += outgoing.players_with(
        "No rank or rating, so written as 30k, or left as 0.0",
        (at for at, player in enumerate(record.players) if not player.rank and player.rating is None),
    )
    decided = [(number, game, game.result) for number, game in outgoing.games if game.result]
    for what, games in (
        ("Unrated games are written as ?", [(n, g) for n, g, _ in decided if g.unrated]),
        ("Jigos and double results are written as ?", [(n, g) for n, g, r in decided if len(set(r.scores)) == 1]),
        (
            "Forfeits are written as games played",
            [(n, g) for n, g, r in decided if r.forfeit and len(set(r.scores)) > 1],
        ),
    ):
        remarks.lost += outgoing.games_with(what, games)
    lines = [(player, _line(player, id_)) for player, id_ in zip(record.players, ids, strict=True)]
    texts = [(player.name, line.name) for player, line in lines] + [(player.club, line.club) for player, line in lines]
    if changed := dict.fromkeys(f'"{old}" as "{new}"' for old, new in texts if old != new):
        remarks.lost.append(
            f"A register cannot hold some signs in names and clubs. It has {listing(changed, most=20)}."
        )
    waiting = {
        at
        for number, round_ in enumerate(record.rounds, 1)
        for at, player in enumerate(record.players)
        if at not in round_.placed and number not in player.skips and not player.standby
    }
    entrants = outgoing.entrants
    for what, players in (
        ("A round present with no game is written as an absence", sorted(waiting)),
        (
            "A register has no pause and no check-in, so the next round would include",
            outgoing.in_state([Attendance.PAUSED, *([Attendance.EXPECTED] if record.rounds else [])]),
        ),
        (
            "Start corrections, and ranks that differ from the player's own, are left out",
            [at for at in everyone if entrants[at].correction or entrants[at].rank != entrants[at].start_rank],
        ),
    ):
        remarks.lost += outgoing.players_with(what, players)
    if "tde" not in record.origin:
        remarks.lost.append("Countries, table numbers, the bar and most other settings have no place in a register.")
    if outgoing.has_play_offs:
        remarks.lost.append("Play-offs are left out.")
