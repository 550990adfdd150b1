"""The standings as a crosstable, why each entry stands where it does, and play-offs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlalchemy import delete, select

from tdapp.director import knock_on
from tdapp.director.bands import band_names
from tdapp.director.desk import Desk, Work, now
from tdapp.director.seasons.store import moment
from tdapp.director.stage import StageData, read_stage
from tdapp.director.stage_rows import PLAY_OFF
from tdapp.engine.band_scale import band_letter
from tdapp.engine.charts import pool_name
from tdapp.engine.chess import crosstable
from tdapp.engine.errors import Refusal
from tdapp.engine.history import Status, Turn, history
from tdapp.engine.matchplay import shown
from tdapp.engine.profiles import Profile
from tdapp.engine.sanctions import in_force, notes_on
from tdapp.engine.standings import UNDEFINED, Criterion, PlaceStory
from tdapp.engine.systems.base import Ranking
from tdapp.engine.words import count, listing, ordinal, tidy
from tdapp.models.tournament import ActionEntry, StageAction

_NO_GAME = {Status.BYE: "bye", Status.ABSENT: "–", Status.UNASSIGNED: "·"}


@dataclass(frozen=True)
class StandingRow:
    number: int
    """The row's own number, by which others name it as their opponent."""
    place: int
    entry: int
    players: tuple[int, ...]
    name: str
    plain_name: str
    latin_name: str
    rank: str
    rank_number: int
    club: str
    country: str
    rounds: tuple[str, ...]
    values: Mapping[str, Fraction]
    settled_by: str
    band: int
    band_place: int
    """Shared by those of the band who share a place."""
    pool: int | None
    """Set where there are several pools."""
    pool_place: int
    stage: str = ""
    """In the final ranking, the last stage that they were in."""
    starred: frozenset[str] = frozenset()
    disqualified: bool = False
    rating: Fraction | None = None

    @property
    def known_values(self) -> dict[str, Fraction | None]:
        return {code: None if value == UNDEFINED else value for code, value in self.values.items()}

    def shown(self, criterion: Criterion) -> str:
        return criterion.show(self.values[criterion.code]) + "*" * (criterion.code in self.starred)

    @property
    def searched(self) -> str:
        return f"{self.name} {self.latin_name} {self.club}"

    @property
    def pool_name(self) -> str:
        return "" if self.pool is None else pool_name(self.pool)

    @property
    def reached(self) -> str:
        return self.stage if self.pool is None else f"{self.stage}, {ordinal(self.pool_place)} in {self.pool_name}"

    @property
    def in_band(self) -> str:
        return f"{band_letter(self.band)} {self.band_place}"


@dataclass(frozen=True)
class StandingsView:
    after_round: int
    title: str
    criteria: tuple[Criterion, ...]
    rows: tuple[StandingRow, ...]
    legend: str
    notes: tuple[str, ...]
    bands: tuple[str, ...]
    """Their names, or none if no bands have been set."""
    is_final: bool
    strength_heading: str = "Rank"

    @property
    def band_key(self) -> str:
        return " ".join(f"{name}." for name in self.bands)

    @property
    def has_pools(self) -> bool:
        return any(row.pool is not None and not row.stage for row in self.rows)

    @property
    def by_pool(self) -> list[StandingRow]:
        """Pool after pool, each from its best."""
        return sorted(self.rows, key=lambda row: (row.pool or 0, row.pool_place)) if self.has_pools else list(self.rows)


def standings(desk: Desk, stage_id: int, *, after_round: int | None = None, by: Sequence[str] = ()) -> StandingsView:
    """By default after the last round with any result. ``by`` chooses the values, and leaves the order alone."""
    data = read_stage(desk, stage_id)
    snapshot, after = data.snapshot, _after(data, after_round)
    table = _ranking(desk, data, after).standings(by)
    turns, sanctions = history(snapshot, after), in_force(data.sanctions, snapshot, after)
    numbers = {standing.entrant: number for number, standing in enumerate(table.rows, 1)}
    rows = []
    for standing in table.rows:
        entrant, label = data.entrant(standing.entrant), data.labels[standing.entrant]
        rows.append(
            StandingRow(
                number=numbers[entrant.id],
                place=standing.place,
                entry=entrant.id,
                players=label.players,
                name=data.name(entrant.id),
                plain_name=entrant.name,
                latin_name=label.latin_name,
                rank=label.rank if snapshot.profile.strength_heading else "",
                rating=entrant.rating,
                rank_number=entrant.rank,
                club=entrant.club,
                country=entrant.country,
                rounds=standing.rounds
                or tuple(
                    _score_cell(turn, snapshot.profile)
                    if data.system.rotates
                    else crosstable.cell(turn, dict(entrant.asked_byes).get(number), numbers)
                    if snapshot.profile.fide_rules
                    else _cell(turn, numbers, snapshot.profile.has_colours)
                    for number, turn in enumerate(turns[entrant.id], 1)
                ),
                starred=standing.starred,
                disqualified=any(each.disqualifies and each.entrant == entrant.id for each in sanctions),
                values=standing.values,
                settled_by=standing.settled_by,
                band=data.band(entrant.id),
                band_place=0,
                pool=standing.pool,
                pool_place=standing.pool_place or standing.place,
            )
        )
    matches = [match for round_ in snapshot.rounds[:after] for match in round_.matches]
    missing = sum(not match.is_over for match in matches)
    provisional = sum(any(game.provisional for game in match.games) for match in matches)
    notes = [f"Still missing: {count(missing, 'result')}."] * bool(missing)
    notes += [f"Still provisional: {count(provisional, 'result')}."] * bool(provisional)
    title = f"after round {after}" if after else "before round 1"
    is_final = after >= snapshot.settings.rounds and not notes
    if is_final:
        title = f"{title} (final)"
    if not data.system.in_rounds:
        title, is_final, notes = moment(desk, stage_id)
    notes += notes_on(sanctions, data.name)
    for how in dict.fromkeys(row.settled_by for row in rows if row.settled_by):
        notes.append(f"Settled by {how}: {listing((row.name for row in rows if row.settled_by == how), most=20)}.")
    colours = "then w or b for the colour and any handicap, " * snapshot.profile.has_colours
    legend = (
        f"Each round shows the opponent's number, then + won, − lost, = drawn or ? not yet known, {colours}"
        "and F for a forfeit. A dash is an absence, and a dot a round present with no game."
    )
    if data.system.rotates:
        legend = (
            "Each round shows the score, the player's own side first, or ? while the match is on. A dash is an "
            "absence. A star marks an average that is corrected for missing matches."
        )
    legend = table.legend or legend
    return StandingsView(
        after,
        title,
        table.criteria,
        with_band_places(rows),
        crosstable.LEGEND if snapshot.profile.fide_rules else legend,
        tuple(notes),
        band_names(data.rules),
        is_final,
        snapshot.profile.strength_heading or "Rank",
    )


