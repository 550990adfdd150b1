"""Bring player lists and whole tournaments into an event, all or nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sqlalchemy import select

from tdapp.director import event, matches
from tdapp.director.desk import Desk, Work
from tdapp.director.presets import Preset
from tdapp.director.registration import RankEffect, correcting_rank, new_entry, warn_about
from tdapp.director.stage import read_rules
from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.proposal import Pairing
from tdapp.engine.seating import seat
from tdapp.engine.snapshot import Attendance
from tdapp.engine.words import count, fold, full_name, listing
from tdapp.exchange.detect import read_source
from tdapp.exchange.player_list import read_player_list
from tdapp.exchange.records import PlayerList, PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.text import read_bytes
from tdapp.models.event import Player
from tdapp.models.play import Round, SitOut, SitOutKind
from tdapp.models.tournament import Entry, Skip, Stage

__all__ = ["PlayerList", "PlayerRecord", "TournamentRecord", "read_bytes", "read_player_list", "read_source"]

_TEXTS = (
    "family_name",
    "given_name",
    "latin_name",
    "club",
    "country",
    "school",
    "team",
    "birth_date",
    "sex",
    "contact",
)


def is_event_file(path: Path) -> bool:
    """Whether it is meant as an event, however damaged, and not as another program's file."""
    return path.suffix.lower() == ".tdapp" or read_bytes(path).startswith(b"SQLite format 3")


def import_source(desk: Desk, stage_id: int, source: PlayerList | TournamentRecord, name: str) -> None:
    if isinstance(source, PlayerList):
        import_players(desk, stage_id, source, name)
    else:
        import_tournament(desk, source, name)


def import_players(desk: Desk, stage_id: int, source: PlayerList, name: str, *, checked_in: bool = True) -> None:
    """Add the list's players, and update those who are there already. Rows of one list never merge."""
    with desk.command() as work:
        rules = read_rules(desk, stage_id)
        scale = rules.profile.name
        found = _recognise(work, source.players, name)
        entries = {
            entry.members[0].player_id: entry
            for entry in work.session.scalars(select(Entry).filter_by(tournament_id=rules.tournament_id))
        }
        added, reranked = [], []
        for record, known in zip(source.players, found, strict=True):
            player = known or Player()
            if known is None:
                _fill(player, record, scale)
            else:
                with correcting_rank(desk, work, player, scale, RankEffect(False, False)) as touched:
                    _fill(player, record, scale)
                reranked += [record.name] * bool(touched)
            entry = entries.get(player.id)
            if entry is None:
                entry = new_entry(
                    rules.tournament_id,
                    player,
                    checked_in=checked_in if record.checked_in is None else record.checked_in,
                )
                added.append(entry)
            elif record.checked_in and entry.attendance is Attendance.EXPECTED:
                entry.attendance = Attendance.HERE
            entry.correction = record.correction or entry.correction or 0
        work.session.add_all(added)
        work.session.flush()
        work.warnings += source.notices
        if reranked:
            work.warnings.append(
                f"New ranks for {listing(reranked)}, who have already played. Their start scores and handicaps stay."
            )
        warn_about(desk, work, stage_id, [entry.id for entry in added])
        work.label = f"Import {name}: {count(len(added), 'player')} added, {len(found) - len(added)} already entered"


def import_tournament(desk: Desk, record: TournamentRecord, name: str) -> int:
    """Add it as another tournament of the event. Returns the id of its stage."""
    with desk.command(
        f"Import {name}: {count(len(record.players), 'player')}, {count(len(record.rounds), 'round')}"
    ) as work:
        preset = Preset(record.name, record.system, record.profile, settings=record.settings)
        stage_id = event.add_tournament(desk, preset, name=record.name or name)
        rules = read_rules(desk, stage_id)
        if rules.settings.rounds < len(record.rounds):
            event.change_settings(desk, stage_id, {"rounds": str(len(record.rounds))})
            work.warnings.append(f"The file has games in {len(record.rounds)} rounds, so that many are planned.")
        work.get(Stage, stage_id).tournament.game_rules = dict(record.game_rules)
        entries = []
        for player_record, known in zip(record.players, _recognise(work, record.players, None), strict=True):
            # Someone known under another strength or club stays two players, so that neither tournament changes.
            player = known if known and _agrees(known, player_record, record.profile) else Player()
            if player is not known:
                _fill(player, player_record, record.profile)
            entries.append(new_entry(rules.tournament_id, player, checked_in=player_record.checked_in is not False))
            entries[-1].correction = player_record.correction
        work.session.add_all(entries)
        work.session.flush()
        ids = [entry.id for entry in entries]
        planned = max(rules.settings.rounds, len(record.rounds))
        work.session.add_all(
            Skip(stage_id=stage_id, entry_id=entry, round_number=number)
            for position, (entry, player_record) in enumerate(zip(ids, record.players, strict=True))
            for number in sorted(player_record.skips)
            if number <= planned and not (number <= len(record.rounds) and position in record.rounds[number - 1].placed)
        )
        for number, round_record in enumerate(record.rounds, 1):
            _import_round(work, matches.round_row(work.session, stage_id, number), round_record, record.players, ids)
        matches.fix_placements(desk, stage_id)
        work.warnings += record.notices
        warn_about(desk, work, stage_id, ids)
        return stage_id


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


