"""Keep ladders and leagues in step with whatever a command did to entries, results and settings.

`follow` runs at the end of every command, so it does not matter where a player was added or withdrawn.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import delete, select, update

from tdapp.director.core.desk import Changed, Desk
from tdapp.director.core.work import Work
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.rounds import matches
from tdapp.director.seasons import store
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.systems.seasons.games import SEEN, is_open
from tdapp.engine.systems.seasons.ladder.due import notices
from tdapp.engine.systems.seasons.ladder.facts import Cause, Kind
from tdapp.engine.systems.seasons.ladder.replay import Replay
from tdapp.engine.systems.seasons.ladder.settings import LadderSettings
from tdapp.engine.systems.seasons.league import season as league
from tdapp.engine.systems.seasons.system import with_handicap
from tdapp.engine.text import joined, say
from tdapp.engine.words import listing, ordinal
from tdapp.models import journal
from tdapp.models.play import Game, Match
from tdapp.models.tournament import Entry, Stage, StageAction, Tournament

BY_HAND = "handicap by hand"
"""A mark in a match's explanation."""

_WATCHED = {"entry", "strength", "stage", "placement", "match", "game", "game_side", "ruling"}
_SHAPE = ("pool_size", "smallest_pool", "feeders", "slicing", "seeds", "clubs_apart")
_DATED_STAGES = (
    select(Stage.id)
    .join(Tournament)
    .where(Stage.system.in_([name for name, system in SYSTEMS.items() if not system.in_rounds]))
    .where(Tournament.status.not_in(FROZEN))
)


def follow(desk: Desk, work: Work, written: Changed) -> None:
    step = written.step
    if _WATCHED.isdisjoint(written.tables) or not (stages := work.session.scalars(_DATED_STAGES).all()):
        return
    changed = {
        entry
        for entry, change in journal.changes_to(work.session, step, Entry.__tablename__).items()
        if change.new and any((change.old or {}).get(key) != change.new[key] for key in ("attendance", "state"))
    }
    touched = list(journal.changes_to(work.session, step, Match.__tablename__))
    settings = journal.changes_to(work.session, step, Stage.__tablename__)
    for stage_id in (stage_id for stage_id in stages if read_rules(desk, stage_id).follower is None):
        ended = _note_results(desk, work, stage_id, touched) if store.is_ladder(desk, stage_id) else None
        data = read_stage(desk, stage_id)
        if ended is None:
            _follow_league(desk, work, data, changed, settings.get(stage_id))
        else:
            ladder = _follow_ladder(desk, work, data, changed, ended)
            # An action that was pending in this replay has no id there.
            new = {0, *journal.changes_to(work.session, step, StageAction.__tablename__)}
            if names := dict.fromkeys(data.name(each.entrant) for each in notices(ladder) if each.action in new):
                work.warnings.append(say("Tell {names}.", names=listing(names)))
        if here := [e.id for e in data.snapshot.entrants if e.id in changed and e.attendance is Attendance.HERE]:
            store.add_action(work, stage_id, SEEN, here)


def shift_text(name: str, was: int | None, now: int | None) -> str:
    if was is None or now is None:
        return (
            say("{name} is back as {now}", name=name, now=ordinal(now))
            if now
            else say("{name} leaves the ladder", name=name)
        )
    return say("{name} goes from {was} to {now}", name=name, was=ordinal(was), now=ordinal(now))


def _follow_ladder(desk: Desk, work: Work, data: StageData, changed: Collection[int], ended: Sequence[int]) -> Replay:
    stage_id, ladder = data.rules.stage_id, Replay(data.snapshot, follow_entries=False)
    if not ladder.has_started:
        return ladder
    if barred := [each.entrant for each in data.sanctions if each.disqualifies and each.entrant in ladder.members]:
        store.add_action(work, stage_id, Kind.LEAVE, barred, cause=Cause.REMOVAL.value, detach=True)
        ladder = Replay(read_stage(desk, stage_id).snapshot, follow_entries=False)
    for entrant in (entrant for entrant in data.snapshot.entrants if entrant.id not in changed):
        # Here the ladder leads: a result has taken them off it, or a correction has brought them back.
        member = ladder.members.get(entrant.id)
        if member is None or member.leaving:
            state = Attendance.WITHDRAWN
        elif member.excused_since:
            state = Attendance.PAUSED
        else:
            state = Attendance.HERE if entrant.attendance is Attendance.HERE else Attendance.EXPECTED
        if state is not entrant.attendance:
            work.session.execute(update(Entry).filter_by(id=entrant.id).values(attendance=state))
    if len(ended) == 1 and (challenge := ladder.challenges.get(ended[0])):
        shifts = [shift_text(data.name(entry), was, now) for entry, was, now in challenge.shifts]
        work.label = joined([work.label, listing(shifts)], ". ")
        if challenge.detached:
            work.label = say("{result} (detached, so nobody moves)", result=work.label)
    for entry in changed:
        member = ladder.members.get(entry)
        if member and member.leaving and data.entrant(entry).attendance is not Attendance.WITHDRAWN:
            work.warnings.append(say("{name} was leaving the ladder, and now stays on it.", name=data.name(entry)))
    if changed:
        _report_entries(work, data, ladder := store.read_ladder(desk, stage_id))
        store.store_pending(desk, work, stage_id)
    return ladder


