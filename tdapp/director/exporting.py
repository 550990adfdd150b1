"""Hand a tournament to another program or a federation, and say first what the file would lack."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from sqlalchemy import select

from tdapp.director import event
from tdapp.director.admission import strength_of
from tdapp.director.desk import Desk
from tdapp.director.game_rules import Conditions as Conditions
from tdapp.director.game_rules import conditions as conditions
from tdapp.director.game_rules import set_conditions as set_conditions
from tdapp.director.printing import write_file
from tdapp.director.seasons.export import Days as Days
from tdapp.director.seasons.export import report
from tdapp.director.stage import StageData, read_stage
from tdapp.director.status import tournament_of
from tdapp.engine.errors import Refusal
from tdapp.engine.history import history
from tdapp.engine.profiles import CHESS, GO, Profile
from tdapp.engine.results import BY_CODE, Result
from tdapp.engine.snapshot import Attendance, Entrant, Round
from tdapp.engine.systems.swiss import Swiss
from tdapp.engine.words import listing
from tdapp.exchange import result_tables, tde
from tdapp.exchange.aga_results import write_aga
from tdapp.exchange.opengotha_writer import write_opengotha
from tdapp.exchange.outgoing import Outgoing, Remarks
from tdapp.exchange.records import ApartRecord, GameRecord, PenaltyRecord, PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.tde_register import FILE_NAME
from tdapp.exchange.tde_writer import write_tde
from tdapp.exchange.trf.writer import write_trf16, write_trf26
from tdapp.models.tournament import Entry, Tournament


@dataclass(frozen=True)
class Format:
    label: str
    about: str
    write: Callable[[Outgoing, Remarks], bytes | dict[str, bytes]]
    """Gives one file's content, or the files of a folder."""
    ending: Callable[[Outgoing], str]
    asks: tuple[str, ...]
    """The `Conditions` that it states."""
    game: Profile = GO
    only_for_rating: bool = False
    marks_unrated: bool = True


FORMATS = {
    "opengotha": Format(
        "OpenGotha",
        "The whole tournament, to carry on in OpenGotha or Pairgoth.",
        write_opengotha,
        lambda _: ".xml",
        ("clock",),
        marks_unrated=False,
    ),
    "egf": Format(
        "EGF table",
        "The results, for the European Go Database.",
        result_tables.write_egf,
        lambda outgoing: f".{result_tables.handicap_rule(outgoing)}",
        ("clock", "country"),
        only_for_rating=True,
    ),
    "ffg": Format(
        "FFG results",
        "The results, for the French federation.",
        result_tables.write_ffg,
        lambda _: ".tou",
        ("clock",),
        only_for_rating=True,
    ),
    "aga": Format(
        "AGA results",
        "The results, to e-mail to the AGA for rating.",
        write_aga,
        lambda _: ".txt",
        ("rules",),
        only_for_rating=True,
    ),
    "tde": Format(
        "AGA register",
        "A folder with register.tde and a file for each round, for the AGA's programs.",
        write_tde,
        lambda _: "",
        ("rules",),
        only_for_rating=True,
    ),
    "trf": Format(
        "FIDE report (TRF26)",
        "The whole tournament, for rating or to carry on in another chess program.",
        write_trf26,
        lambda _: ".trf",
        ("clock", "country"),
        CHESS,
    ),
    "trf16": Format(
        "FIDE report (TRF16)",
        "The same in the older form, for programs that do not read TRF26.",
        write_trf16,
        lambda _: ".trf",
        ("clock", "country"),
        CHESS,
    ),
}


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
        if dated := report(desk, stage_id, days):
            data = dated.data
        several = (match for round_ in data.snapshot.rounds for match in round_.matches if len(match.games) > 1)
        if next(several, None) or any(len(data.labels[e.id].players) > 1 for e in data.snapshot.entrants):
            raise Refusal(f"The format {format_.label} holds single games between two players, and no teams or series.")
        outgoing = desk.remember(("outgoing", stage_id, days), lambda _: _outgoing(desk, data))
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
    name = result_tables.ffg_name(outgoing) if format_.write is result_tables.write_ffg else outgoing.record.name
    lists = (tuple(each) for each in (remarks.missing, remarks.lost, remarks.obstacles))
    return Export(format_.label, name, format_.ending(outgoing), content, *lists)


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
    register, rounds = tde.files_in(folder) if folder.is_dir() else (None, {})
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