def prepared(
    record: TournamentRecord, *, before_round: int | None = None, settings: Mapping[str, str] | None = None
) -> TournamentRecord:
    """The tournament as it stood before a round was drawn, and with some settings changed."""
    if before_round is not None and not 1 <= before_round <= len(record.rounds) + 1:
        raise Refusal(
            f"The file has {count(len(record.rounds), 'round')}, so there is no round {before_round} to start at."
        )
    rounds = record.rounds if before_round is None else record.rounds[: before_round - 1]
    return replace(record, rounds=rounds, settings={**record.settings, **(settings or {})})


def _import_round(
    work: Work, round_: Round, record: RoundRecord, players: Sequence[PlayerRecord], ids: Sequence[int]
) -> None:
    round_.published = True
    # Two games at one table, or one at table 0, get the lowest tables that the round leaves free.
    tables = seat([[game.table] * bool(game.table) for game in record.games], (), {game.table for game in record.games})
    for game, table in zip(record.games, tables, strict=True):
        match = matches.new_match(round_, Pairing(ids[game.first], ids[game.second], game.handicap), table)
        matches.set_result(match.games[0], game.result)
        work.session.add(match)
    waiting = (i for i, player in enumerate(players) if i not in record.placed and round_.number not in player.skips)
    for positions, kind in ((record.byes, SitOutKind.PAIRING_BYE), (waiting, SitOutKind.UNASSIGNED)):
        work.session.add_all(SitOut(round_id=round_.id, entry_id=ids[position], kind=kind) for position in positions)


def _fill(player: Player, record: PlayerRecord, scale: str) -> None:
    """What the record leaves blank stays as it is."""
    for key in _TEXTS:
        if value := getattr(record, key):
            setattr(player, key, value)
    player.federation_ids = {**(player.federation_ids or {}), **record.federation_ids}
    player.custom = {**(player.custom or {}), **record.custom}
    strength = player.strength(scale)
    strength.rank = record.rank or strength.rank
    strength.rating = strength.rating if record.rating is None else record.rating


def _agrees(player: Player, record: PlayerRecord, scale: str) -> bool:
    strengths = [(s.rank, s.rating) for s in player.strengths if s.scale == scale]
    same = all(getattr(player, key) == getattr(record, key) for key in ("family_name", "given_name", "club", "country"))
    return same and strengths == [(record.rank, record.rating)]


def _recognise(work: Work, records: Sequence[PlayerRecord], name: str | None) -> list[Player | None]:
    """Whom of the event's players each record stands for: by federation id, or else by name and club.

    A doubtful match is refused in the name of the file. Without a name, it counts as a new player.
    """
    by_id: dict[tuple[str, str], list[Player]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[Player]] = defaultdict(list)
    for player in work.session.scalars(select(Player)):
        by_name[fold(full_name(player.family_name, player.given_name)), fold(player.club)].append(player)
        for federation_id in player.federation_ids.items():
            by_id[federation_id].append(player)
    found: list[Player | None] = []
    claims: dict[int, PlayerRecord] = {}
    problems = []
    for record in records:
        ids = record.federation_ids
        candidates = list({p.id: p for key in ids.items() for p in by_id[key]}.values()) or [
            player
            for player in by_name[fold(record.name), fold(record.club)]
            if not ids.keys() & player.federation_ids.keys()
        ]
        if len(candidates) > 1:
            problems.append(
                f"Line {record.line}: {record.name} is ambiguous, and matches {len(candidates)} entered players."
            )
            candidates = []
        elif candidates and (rival := claims.setdefault(candidates[0].id, record)) is not record:
            problems.append(
                f"Line {record.line}: {record.name} is ambiguous, and matches the same player as line {rival.line}."
            )
            candidates = []
        found.append(candidates[0] if candidates else None)
    if problems and name is not None:
        raise BadFile(name, [*problems, "Tell them apart by club or by federation id, or leave those lines out."])
    return found
