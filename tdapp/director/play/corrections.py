"""What a correction does to later matches of a bracket, and to the stage that follows."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from sqlalchemy import delete, select

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.reading.stage import StageData, going_on, has_rounds, read_rules, read_stage
from tdapp.director.reading.stage_rows import PLAY_OFF
from tdapp.director.rounds import drawing, matches
from tdapp.director.rounds.progress import is_finished
from tdapp.engine.errors import Refusal
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import Origin
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import listing
from tdapp.models.play import Match, Round
from tdapp.models.rulings import Ruling, RulingKind
from tdapp.models.tournament import Stage, StageAction


@contextmanager
def following(
    desk: Desk, work: Work, stage_ids: Sequence[int], *, override: bool, tell: bool = False, corrects: bool = True
) -> Iterator[None]:
    """Wrap a change to results or places. ``tell`` warns of what was cleared, where nobody was asked."""
    before = {stage_id: _going_on(desk, stage_id) for stage_id in stage_ids}
    with ExitStack() as wrapped:
        for stage_id in stage_ids if corrects else ():
            wrapped.enter_context(read_rules(desk, stage_id).kind.correcting(work, override=override, tell=tell))
        yield
    for stage_id in stage_ids:
        cleared = clear_outdated(desk, work, stage_id, override=override)
        work.warnings += cleared * tell
        _drop_needless_play_offs(desk, work, stage_id)
        follower = read_rules(desk, stage_id).follower
        if follower is not None and before[stage_id] != _going_on(desk, stage_id):
            _reseed(desk, work, follower, stage_id)


def clear_outdated(desk: Desk, work: Work, stage_id: int, *, override: bool) -> list[str]:
    """Clear the matches that no longer follow from the results. Objects with a list of those that are published."""
    if not read_rules(desk, stage_id).system.is_scheduled:
        return []
    data = read_stage(desk, stage_id)
    outdated = data.system.outdated(data.snapshot)
    rounds = {match.id: round_ for round_ in data.snapshot.rounds for match in round_.matches}
    changes = [
        _outdated_text(data, rounds[match.id].number, match, new)
        for match, new in outdated
        if rounds[match.id].published
    ]
    told = [say_n("This changes {n} match:", "This changes {n} matches:", len(changes)), *changes] if changes else []
    work.object(told, override=override)
    boards = data.snapshot.settings.boards
    for match, new in outdated:
        if new is None:
            matches.delete_matches(work.session, [match.id])
            continue
        row = work.get(Match, match.id)
        matches.clear_sit_outs(
            work.session, matches.round_row(work.session, stage_id, rounds[match.id].number), [new.first, new.second]
        )
        matches.set_results(row, [None] * boards)
        matches.rewrite(data, row, new)
        row.ended_at = None
        if data.rules.queues:
            row.table_number = row.started_at = None
    if outdated:
        last = max((r.number for r in read_stage(desk, stage_id).snapshot.rounds if r.matches), default=0)
        work.session.execute(delete(Round).where(Round.stage_id == stage_id, Round.number > last))
        matches.fix_placements(desk, stage_id)
    return told


def start_again(desk: Desk, stage_id: int, *, override: bool = False) -> None:
    """Take back a stage's rounds and spots, so that it follows the standings or the entries again."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        work.label = say("Start {stage} again", stage=data.rules.name)
        data.rules.require(Action.START_AGAIN)
        results = sum(match.has_result for round_ in data.snapshot.rounds for match in round_.matches)
        later = has_rounds(desk, data.rules.follower)
        losses = []
        if results:
            losses.append(
                say_n(
                    "{stage} has {n} result, which will be discarded.",
                    "{stage} has {n} results, which will be discarded.",
                    results,
                    stage=data.rules.name,
                )
            )
        # They would otherwise decide the places after other games.
        penalties = select(Ruling).filter_by(stage_id=stage_id, kind=RulingKind.PENALTY)
        play_offs = select(StageAction).filter_by(stage_id=stage_id, kind=PLAY_OFF)
        decisions = [*(r for r in work.session.scalars(penalties) if r.amount), *work.session.scalars(play_offs)]
        if results and decisions:
            losses.append(say("So will its penalties and play-offs."))
        if later:
            losses.append(say("So will the stages after it."))
        work.object(losses, override=override)
        for decision in decisions if results else ():
            work.session.delete(decision)
        if data.rules.follower is not None:
            start_again(desk, data.rules.follower, override=True)
        work.session.execute(delete(Round).filter_by(stage_id=stage_id))
        work.get(Stage, stage_id).arranged = False
        matches.fix_placements(desk, stage_id)


def _outdated_text(data: StageData, number: int, match: snap.Match, new: Pairing | None) -> str:
    game = data.versus(match.sides)
    if new is None and match.has_result:
        return say("Round {round}, {game}, is taken back, and loses its result.", round=number, game=game)
    if new is None:
        return say("Round {round}, {game}, is taken back.", round=number, game=game)
    new_game = data.versus(new.sides)
    if match.has_result:
        return say(
            "Round {round}, {game}, becomes {new_game}, and loses its result.",
            round=number,
            game=game,
            new_game=new_game,
        )
    return say("Round {round}, {game}, becomes {new_game}.", round=number, game=game, new_game=new_game)


def _drop_needless_play_offs(desk: Desk, work: Work, stage_id: int) -> None:
    for action in work.session.scalars(select(StageAction).filter_by(stage_id=stage_id, kind=PLAY_OFF)).all():
        data, entries = read_stage(desk, stage_id), [held.entry_id for held in action.entries]
        scores = data.system.scores(data.snapshot, data.snapshot.last_scored)
        # A result that has been cleared may yet come back as it was.
        is_settled = all(m.is_over for m in data.snapshot.all_matches if not set(entries).isdisjoint(m.entrants))
        if action.details.get("of_equals") and is_settled and len({scores.get(entry) for entry in entries}) > 1:
            who = listing(map(data.name, entries))
            work.warnings.append(
                say(
                    "{names} are no longer level, so their {play_off} is taken back.",
                    names=who,
                    play_off=action.details["how"],
                )
            )
            work.effects.append(work.warnings[-1])
            work.session.delete(action)


def _going_on(desk: Desk, stage_id: int) -> list[tuple[int, Origin]] | None:
    """Who goes on from this stage. None while the next stage still follows the standings by itself."""
    follower = read_rules(desk, stage_id).follower
    if follower is None or not (has_rounds(desk, follower) or read_rules(desk, follower).arranged):
        return None
    return list(going_on(desk, stage_id, read_rules(desk, follower).qualifying).items())


def _reseed(desk: Desk, work: Work, stage_id: int, source_id: int) -> None:
    data = read_stage(desk, stage_id)
    name, snapshot = data.rules.name, data.snapshot
    if snapshot.last_scored or data.rules.arranged or Action.DRAW not in data.rules.actions:
        work.warnings.append(
            say(
                "This changes who goes on to {stage}, or their seeds. It stays as it is unless you start it again.",
                stage=name,
            )
        )
        work.overtaken_stage = stage_id
        return
    start_again(desk, stage_id)
    try:
        ready = is_finished(desk, source_id) and drawing.plan_draw(desk, stage_id)
    except Refusal:
        ready = False
    if ready:
        (drawing.draw_and_publish if snapshot.published else drawing.draw)(desk, stage_id)
        outcome = say("It had no results yet, and has been drawn again.")
    else:
        outcome = say("It had no results yet, and must be drawn again.")
    work.warnings.append(joined([say("This changes who goes on to {stage}, or their seeds.", stage=name), outcome]))
