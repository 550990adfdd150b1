"""What must be settled before a tournament closes, and the final results that closing stores."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards import first_draw_checks
from tdapp.director.guards.locks import tournament_of
from tdapp.director.oversight.incidents import open_incidents
from tdapp.director.places.final_ranking import deciding_standings
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.setup import stages
from tdapp.engine.entries.lifecycle import Finding, Fix, Status, Weight
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance, Match
from tdapp.engine.stage.system import View
from tdapp.engine.words import both_names, count, listing, tidy
from tdapp.models.rulings import FinalResult
from tdapp.models.tournament import Entry


@dataclass(frozen=True)
class FinalRow:
    entry: int
    players: tuple[int, ...]
    place: int
    name: str
    stage: str
    rank: str
    rating: Fraction | None
    disqualified: bool
    comment: str
    note: str

    @property
    def remark(self) -> str:
        return " ".join(filter(None, ("Disqualified." if self.disqualified else "", self.comment)))


def before_closing(desk: Desk, stage_id: int) -> Iterator[Finding]:
    with desk.reading() as session:
        chain = stages.chain(desk, stage_id)
        played = _played(session, chain)
        for stage in played[:-1]:
            yield from open_games(read_stage(desk, stage))
        yield from unfinished(desk, played[-1])
        last, tournament = read_stage(desk, played[-1]), tournament_of(session, stage_id)
        if never := [read_rules(desk, stage).name for stage in chain if stage not in played]:
            yield Finding(
                f"Never played: {listing(never)}. The places go by {last.rules.name}.", Fix.STAGES, Weight.WARNS
            )
        staying = (
            select(Entry.id).filter_by(tournament_id=tournament.id).where(Entry.attendance != Attendance.WITHDRAWN)
        )
        late = set(session.scalars(staying.where(Entry.start_stage > len(played)))) - last.unregistered
        if late:
            text = f"The start stage of {listing(map(last.name, sorted(late)))} never came."
            yield Finding(text, Fix.ENTRIES, Weight.WARNS)
        yield from _of_the_places(desk, last)
        if incidents := open_incidents(desk):
            yield Finding(f"Still open: {count(incidents, 'incident')}.", Fix.INCIDENTS, Weight.WARNS)
        yield from first_draw_checks.of_fees(session, tournament.id)


def unfinished(desk: Desk, stage_id: int) -> Iterator[Finding]:
    """A stage with no planned end is finished whenever no game is open."""
    data = read_stage(desk, stage_id)
    snapshot, system = data.snapshot, data.system
    yield from open_games(data)
    if len(snapshot.rounds) > snapshot.published:
        text = f"{_of(data)}Round {len(snapshot.rounds)} is a draft. Publish it or discard it."
        yield Finding(text, Fix.PAIRINGS, stage_id=stage_id, round_number=len(snapshot.rounds))
    if (left := system.rounds_left(snapshot, data.rules.settings)) > 0:
        can_finish = Action.FINISH_EARLY in data.rules.actions
        way = "Play on, or finish early." if can_finish else "Withdraw those who cannot go on."
        text = f"{_of(data)}{count(left, 'round')} of {snapshot.settings.rounds} still to be played. {way}"
        yield Finding(text, Fix.ROUNDS, stage_id=stage_id)


def open_games(data: StageData) -> Iterator[Finding]:
    """Those with no result, or a provisional one."""
    groups: list[tuple[int, Sequence[Match]]] = [(r.number, r.matches) for r in data.snapshot.rounds if r.published]
    groups.append((0, [dated.match for dated in data.snapshot.dated]))
    for number, matches in groups:
        where = f"{_of(data)}Round {number}" if number else f"{_of(data)}The list of games"
        missing = sum(not match.is_over for match in matches)
        provisional = sum(any(game.provisional for game in match.games) for match in matches)
        texts = [f"{where} is missing {count(missing, 'result')}."] if missing else []
        if provisional:
            texts.append(f"{where} has {count(provisional, 'provisional result')}.")
        yield from (Finding(text, Fix.PAIRINGS, stage_id=data.rules.stage_id, round_number=number) for text in texts)


def store_results(desk: Desk, work: Work, stage_id: int) -> str:
    """Comments from an earlier closing stay. Returns who has won, in words."""
    session = work.session
    data = read_stage(desk, _played(session, stages.chain(desk, stage_id))[-1])
    own = select(FinalResult).join(Entry).filter_by(tournament_id=data.rules.tournament_id)
    earlier = {row.entry_id: row for row in session.scalars(own)}
    for row in deciding_standings(desk, data.rules.stage_id).rows:
        stored = earlier.pop(row.entry, None) or FinalResult(entry_id=row.entry)
        stored.place, stored.name, stored.stage = row.place, both_names(row.name, row.latin_name), row.stage
        stored.rank, stored.rating, stored.disqualified = row.rank, data.entrant(row.entry).rating, row.disqualified
        session.add(stored)
    for stored in earlier.values():
        session.delete(stored)
    return winners_in_words(final_results(desk, stage_id)) if _has_results(data) or data.rules.source else ""


def final_results(desk: Desk, stage_id: int) -> list[FinalRow]:
    """As they were stored, the best first. Empty unless the tournament is closed."""
    with desk.reading() as session:
        tournament = tournament_of(session, stage_id)
        if Status.CLOSED not in (tournament.status, tournament.resumes_as):
            return []
        own = select(FinalResult).join(Entry).filter_by(tournament_id=tournament.id)
        labels = read_stage(desk, _played(session, stages.chain(desk, stage_id))[-1]).labels
        return [
            FinalRow(
                r.entry_id,
                labels[r.entry_id].players,
                r.place,
                r.name,
                r.stage,
                r.rank,
                r.rating,
                r.disqualified,
                r.comment,
                r.note,
            )
            for r in session.scalars(own.order_by(FinalResult.place, FinalResult.id))
        ]


def stored_results(desk: Desk, stage_id: int) -> list[FinalRow]:
    """Raises `Refusal` if there are none."""
    if rows := final_results(desk, stage_id):
        return rows
    raise Refusal("There are no final results yet. Closing the tournament stores them.")


def winners_in_words(rows: Sequence[FinalRow]) -> str:
    names = [row.name for row in rows if row.place == 1 and not row.disqualified]
    return f"{'Joint winners' if names[1:] else 'Winner'}: {listing(names)}" if names else ""


def annotate(desk: Desk, entry: int, *, comment: str | None = None, note: str | None = None) -> None:
    """A comment is printed beside the place, and a note is private."""
    with desk.command() as work:
        stored = work.session.scalar(select(FinalResult).filter_by(entry_id=entry))
        if stored is None:
            raise Refusal("That entry has no final result. Closing the tournament stores one.")
        stored.comment = stored.comment if comment is None else tidy(comment)
        stored.note = stored.note if note is None else tidy(note)
        work.label = f"Remark on the final result of {stored.name}"


def _played(session: Session, chain: Sequence[int]) -> list[int]:
    return [chain[0], *(stage for stage in chain[1:] if first_draw_checks.is_drawn(session, stage))]


def _of_the_places(desk: Desk, last: StageData) -> Iterator[Finding]:
    stage_id, view = last.rules.stage_id, deciding_standings(desk, last.rules.stage_id)
    pools = {entrant.spot.pool for entrant in last.snapshot.entrants if entrant.spot}
    level = [row.name for row in view.rows if row.place == 1]
    if not _has_results(last):
        yield Finding("No game has a result, so the places say nothing.", Fix.PAIRINGS, Weight.WARNS, stage_id)
    elif len(pools) > 1 and last.system.view is View.POOLS:
        text = f"The last stage has {len(pools)} pools, whose winners have not met."
        yield Finding(text, Fix.STAGES, Weight.WARNS)
    elif len(level) > 1:
        text = f"The first place is shared by {listing(level)}. A play-off or lot would part them."
        yield Finding(text, Fix.STANDINGS, Weight.WARNS, stage_id)


def _has_results(data: StageData) -> bool:
    return bool(data.snapshot.last_scored) or any(dated.match.has_result for dated in data.snapshot.dated)


def _of(data: StageData) -> str:
    return "" if data.rules.source is None and data.rules.follower is None else f"{data.rules.name}: "
