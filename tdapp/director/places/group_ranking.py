"""Rank the schools, clubs or countries of an individual tournament by their best players' scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.places.standings import standings
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.setup import stages
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.sanctions import after_sanctions, in_force
from tdapp.engine.words import count, fold, listing, points
from tdapp.models.tournament import Tournament

GROUPS = {"school": "Schools", "club": "Clubs", "country": "Countries"}
MOST_COUNTED = 99
Scorer = tuple[str, Fraction]


@dataclass(frozen=True)
class GroupRule:
    by: str
    best: int = 4

    def check(self) -> None:
        if self.by not in GROUPS:
            raise Refusal(f'Players cannot be grouped by "{self.by}". Use one of: {", ".join(GROUPS)}.')
        if not 1 <= self.best <= MOST_COUNTED:
            raise Refusal(f"From 1 to {MOST_COUNTED} players of each {self.by} can count.")


@dataclass(frozen=True)
class GroupRow:
    place: int
    tied: bool
    name: str
    score: Fraction
    counted: tuple[Scorer, ...]
    others: tuple[Scorer, ...]

    @property
    def shown_place(self) -> str:
        return f"{self.place}{'=' if self.tied else ''}"


@dataclass(frozen=True)
class GroupsView:
    rule: GroupRule
    title: str
    rows: tuple[GroupRow, ...]
    notes: tuple[str, ...]


def group_rule(desk: Desk, stage_id: int) -> GroupRule:
    """Until the director sets one, it goes by the first of school, club and country that any player has."""
    with desk.reading() as session:
        if stored := session.get_one(Tournament, read_rules(desk, stage_id).tournament_id).group_ranking:
            return GroupRule(**stored)
        entrants = read_stage(desk, stage_id).snapshot.entrants
    return GroupRule(next((by for by in GROUPS if any(getattr(entrant, by) for entrant in entrants)), "club"))


def set_group_rule(desk: Desk, stage_id: int, rule: GroupRule) -> None:
    rule.check()
    with desk.command(f"Rank {GROUPS[rule.by].lower()} by their best {count(rule.best, 'score')}") as work:
        work.get(Tournament, read_rules(desk, stage_id).tournament_id).group_ranking = asdict(rule)


def rank_groups(
    desk: Desk, stage_id: int, *, after_round: int | None = None, rule: GroupRule | None = None
) -> GroupsView:
    """``rule`` tries out one that has not been saved."""
    with desk.reading():
        rule = rule or group_rule(desk, stage_id)
        rule.check()
        data, view = read_stage(desk, stage_id), standings(desk, stage_id, after_round=after_round)
        earlier = [read_stage(desk, stage) for stage in stages.chain(desk, stage_id)[: data.rules.position - 1]]
    played = [*((stage, stage.snapshot.last_scored) for stage in earlier), (data, view.after_round)]
    earned: dict[int, Fraction] = {}
    starts = False
    for stage, after in played:
        scores, start = stage.system.scores(stage.snapshot, after), stage.system.start_scores(stage.snapshot)
        # An absence can earn points, which someone who never came must not bring to a group.
        came = {entry for round_ in stage.snapshot.rounds[:after] for entry in round_.placed}
        sanctions = in_force(stage.sanctions, stage.snapshot, after)
        for row in stage.places(after):
            if row.entrant in came or not after:
                own = after_sanctions(scores[row.entrant] - start.get(row.entrant, 0), row.entrant, sanctions)
                for entry in stage.with_partners([row.entrant]):
                    earned[entry] = earned.get(entry, 0) + own
        starts |= bool(start)
    members: dict[str, list[Scorer]] = {}
    spellings: dict[str, Counter[str]] = {}
    # In the first stage no teams have been formed, so each player has their own name and club.
    first, alone = played[0][0], []
    for entry, score in earned.items():
        if group := getattr(first.entrant(entry), rule.by):
            members.setdefault(fold(group), []).append((first.name(entry), score))
            spellings.setdefault(fold(group), Counter())[group] += 1
        else:
            alone.append(first.name(entry))
    for scorers in members.values():
        scorers.sort(key=lambda scorer: -scorer[1])
    totals = {key: sum((score for _, score in own[: rule.best]), Fraction(0)) for key, own in members.items()}
    sharing = Counter(totals.values())
    places = {total: place for place, total in reversed(list(enumerate(sorted(totals.values(), reverse=True), 1)))}
    rows = tuple(
        GroupRow(
            places[totals[key]],
            sharing[totals[key]] > 1,
            spellings[key].most_common(1)[0][0],
            totals[key],
            tuple(members[key][: rule.best]),
            tuple(members[key][rule.best :]),
        )
        for key in sorted(totals, key=lambda key: (-totals[key], key))
    )
    notes = [f"Each {rule.by} counts its best {count(rule.best, 'score')}{', less start scores' if starts else ''}."]
    if earlier:
        notes.append(f"A score is the sum over all stages up to {data.rules.name}.")
    if any(row.tied for row in rows):
        notes.append("Shared places are marked with =.")
    if alone:
        notes.append(f"With no {rule.by}, and so not counted: {listing(alone)}.")
    return GroupsView(rule, f"{GROUPS[rule.by]} {view.title}", rows, (*notes, *view.notes))


def scorers_text(scorers: Sequence[Scorer]) -> str:
    return "; ".join(f"{name} ({points(score)})" for name, score in scorers)
