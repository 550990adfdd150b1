"""Write matches and byes. The draw, the director's own changes and imports all save through here."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, object_session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.reading.stage_rows import result_of
from tdapp.director.rounds import line_ups
from tdapp.director.rounds.table_choice import free_tables
from tdapp.engine.game.results import Result
from tdapp.engine.stage.matchplay import white_in_series
from tdapp.engine.stage.proposal import Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.snapshot import Entrant
from tdapp.engine.text import say_n
from tdapp.engine.words import listing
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


def new_match(round_: Round, pairing: Pairing, table: int | None, boards: int = 1) -> Match:
    return match_row(round_.stage_id, round_.id, pairing, table, boards)


def match_row(stage_id: int, round_id: int | None, pairing: Pairing, table: int | None, boards: int = 1) -> Match:
    return Match(
        stage_id=stage_id,
        round_id=round_id,
        table_number=table,
        slot=pairing.slot,
        explanation=explanation(pairing),
        sides=[
            Side(position=position, entries=[SideEntry(entry_id=entry) for entry in side])
            for position, side in enumerate(pairing.sides)
        ],
        games=[_new_game(number, pairing.handicap, len(pairing.sides)) for number in range(1, boards + 1)],
    )


def add_matches(work: Work, data: StageData, round_: Round, pairings: Sequence[Pairing]) -> list[Match]:
    """Seat new games at the lowest free tables, leaving every other game where it is."""
    if data.rules.has_fixed_field:
        store_placements(work.session, data, data.snapshot.entrants)
    pairs = [pairing.entrants for pairing in pairings]
    tables = free_tables(work.session, data, round_, pairs)
    clear_sit_outs(work.session, round_, [entry for pair in pairs for entry in pair])
    matches = [
        new_match(round_, _in_full(data, pairing), table, data.snapshot.settings.boards)
        for pairing, table in zip(pairings, tables, strict=True)
    ]
    for match in matches:
        match.amended = round_.published
    work.session.add_all(matches)
    if (boards := data.snapshot.settings.boards) > 1:
        for match in matches:
            line_ups.line_up(work.session, match, {})
        if short := [data.name(e) for pair in pairs for e in pair if len(data.labels[e].players) < boards]:
            work.warnings.append(
                say_n(
                    "A match has {n} board, and these have too few players: {names}. Their last boards are empty. "
                    "Add players to them, or enter a forfeit on those boards.",
                    "A match has {n} boards, and these have too few players: {names}. Their last boards are empty. "
                    "Add players to them, or enter a forfeit on those boards.",
                    boards,
                    names=listing(short),
                )
            )
    return matches


def rewrite(data: StageData, match: Match, pairing: Pairing) -> None:
    """Put other players, colours or handicap on a match, which keeps its table."""
    session, new = object_session(match), [side[0] for side in pairing.sides]
    assert session is not None
    has_boards = data.snapshot.settings.boards > 1
    old, kept = [side.entries[0].entry_id for side in match.sides], line_ups.orders(session, match)
    for side, entries in zip(match.sides, _in_full(data, pairing).sides, strict=True):
        del side.entries[len(entries) :]
        side.entries += [SideEntry() for _ in entries[len(side.entries) :]]
        for held, entry in zip(side.entries, entries, strict=True):
            held.entry_id = entry
    if has_boards and old != new:
        # A team that stays in the match keeps its line-up, and in a handicap game the stronger keeps White.
        for game in (game for game in match.games if game.handicap and old == new[::-1]):
            line_ups.give_white(game, game.sides[1].role)
        line_ups.line_up(session, match, kept, kept if old == new[::-1] else None)
    elif match.games[0].handicap != pairing.handicap:
        for game in match.games[:1] if has_boards else match.games:
            game.handicap, game.komi = pairing.handicap, None
            line_ups.give_white(game, white_in_series(game.number - 1, game.handicap))
    match.explanation = explanation(pairing)
    match.amended = match.round is not None and match.round.published


def results_of(match: Match) -> list[Result | None]:
    return [result_of(game.ending, [side.score for side in game.sides], game.margin) for game in match.games]


def set_results(match: Match, results: Sequence[Result | None], *, provisional: bool = False) -> None:
    """Store one result for each game, adding or removing games so that the match has as many."""
    del match.games[len(results) :]
    numbers = range(len(match.games) + 1, len(results) + 1)
    match.games += [_new_game(number, match.games[0].handicap, len(match.sides)) for number in numbers]
    for game, result in zip(match.games, results, strict=True):
        set_result(game, result, provisional=provisional and game is match.games[-1])


def set_result(game: Game, result: Result | None, *, provisional: bool = False) -> None:
    game.ending, game.margin, game.provisional = None, None, provisional and result is not None
    if result is not None:
        void = Ending.ANNULLED if result.annulled else Ending.VOID
        endings = {Ending.FORFEIT: result.forfeit, Ending.TIME: result.on_time, void: result.void}
        game.ending, game.margin = next((e for e, so in endings.items() if so), Ending.PLAYED), result.margin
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
    """A fixed field is placed while the stage has a round. Otherwise an entry is, while it is in a published one."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        snapshot = data.snapshot
        if not data.system.in_rounds:
            return
        due = {entry for round_ in snapshot.rounds if round_.published for entry in round_.placed}
        if data.rules.has_fixed_field and (snapshot.rounds or data.rules.arranged):
            due = set(data.with_partners(snapshot.by_id))
        work.session.execute(delete(Placement).where(Placement.stage_id == stage_id, Placement.entry_id.not_in(due)))
        store_placements(work.session, data, [entrant for entrant in snapshot.entrants if entrant.id in due])