def with_band_places(rows: Sequence[StandingRow]) -> tuple[StandingRow, ...]:
    """``rows`` are best first."""
    passed: Counter[int] = Counter()
    places: dict[tuple[int, int], int] = {}
    for row in rows:
        passed[row.band] += 1
        places.setdefault((row.band, row.place), passed[row.band])
    return tuple(replace(row, band_place=places[row.band, row.place]) for row in rows)


def explain_place(desk: Desk, stage_id: int, entry: int, *, after_round: int | None = None) -> PlaceStory:
    data = read_stage(desk, stage_id)
    return _ranking(desk, data, _after(data, after_round)).story(data.entrant(entry).id)


def record_play_off(desk: Desk, stage_id: int, order: Sequence[int], how: str, *, override: bool = False) -> None:
    """Give these entries, in this order, the places that they hold between them. No score changes."""
    with desk.command() as work:
        data, how = read_stage(desk, stage_id), tidy(how) or "play-off"
        if len(set(order)) != len(order) or len(order) < 2:
            raise Refusal("A play-off is between at least two different players.")
        snapshot, objections = data.snapshot, []
        if len({spot.pool for entry in order if (spot := data.entrant(entry).spot)}) > 1:
            raise Refusal(
                "Places are settled within one pool, and these players are in different pools. "
                "To let another player go on, change who goes on to the next stage."
            )
        if not data.system.in_rounds:
            if not data.entrant(order[0]).spot:
                raise Refusal("Only places in a pool can be settled here. On a ladder, move the player instead.")
            early = "Games are still owed, and this order will hold whatever their results."
            objections += [early] * (not moment(desk, stage_id)[1])
        elif snapshot.last_scored < snapshot.settings.rounds:
            objections.append("The last round has not been played, and this order will hold whatever its results.")
        scores = data.system.scores(snapshot, snapshot.last_scored)
        if len({scores[data.entrant(entry).id] for entry in order}) > 1:
            objections.append("These players are not on the same score.")
        work.object(objections, override=override)
        entries = [ActionEntry(entry_id=entry) for entry in order]
        with knock_on.following(desk, work, [stage_id], override=override):
            _delete_play_offs(work, stage_id, order)
            work.session.add(
                StageAction(stage_id=stage_id, at=now(), kind=PLAY_OFF, details={"how": how}, entries=entries)
            )
        work.label = f"Settle places by {how}: {listing(map(data.name, order))}"


def clear_play_offs(desk: Desk, stage_id: int, entries: Sequence[int]) -> None:
    """Take back every play-off that any of these entries was in."""
    with desk.command() as work:
        with knock_on.following(desk, work, [stage_id], override=True, tell=True):
            _delete_play_offs(work, stage_id, entries)
        work.label = "Take back a play-off"


def _delete_play_offs(work: Work, stage_id: int, entries: Sequence[int]) -> None:
    theirs = select(ActionEntry.action_id).where(ActionEntry.entry_id.in_(entries))
    work.session.execute(
        delete(StageAction).filter_by(stage_id=stage_id, kind=PLAY_OFF).where(StageAction.id.in_(theirs))
    )


def _ranking(desk: Desk, data: StageData, after: int) -> Ranking:
    return desk.remember(("ranking", data.rules.stage_id, after), lambda _: data.ranking(after))


def _after(data: StageData, after_round: int | None) -> int:
    if after_round is None:
        return data.snapshot.last_scored
    if not 0 <= after_round <= data.snapshot.published:
        if not data.system.in_rounds:
            raise Refusal(f"The standings of a {data.system.label.lower()} are always the latest.")
        raise Refusal(f"Round {after_round} has not been published.")
    return after_round


def _score_cell(turn: Turn, profile: Profile) -> str:
    """With rotating partners there is no one opponent to name."""
    if turn.opponent is None:
        return _NO_GAME[turn.status]
    return ", ".join(shown(each.results, profile).replace(" – ", "–") or "?" for each in (turn, *turn.also))


def _cell(turn: Turn, numbers: Mapping[int, int], colours: bool) -> str:
    if turn.opponent is None:
        return _NO_GAME[turn.status]
    outcome = "?" if turn.status is Status.PENDING else "+" if turn.score == 1 else "=" if turn.score else "−"
    colour = f"{'w' if turn.first else 'b'}{turn.handicap or ''}" if colours else ""
    return f"{numbers[turn.opponent]}{outcome}{'F' if turn.status is Status.FORFEIT else colour}"
