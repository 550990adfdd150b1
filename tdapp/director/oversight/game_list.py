"""Every game of the event in one list, whatever its tournament, stage or system."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.seasons.games import games as dated_games
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.matchplay import code_of, shown
from tdapp.engine.words import round_and_table
from tdapp.models.play import Match
from tdapp.models.rulings import Ruling, RulingKind


@dataclass(frozen=True)
class GameRow:
    match: int
    stage_id: int
    stage: str
    """Empty where the event has only one."""
    round: int | None
    day: datetime.date | None
    """Only for a game outside any round, once it has ended."""
    table: int | None
    sides: tuple[str, ...]
    entries: tuple[tuple[int, ...], ...]
    players_by_side: tuple[tuple[int, ...], ...]
    latin_names: str
    result: str
    code: str | None
    unrated: bool
    marks: tuple[str, ...]

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(player for side in self.players_by_side for player in side)

    @property
    def when(self) -> str:
        return f"Round {self.round}" if self.round else str(self.day or "Open")

    @property
    def others(self) -> str:
        """Every side but the first."""
        return "; ".join(self.sides[1:])

    @property
    def title(self) -> str:
        where = round_and_table(self.round, self.table) if self.round else str(self.day or "")
        return ": ".join(filter(None, (self.stage, where, " against ".join(self.sides))))


def games(desk: Desk, *, player: int | None = None) -> list[GameRow]:
    """Stage by stage, in the order of play. Drafts are left out."""
    with desk.reading():
        rows = [row for ref in event.stages(desk) for row in games_of_stage(desk, ref.id)]
    return [row for row in rows if player is None or player in row.players]


def games_of_stage(desk: Desk, stage_id: int) -> list[GameRow]:
    return desk.remember(("games", stage_id), lambda _: list(_rows(desk, read_stage(desk, stage_id))))


def game_row(desk: Desk, match_id: int) -> GameRow:
    with desk.reading() as session:
        if (match := session.get(Match, match_id)) is None:
            raise Refusal(f"There is no match {match_id}.")
        for row in games_of_stage(desk, match.stage_id):
            if row.match == match_id:
                return row
    raise Refusal("That round is still a draft. Publish it first.")


def match_title(desk: Desk, match_id: int) -> str:
    return game_row(desk, match_id).title


def _rows(desk: Desk, data: StageData) -> Iterator[GameRow]:
    stage_id, names = data.rules.stage_id, {ref.id: ref.name for ref in event.stages(desk)}
    with desk.reading() as session:
        ruled = session.execute(
            select(Ruling.match_id, Ruling.kind, Ruling.new_result).filter_by(stage_id=stage_id)
        ).all()
    results = {(match, code) for match, kind, code in ruled if kind is RulingKind.RESULT}
    more_time = {match for match, kind, _ in ruled if kind is RulingKind.ADDED_TIME}

    def row(match: snap.Match, number: int | None, day: datetime.date | None = None, detached: bool = False) -> GameRow:
        own = [game.result for game in match.games]
        marks = {
            "provisional": any(game.provisional for game in match.games),
            "by ruling": (match.id, code_of(own)) in results,
            "detached": detached,
            "unrated": any(game.unrated for game in match.games),
            "added time": match.id in more_time,
        }
        return GameRow(
            match=match.id,
            stage_id=stage_id,
            stage=names[stage_id] * (len(names) > 1),
            round=number,
            day=day,
            table=match.table,
            sides=tuple(map(data.side_name, match.sides)),
            entries=match.sides,
            players_by_side=data.players_by_side(match.sides),
            latin_names=" ".join(data.labels[entry].latin_name for entry in match.entrants),
            result=shown(own, data.rules.profile),
            code=code_of(own),
            unrated=marks["unrated"],
            marks=tuple(mark for mark, holds in marks.items() if holds),
        )

    for round_ in data.snapshot.rounds[: data.snapshot.published]:
        yield from (row(match, round_.number) for match in round_.matches)
    detached = {game.id for game in dated_games(desk, stage_id) if game.is_detached} if data.snapshot.dated else ()
    for dated in sorted(data.snapshot.dated, key=lambda dated: dated.ended or datetime.datetime.max):
        yield row(dated.match, None, dated.ended.date() if dated.ended else None, dated.match.id in detached)
