"""Draw a Swiss or McMahon round."""

from collections.abc import Collection, Sequence

import numpy as np

from tdapp.engine.pairing.blocked import no_draw
from tdapp.engine.pairing.lookahead import safe_draw
from tdapp.engine.pairing.optimum import optimum
from tdapp.engine.pairing.problem import Draw, Problem
from tdapp.engine.stage.proposal import DrawRequest, Proposal
from tdapp.engine.stage.snapshot import Snapshot
from tdapp.engine.systems.go.bans import banned
from tdapp.engine.systems.go.bye import bye_order
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.reasons import Reviewer
from tdapp.engine.systems.go.scales import scale_for
from tdapp.engine.systems.go.settings import GoSettings, Meeting
from tdapp.engine.systems.go.weights import Term


def field_of(snapshot: Snapshot[GoSettings], round_number: int, also: Collection[int] = ()) -> Field:
    """The score groups hold everyone who takes part in the round, the bye included, as in OpenGotha 3.52."""
    return Field(snapshot, round_number, snapshot.taking_part(round_number).union(also))


def draw(snapshot: Snapshot[GoSettings], request: DrawRequest) -> Proposal:
    """Raises `NoDraw` if the bans allow none."""
    field, problem, best = _with_standby_if_needed(snapshot, request)
    if best is None:
        raise no_draw(problem, request.round_number)
    notes: tuple[str, ...] = ()
    if snapshot.settings.look_ahead:
        best, notes = safe_draw(problem, best, snapshot.settings.rounds - request.round_number)
    reviewer, ids = Reviewer(field), problem.ids
    bye = None
    if best.bye is not None:
        passed_over = problem.players[: problem.players.index(best.bye)]
        bye = reviewer.explain_bye(ids[best.bye], tuple(ids[player] for player in passed_over))
    return Proposal(tuple(reviewer.arrange(ids[a], ids[b]) for a, b in sorted(best.pairs)), bye, notes)


def compare(
    snapshot: Snapshot[GoSettings],
    round_number: int,
    drawn: Sequence[tuple[int, int]],
    instead: Sequence[tuple[int, int]],
) -> tuple[list[str], list[str]]:
    """The aims for which another draw is worse, and those for which it is better, the weightiest first."""
    field = field_of(snapshot, round_number, [entrant for pair in (*drawn, *instead) for entrant in pair])
    scale = scale_for(field)
    before, after = (scale.totals([(field.index[a], field.index[b]) for a, b in pairs]) for pairs in (drawn, instead))
    terms = sorted((term for term in Term if term in before), key=lambda term: -abs(after[term] - before[term]))
    # Each term is cut to a whole number for each game, which alone is no difference.
    noise = len(drawn)
    return (
        [term.value for term in terms if after[term] < before[term] - noise],
        [term.value for term in terms if after[term] > before[term] + noise],
    )


def _with_standby_if_needed(snapshot: Snapshot[GoSettings], request: DrawRequest) -> tuple[Field, Problem, Draw | None]:
    """A standby player joins an odd field, unless that would take a rematch or break a ban."""
    regulars = [entrant for entrant in request.among if not snapshot.by_id[entrant].standby]
    standbys = [entrant for entrant in request.among if snapshot.by_id[entrant].standby]
    for standby in standbys if len(regulars) % 2 else ():
        field, problem = _problem(snapshot, request, [*regulars, standby])
        if (best := optimum(problem)) and problem.is_clean(best):
            return field, problem, best
    field, problem = _problem(snapshot, request, regulars)
    return field, problem, optimum(problem)


def _problem(snapshot: Snapshot[GoSettings], request: DrawRequest, among: Sequence[int]) -> tuple[Field, Problem]:
    field = field_of(snapshot, request.round_number, among)
    round_, everyone = snapshot.round(request.round_number), np.arange(len(field.entrants))
    fixed = Draw(
        [(field.index[match.entrants[0]], field.index[match.entrants[1]]) for match in round_.matches],
        next((field.index[entrant] for entrant in round_.byes if entrant not in among), None),
    )
    return field, Problem(
        scale=scale_for(field),
        names=[entrant.label for entrant in field.entrants],
        ids=[entrant.id for entrant in field.entrants],
        players=bye_order(field, field.at(among).tolist()),
        byes=field.byes,
        met=field.met,
        bans=banned(field, everyone[:, None], everyone[None, :]),
        second_bye_banned=snapshot.settings.second_bye is Meeting.NEVER,
        waived=request.waived,
        fixed=fixed,
    )
