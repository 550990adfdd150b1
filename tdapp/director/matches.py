"""Write matches and byes. The draw, the director's own changes and imports all save through here."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from tdapp.director.desk import Desk, Work
from tdapp.director.seats import free_tables
from tdapp.director.stage import StageData, read_stage
from tdapp.engine.proposal import Bye, Compromise, Flag, Pairing
from tdapp.engine.results import Result
from tdapp.models.play import Ending, Game, GameSide, Match, Round, Side, SideEntry, SitOut, SitOutKind
from tdapp.models.tournament import Placement


def round_row(session: Session, stage_id: int, number: int) -> Round:
    """The round, begun as a draft if it does not exist."""
    round_ = session.scalar(select(Round).filter_by(stage_id=stage_id, number=number))
    if round_ is None:
        round_ = Round(stage_id=stage_id, number=number, published=False, drawn_from="")
        session.add(round_)
        session.flush()
    return round_


def new_match(round_: Round, pairing: Pairing, table: int | None) -> Match:
    return Match(
        stage_id=round_.stage_id,
        round_id=round_.id,
        table_number=table,
        explanation=explanation(pairing),
        sides=[
            Side(position=position, entries=[SideEntry(entry_id=entry)])
            for position, entry in enumerate((pairing.first, pairing.second))
        ],
        games=[Game(handicap=pairing.handicap, sides=[GameSide(position=side, role=side) for side in (0, 1)])],
    )


def add_matches(work: Work, data: StageData, round_: Round, pairings: Sequence[Pairing]) -> list[Match]:
    """Seat new games at the lowest free tables, leaving every other game where it is."""
    pairs = [(pairing.first, pairing.second) for pairing in pairings]
    tables = free_tables(work.session, data, round_, pairs)
    clear_sit_outs(work.session, round_, [entry for pair in pairs for entry in pair])
    matches = [new_match(round_, pairing, table) for pairing, table in zip(pairings, tables, strict=True)]
    for match in matches:
        match.amended = round_.published
    work.session.add_all(matches)
    return matches


def rewrite(match: Match, pairing: Pairing) -> None:
    """Put other players, colours or handicap on a match, which keeps its table."""
    for side, entry in zip(match.sides, (pairing.first, pairing.second), strict=True):
        side.entries[0].entry_id = entry
    if match.games[0].handicap != pairing.handicap:
        match.games[0].handicap, match.games[0].komi = pairing.handicap, None
    match.explanation = explanation(pairing)
    match.amended = match.round is not None and match.round.published


def set_result(game: Game, result: Result | None, *, provisional: bool = False) -> None:
    game.ending = None if result is None else Ending.FORFEIT if result.forfeit else Ending.PLAYED
    game.provisional = provisional and result is not None
    for side in game.sides:
        side.score = None if result is None else result.scores[side.position]


def add_bye(session: Session, round_: Round, bye: Bye, kind: SitOutKind) -> None:
    clear_sit_outs(session, round_, [bye.entrant])
    session.add(SitOut(round_id=round_.id, entry_id=bye.entrant, kind=kind, explanation=explanation(bye)))


def leave_waiting(session: Session, round_: Round, entries: Collection[int]) -> None:
    """Record that these entries are here with no game. In a draft that goes without saying."""
    clear_sit_outs(session, round_, entries)
    if round_.published:
        session.add_all(SitOut(round_id=round_.id, entry_id=entry, kind=SitOutKind.UNASSIGNED) for entry in entries)


def clear_sit_outs(session: Session, round_: Round, entries: Collection[int]) -> None:
    session.execute(delete(SitOut).where(SitOut.round_id == round_.id, SitOut.entry_id.in_(entries)))


def delete_matches(session: Session, match_ids: Iterable[int]) -> None:
    session.execute(delete(Match).where(Match.id.in_(list(match_ids))))


def fix_placements(desk: Desk, stage_id: int) -> None:
    """An entry has a placement exactly while it has a game or a bye in a published round."""
    with desk.command() as work:
        snapshot = read_stage(desk, stage_id).snapshot
        drawn = {entry for round_ in snapshot.rounds if round_.published for entry in round_.placed}
        placed = set(work.session.scalars(select(Placement.entry_id).filter_by(stage_id=stage_id)))
        work.session.execute(
            delete(Placement).where(Placement.stage_id == stage_id, Placement.entry_id.in_(placed - drawn))
        )
        work.session.add_all(
            Placement(stage_id=stage_id, entry_id=entry, start_rank=snapshot.by_id[entry].start_rank)
            for entry in sorted(drawn - placed)
        )


def explanation(game: Pairing | Bye) -> dict[str, Any]:
    if not game.reasons:
        return {}
    return {"reasons": list(game.reasons), "flags": [[flag.kind.value, flag.text] for flag in game.flags]}


def read_explanation(stored: dict[str, Any]) -> tuple[tuple[str, ...], tuple[Flag, ...]]:
    flags = tuple(Flag(Compromise(kind), text) for kind, text in stored.get("flags", ()))
    return tuple(stored.get("reasons", ())), flags