def _note_results(desk: Desk, work: Work, stage_id: int, touched: Sequence[int]) -> list[int]:
    """A result takes its place in the order when it is first entered. Returns the matches that have just ended."""
    still_on = select(Game.match_id).where(Game.ending.is_(None))
    over = select(Match.id).filter_by(stage_id=stage_id).where(Match.id.not_in(still_on))
    match_id = StageAction.details["match"].as_integer()
    is_result = (StageAction.stage_id == stage_id) & (StageAction.kind == Kind.RESULT.value)
    work.session.execute(delete(StageAction).where(is_result, match_id.not_in(over)))
    new = work.session.scalars(over.where(Match.id.not_in(select(match_id).where(is_result)))).all()
    settings = read_rules(desk, stage_id).settings
    assert isinstance(settings, LadderSettings)
    ended = [match for match in dict.fromkeys([*touched, *new]) if match in new]
    for match in ended:
        store.add_action(work, stage_id, Kind.RESULT, match=match, rules=settings.result_rules)
    return ended


def _report_entries(work: Work, data: StageData, ladder: Replay) -> None:
    for action in ladder.pending:
        entry, name = action.entrants[0], data.name(action.entrants[0])
        if action.kind == Kind.LEAVE and entry in ladder.members:
            work.warnings.append(say("{name} stays on the ladder until their open games are finished.", name=name))
        elif action.kind == Kind.JOIN:
            work.effects.append(f"{name} is {ordinal(ladder.positions[entry])} on the ladder.")
            if any(c.detached and entry in c.pair and is_open(c.game) for c in ladder.challenges.values()):
                work.warnings.append(
                    say("{name} has a detached game to finish. It stays detached, and moves nobody.", name=name)
                )


def _follow_league(
    desk: Desk, work: Work, data: StageData, changed: Collection[int], settings: journal.NetChange | None
) -> None:
    stage_id, season = data.rules.stage_id, store.read_season(desk, data.rules.stage_id)
    if season.is_closed:
        # The season after it has been removed.
        store.delete_actions(work, (action for action in data.snapshot.actions if action.kind == league.Kind.CLOSE))
        season = store.read_season(desk, stage_id)
    if season.start is None:
        return
    if season.needless:
        matches.delete_matches(work.session, season.needless)
    work.session.add_all(matches.match_row(stage_id, None, pairing, None) for pairing in season.lacking())
    for game in season.owed if data.rules.profile.has_handicap else ():
        # Until a game is at a table, its handicap follows the ranks and the settings.
        due = with_handicap(data.snapshot, Pairing(game.match.entrants[0], game.match.entrants[1]))
        if due.handicap != game.match.games[0].handicap and not (game.seated or game.match.has_result):
            row = work.get(Match, game.match.id)
            if BY_HAND not in row.explanation:
                matches.rewrite(data, row, replace(due, reasons=matches.read_explanation(row.explanation)[0]))
    if late := [data.name(entry) for entry in season.unplaced if entry in changed]:
        work.warnings.append(
            say(
                "The season has begun. In no pool until you place them, or until the next season: {names}.",
                names=listing(late),
            )
        )
    if settings and settings.old and settings.new and _shape(settings.old) != _shape(settings.new):
        work.warnings.append(
            say("The season has begun, so nobody changes pool. The new shape holds from the next season.")
        )


def _shape(stage: dict[str, str]) -> list[str]:
    return [json.loads(stage["settings"])[key] for key in _SHAPE]
