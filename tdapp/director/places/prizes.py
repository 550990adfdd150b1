"""Set the prizes, and see who wins them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from sqlalchemy import select

from tdapp.director.core.desk import Desk
from tdapp.director.places.final_ranking import all_turns, deciding_standings
from tdapp.director.places.standings import StandingRow, StandingsView
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.setup import event, stages
from tdapp.director.setup.prize_plans import read_plan, written_plan
from tdapp.engine.entries.band_scale import band_letter
from tdapp.engine.entries.prizes import Award, Basis, Contender, Plan, give_prizes
from tdapp.engine.game.ages import Ages
from tdapp.engine.stage.history import Status, Turn
from tdapp.engine.words import count, listing
from tdapp.models.event import Player
from tdapp.models.tournament import Tournament


@dataclass(frozen=True)
class PrizeRow:
    """One winner of one prize, or a prize that nobody wins."""

    number: int
    prize: str
    winner: StandingRow | None
    wins: Fraction
    tied: bool
    award: str
    remark: str

    @property
    def title(self) -> str:
        return f"{self.prize} (tie)" if self.tied else self.prize


@dataclass(frozen=True)
class PrizesView:
    standings: StandingsView
    rows: tuple[PrizeRow, ...]
    warnings: tuple[str, ...]
    """What the director should settle before handing anything out."""
    notes: tuple[str, ...]


def prize_plan(desk: Desk, stage_id: int) -> Plan:
    with desk.reading() as session:
        return read_plan(session.get_one(Tournament, read_rules(desk, stage_id).tournament_id).prizes)


def set_prizes(desk: Desk, stage_id: int, plan: Plan) -> None:
    with desk.command("Change the prizes") as work:
        for prize in plan.prizes:
            prize.check()
        if plan != prize_plan(desk, stage_id):
            work.get(Tournament, read_rules(desk, stage_id).tournament_id).prizes = written_plan(plan)


def has_start_scores(desk: Desk, stage_id: int) -> bool:
    """Whether the tournament began with them, as a McMahon does."""
    first = read_stage(desk, stages.chain(desk, stage_id)[0])
    return bool(first.system.start_scores(first.snapshot))


def winners(
    desk: Desk, stage_id: int, *, after_round: int | None = None, plan: Plan | None = None, most_names: int = 0
) -> PrizesView:
    """``plan`` tries out prizes that have not been saved. ``most_names`` cuts short the list of missing birth dates."""
    with desk.reading():
        data = read_stage(desk, stage_id)
        bands = len(data.rules.band_breaks) + 1
        plan = (plan or prize_plan(desk, stage_id)).or_usual(bands)
        view = desk.remember(
            ("standings", stage_id, after_round), lambda _: deciding_standings(desk, stage_id, after_round)
        )
        plan = replace(plan, lower_bands_by_wins=plan.lower_bands_by_wins and has_start_scores(desk, stage_id))
        ages = event.ages(desk, plan)
        contenders = _contenders(desk, all_turns(desk, stage_id, after_round), view, ages, plan)
    awards = give_prizes(plan, contenders, bands)
    wins, by_entry = {each.entrant: each.wins for each in contenders}, {row.entry: row for row in view.rows}
    rows: list[PrizeRow] = []
    for award in awards:
        row = PrizeRow(0, award.prize.title(award.place), None, Fraction(0), award.is_tie, *_words(award, by_entry))
        rows += [replace(row, winner=by_entry[entry], wins=wins[entry]) for entry in award.winners] or [row]

    ties = [award.prize.title(award.place) for award in awards if award.is_tie]
    warnings = [f"Tied: {listing(ties)}. Share the prize, or record a play-off or lot."] if ties else []
    warnings += (
        f"There is a prize for band {band_letter(band)}, but no such band."
        for band in sorted({p.band for p in plan.prizes if p.basis is Basis.BAND and p.band and p.band >= bands})
    )
    notes = ["One prize a player: the most valuable is kept, and the others pass down."] if plan.one_each else []
    bases = {prize.basis for prize in plan.prizes}
    if Basis.AGE in bases:
        notes.append(ages.note)
        if ageless := [by_entry[each.entrant].name for each in contenders if not each.ages]:
            who = f"{count(len(ageless), 'player')} with no birth date"
            warnings.append(
                f"No prize by age can go to the {who}: {listing(ageless, most=most_names or len(ageless))}."
            )
    by_wins = plan.lower_bands_by_wins and any(a.prize.basis is Basis.BAND and a.prize.band for a in awards)
    if by_wins:
        notes.append("Below band A, prizes go by wins, and then by place.")
    if Basis.WINS in bases or by_wins:
        notes.append(f"A draw counts as half a win, and a bye as {'a win' if plan.byes_are_wins else 'none'}.")
    if Basis.BAND in bases and view.bands:
        notes.append(view.band_key)
    numbered = tuple(replace(row, number=number) for number, row in enumerate(rows, 1))
    return PrizesView(view, numbered, (*view.notes, *warnings), tuple(notes))


def _contenders(
    desk: Desk, turns: Mapping[int, Sequence[Turn]], view: StandingsView, counting: Ages, plan: Plan
) -> list[Contender]:
    with desk.reading() as session:
        ages = {
            player: counting.of(born) for player, born in session.execute(select(Player.id, Player.birth_date)) if born
        }
    return [
        Contender(
            row.entry,
            row.place,
            row.band,
            tuple(ages[player] for player in row.players) if ages.keys() >= set(row.players) else (),
            row.club,
            sum((t.score + (plan.byes_are_wins and t.status is Status.BYE) for t in turns[row.entry]), Fraction(0)),
        )
        for row in view.rows
        if any(turn.status is Status.PLAYED for turn in turns[row.entry]) and not row.disqualified
    ]


def _words(award: Award, rows: Mapping[int, StandingRow]) -> tuple[str, str]:
    """What the winners get, and how it came to them."""
    passed_over = listing((rows[entry].name for entry in award.passed_over), most=4) if award.winners else ""
    gets = " + ".join(filter(None, award.gets))
    return f"{gets}, shared" if gets and award.is_tie else gets, passed_over and f"Passed down from {passed_over}."
