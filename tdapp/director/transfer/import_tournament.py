"""Take over another program's tournament, all or nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.core.work import Work
from tdapp.director.people.player_matching import fill_player, recognise
from tdapp.director.people.registration import new_entry, warn_about
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import matches
from tdapp.director.setup import event
from tdapp.director.transfer.import_evening import import_evening
from tdapp.director.transfer.import_facts import import_facts, irregularities
from tdapp.director.transfer.import_teams import import_teams
from tdapp.engine.errors import Refusal
from tdapp.engine.game.countries import country_key
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.seating import seat
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, decimal
from tdapp.exchange.base.records import PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.kickertool.reader import EveningRecord
from tdapp.models.event import Player
from tdapp.models.play import Round, SitOut, SitOutKind
from tdapp.models.tournament import Skip, Stage


def import_tournament(desk: Desk, record: TournamentRecord, name: str) -> int:
    """Add it as another tournament of the event. Returns the id of its stage."""
    with desk.command(
        f"Import {name}: {count(len(record.players), 'player')}, {count(len(record.rounds), 'round')}"
    ) as work:
        by_date = record.by_date if event.details(desk).start_date != record.start_date else {}
        preset = Preset(record.name, record.system, record.profile, settings={**by_date, **record.settings})
        stage_id = event.add_tournament(desk, preset, name=record.name or name)
        rules = read_rules(desk, stage_id)
        if rules.settings.rounds < len(record.rounds) and Action.PLAN_ROUNDS in rules.actions:
            event.change_settings(desk, stage_id, {"rounds": str(len(record.rounds))})
            work.warnings.append(f"The file has games in {len(record.rounds)} rounds, so that many are planned.")
        tournament = work.get(Stage, stage_id).tournament
        tournament.game_rules = dict(record.game_rules)
        tournament.band_breaks = [decimal(weakest) for weakest in record.band_breaks]
        days = [day and day.isoformat() for day in (record.start_date, record.end_date)]
        tournament.origin = {**record.origin, "details": {"venue": record.venue, "days": days}}
        entries = []
        for player_record, known in zip(record.players, recognise(work, record.players, None), strict=True):
            # Someone known under another strength or club stays two players, so that neither tournament changes.
            player = known if known and _agrees(known, player_record, record.profile) else Player()
            if player is not known:
                fill_player(player, player_record, record.profile)
            entry = new_entry(rules.tournament_id, player, checked_in=player_record.checked_in is not False)
            entry.attendance = Attendance.WITHDRAWN if player_record.withdrawn else entry.attendance
            entry.correction, entry.standby = player_record.correction, player_record.standby
            entry.origin = dict(player_record.origin)
            entries.append(entry)
        work.session.add_all(entries)
        work.session.flush()
        ids = [entry.id for entry in entries]
        planned = max(rules.settings.rounds, len(record.rounds))
        work.session.add_all(
            Skip(stage_id=stage_id, entry_id=entry, round_number=number, points=player_record.asked_byes.get(number))
            for position, (entry, player_record) in enumerate(zip(ids, record.players, strict=True))
            for number in sorted(player_record.skips)
            if number <= planned and not (number <= len(record.rounds) and position in record.rounds[number - 1].placed)
        )
        import_facts(work, record, work.get(Stage, stage_id), ids)
        for number, round_record in enumerate(record.rounds, 1):
            round_ = matches.round_row(work.session, stage_id, number)
            round_.published = rules.system.is_scheduled or not _is_half_paired(record, number)
            _import_round(work, round_, round_record, record.players, ids)
            if not round_.published:
                work.warnings.append(f"Round {number} is only partly paired and has no result, so it is a draft.")
        matches.fix_placements(desk, stage_id)
        if record.rounds:
            # This fixes what would otherwise follow the field, such as a suggested bar.
            event.change_settings(desk, stage_id, {})
        work.warnings += record.notices
        if not rules.system.is_scheduled:
            work.warnings += irregularities(record)
        work.warnings += event.cautions(desk, stage_id)
        warn_about(desk, work, stage_id, ids)
        if isinstance(record, EveningRecord):
            import_evening(desk, record, stage_id, ids)
        if record.teams:
            import_teams(desk, record, stage_id, [entry.members[0].player_id for entry in entries])
        return stage_id


def prepared(
    record: TournamentRecord, *, before_round: int | None = None, settings: Mapping[str, str] | None = None
) -> TournamentRecord:
    """The tournament as it stood before a round was drawn, and with some settings changed."""
    if before_round is not None and not 1 <= before_round <= len(record.rounds) + 1:
        raise Refusal(
            f"The file has {count(len(record.rounds), 'round')}, so there is no round {before_round} to start at."
        )
    rounds = record.rounds if before_round is None else record.rounds[: before_round - 1]
    # Whoever was in a round that is dropped had not withdrawn yet.
    later = frozenset[int]().union(*(round_.placed for round_ in record.rounds[len(rounds) :]))
    players = tuple(replace(p, withdrawn=False) if n in later else p for n, p in enumerate(record.players))
    penalties = tuple(penalty for penalty in record.penalties if penalty.round < (before_round or penalty.round + 1))
    order = record.order if rounds == record.rounds else ()
    settings = {**record.settings, **(settings or {})}
    return replace(record, players=players, rounds=rounds, penalties=penalties, settings=settings, order=order)


def _is_half_paired(record: TournamentRecord, number: int) -> bool:
    """Whether the other program was saved while its last round was being made."""
    round_ = record.rounds[number - 1]
    if number < len(record.rounds) or not round_.games or any(game.result for game in round_.games):
        return False
    due = (
        position
        for position, player in enumerate(record.players)
        if player.checked_in is not False and not (player.withdrawn or player.standby or number in player.skips)
    )
    return len(set(due) - round_.placed) > 1


def _import_round(
    work: Work, round_: Round, record: RoundRecord, players: Sequence[PlayerRecord], ids: Sequence[int]
) -> None:
    # Two games at one table, or one at table 0, get the lowest tables that the round leaves free.
    tables = seat(
        [[game.table] if game.table else [] for game in record.games], (), {game.table for game in record.games}
    )
    for game, table in zip(record.games, tables, strict=True):
        match = matches.new_match(round_, Pairing(ids[game.first], ids[game.second], game.handicap), table)
        matches.set_result(match.games[0], game.result)
        match.games[0].komi, match.games[0].unrated = game.komi, game.unrated
        work.session.add(match)
    waiting = (i for i, player in enumerate(players) if i not in record.placed and round_.number not in player.skips)
    for positions, kind in (
        (record.byes, SitOutKind.PAIRING_BYE),
        (waiting if round_.published else (), SitOutKind.UNASSIGNED),
    ):
        work.session.add_all(SitOut(round_id=round_.id, entry_id=ids[position], kind=kind) for position in positions)


def _agrees(player: Player, record: PlayerRecord, scale: str) -> bool:
    strengths = [(s.rank, s.rating) for s in player.strengths if s.scale == scale]
    same = all(getattr(player, key) == getattr(record, key) for key in ("family_name", "given_name", "club"))
    same = same and country_key(player.country, PROFILES[scale]) == country_key(record.country, PROFILES[scale])
    return same and strengths == [(record.rank, record.rating)]