def _outgoing(desk: Desk, data: StageData) -> Outgoing:
    snapshot, stage_id = data.snapshot, data.rules.stage_id
    rounds = snapshot.rounds[: snapshot.published]
    positions = {entrant.id: position for position, entrant in enumerate(snapshot.entrants)}
    system, settings = data.system.name, snapshot.settings.as_text()
    rows = data.ranking().standings().rows
    values = {positions[row.entrant]: row.values for row in rows}
    if data.system.is_scheduled and data.rules.profile is GO:
        # These formats know only Swiss and McMahon, so pools and brackets go out as a Swiss by wins.
        system, swiss = Swiss.name, Swiss.defaults.as_text()
        settings = swiss | {key: settings[key] for key in swiss.keys() & settings.keys()}
        settings |= {"placement": "NBW", "wins_bye": "0"}
        turns = history(snapshot, snapshot.last_scored)
        values = {p: {"NBW": sum((t.score for t in turns[snapshot.entrants[p].id]), Fraction(0))} for p in values}
    with desk.reading() as session:
        tournament = session.get_one(Tournament, data.rules.tournament_id)
        entries = {entry.id: entry for entry in session.scalars(select(Entry).filter_by(tournament_id=tournament.id))}
        details = _details(desk, stage_id, tournament)
        record = TournamentRecord(
            name=details.name,
            system=system,
            profile=data.rules.profile.name,
            settings=settings,
            players=tuple(_player(data, entrant, entries[entrant.id], rounds) for entrant in snapshot.entrants),
            rounds=tuple(_round(data, round_, positions, tournament.unrated) for round_ in rounds),
            venue=details.venue,
            director=details.director,
            start_date=details.start_date,
            end_date=details.end_date,
            game_rules=tournament.game_rules,
            band_breaks=data.rules.band_breaks,
            origin=tournament.origin,
            apart=tuple(
                ApartRecord(tuple(positions[entry] for entry in group.members & positions.keys()), group.rounds)
                for group in snapshot.apart
            ),
            penalties=tuple(
                PenaltyRecord(positions[each.entrant], each.points, each.from_round)
                for each in data.sanctions
                if each.points and each.entrant in positions
            ),
        )
    return Outgoing(
        record,
        snapshot.entrants,
        tuple(data.name(entrant.id) for entrant in snapshot.entrants),
        values,
        snapshot.last_scored,
        bool(snapshot.play_offs),
        bool(snapshot.apart),
        {positions[row.entrant]: row.place for row in rows},
    )


def _details(desk: Desk, stage_id: int, tournament: Tournament) -> event.Details:
    """The first tournament stands for the event. Another has its own name, and any place and days that it came with."""
    details = event.details(desk)
    if next(ref.tournament for ref in event.stages(desk) if ref.id == stage_id) == 1:
        return details
    own = tournament.origin.get("details", {})
    days = [datetime.date.fromisoformat(day) if day else None for day in own.get("days", ())]
    if any(days):
        details = replace(details, start_date=days[0], end_date=days[1])
    return replace(details, name=tournament.name, venue=own.get("venue") or details.venue)


def _player(data: StageData, entrant: Entrant, entry: Entry, rounds: tuple[Round, ...]) -> PlayerRecord:
    person = entry.members[0].player
    absent = {r.number for r in rounds if entrant.id not in r.placed and entrant.id not in r.unassigned}
    return PlayerRecord(
        family_name=entrant.family_name,
        given_name=entrant.given_name,
        latin_name=person.latin_name,
        rank=data.labels[entrant.id].rank,
        rating=entrant.rating if entry.event_rating is None else strength_of(person, data.rules.profile.name).rating,
        club=entrant.club,
        country=entrant.country,
        federation_ids=dict(person.federation_ids),
        custom=dict(person.custom),
        title=entrant.title,
        birth_date=person.birth_date,
        sex=person.sex,
        correction=entrant.correction,
        skips=frozenset(absent | {number for number in entrant.skips if number > len(rounds)}),
        standby=entrant.standby,
        withdrawn=entrant.attendance is Attendance.WITHDRAWN,
        origin=entry.origin,
    )


def _plain(result: Result | None) -> Result | None:
    """These formats hold who won, and not by how much."""
    return None if result is None or result.void else Result(result.scores, result.forfeit)


def _round(data: StageData, round_: Round, positions: Mapping[int, int], all_unrated: bool) -> RoundRecord:
    games = []
    for match in round_.matches:
        game, (white, black) = match.games[0], (positions[entrant] for entrant in match.entrants)
        result = _plain(game.result)
        if game.result and (game.result.annulled or (game.result.void and data.rules.profile.fide_rules)):
            result = BY_CODE["--"]
        unrated = game.unrated or all_unrated
        games.append(GameRecord(match.table or 0, white, black, game.handicap, result, data.komi(game), unrated))
    # In a pool or a bracket a bye is only a round without a game.
    byes = () if data.system.is_scheduled else round_.byes
    return RoundRecord(tuple(games), tuple(positions[entrant] for entrant in byes))