def store_placements(session: Session, data: StageData, entrants: Iterable[Entrant]) -> None:
    """Place the entrants who have no placement yet. A scheduled stage places only those who have a spot."""
    placed = set(session.scalars(select(Placement.entry_id).filter_by(stage_id=data.rules.stage_id)))
    if data.system.has_numbers:
        for row in session.scalars(select(Placement).filter_by(stage_id=data.rules.stage_id)):
            spot = data.entrant(row.entry_id).spot
            row.pool, row.number = (spot.pool, spot.number) if spot else (None, None)
    session.add_all(
        Placement(
            stage_id=data.rules.stage_id,
            entry_id=entry,
            start_rank=entrant.start_rank,
            seed=entrant.origin and entrant.origin.order,
            pool=entrant.spot.pool if entrant.spot and entry == entrant.id else None,
            number=entrant.spot.number if entrant.spot and entry == entrant.id else None,
        )
        for entrant in entrants
        if entrant.id not in placed and data.system.has_place_for(entrant)
        for entry in data.with_partners([entrant.id])
    )


def explanation(game: Pairing | Bye) -> dict[str, Any]:
    if not game.reasons:
        return {}
    return {"reasons": list(game.reasons), "flags": [[flag.kind.value, flag.text] for flag in game.flags]}


def read_explanation(stored: dict[str, Any]) -> tuple[tuple[str, ...], tuple[Flag, ...]]:
    flags = tuple(Flag(Compromise(kind), text) for kind, text in stored.get("flags", ()))
    return tuple(stored.get("reasons", ())), flags


def _in_full(data: StageData, pairing: Pairing) -> Pairing:
    return replace(pairing, line_up=tuple(map(data.with_partners, pairing.sides))) if data.partners else pairing


def _new_game(number: int, handicap: int, sides: int) -> Game:
    """Colours alternate from game to game and from board to board, but stay where there is a handicap."""
    turned = bool(white_in_series(number - 1, handicap))
    roles = [GameSide(position=side, role=(side + turned) % sides) for side in range(sides)]
    return Game(number=number, handicap=handicap, sides=roles)
