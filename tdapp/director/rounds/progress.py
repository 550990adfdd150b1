"""How far a stage has come, and what the director should do next."""

from sqlalchemy import func, select, true

from tdapp.director.core.desk import Desk
from tdapp.director.reading.next_step import Progress, Step, Unsettled
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.engine.entries.lifecycle import EntryState
from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import Partners
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing
from tdapp.models.play import Game, Match, Round
from tdapp.models.tournament import Entry


def progress(desk: Desk, stage_id: int) -> Progress:
    with desk.reading():
        return read_rules(desk, stage_id).kind.progress()


def progress_in_rounds(desk: Desk, stage_id: int) -> Progress:
    """The progress of a stage with rounds. It is asked after every result, so it counts rows and seldom loads more."""
    with desk.reading() as session:
        rules = read_rules(desk, stage_id)
        rounds = session.execute(
            select(Round.id, Round.published).filter_by(stage_id=stage_id).order_by(Round.number)
        ).all()
        planned, published = planned_rounds(desk, stage_id), sum(round_.published for round_ in rounds)
        has_draft, draws = len(rounds) > published, Action.DRAW in rules.actions
        missing = missing_results(desk, stage_id)
        is_open_ended = rules.system.is_open_ended(rules.settings)
        unsettled = select(Game.match_id).where(Game.provisional == true())
        provisional = tuple(
            Unsettled(number, table or 0, match)
            for number, table, match, stage in session.execute(
                select(Round.number, Match.table_number, Match.id, Round.stage_id)
                .join(Match)
                .where(Match.id.in_(unsettled))
                .order_by(Round.number, Match.table_number)
            )
            if stage == stage_id
        )

        def at(status: str, step: Step, label: str, number: int) -> Progress:
            return Progress(status, step, label, number, planned, published, has_draft, provisional)

        def title(number: int) -> str:
            if is_open_ended:
                return say("Round {round}", round=number)
            return say("Round {round} of {planned}", round=number, planned=planned)

        if missing:
            number = min(missing)
            games = (
                session.scalar(select(func.count()).select_from(Match).filter_by(round_id=rounds[number - 1].id)) or 0
            )
            status = say_n(
                "{round} · {entered} of {n} result",
                "{round} · {entered} of {n} results",
                games,
                round=title(number),
                entered=games - missing[number],
            )
            return at(
                status, Step.ENTER_RESULTS, say_n("Enter {n} result", "Enter {n} results", missing[number]), number
            )
        number = published + 1
        if has_draft:
            snapshot = read_stage(desk, stage_id).snapshot
            status = say("{round} · draft", round=title(number))
            waiting = sum(not e.standby for e in rules.system.waiting(snapshot, number))
            if waiting and draws:
                return at(
                    status, Step.DRAW, say_n("Pair {n} waiting player", "Pair {n} waiting players", waiting), number
                )
            if waiting > 1 or not snapshot.round(number).matches:
                return at(
                    status,
                    Step.PAIR_BY_HAND,
                    say_n("Pair {n} player by hand", "Pair {n} players by hand", waiting),
                    number,
                )
            if waiting:
                return at(status, Step.GIVE_BYE, say("Give the last player a bye"), number)
            if rules.queues:
                return at(status, Step.PUBLISH, say("Start round {round}", round=number), number)
            return at(status, Step.PUBLISH, say("Publish and print round {round}", round=number), number)
        if published >= planned:
            status = say_n("Finished after {n} round", "Finished after {n} rounds", published)
            if provisional:
                return at(
                    status,
                    Step.SETTLE,
                    say_n("Settle {n} provisional result", "Settle {n} provisional results", len(provisional)),
                    provisional[0].round,
                )
            if rules.follower is not None:
                return at(
                    status,
                    Step.NEXT_STAGE,
                    say("Go on to {stage}", stage=read_rules(desk, rules.follower).name),
                    published,
                )
            if Action.MOVE_TO_POOL in rules.actions and rules.system.next_pools(read_stage(desk, stage_id).snapshot):
                return at(status, Step.NEXT_STAGE, say("Regroup the pools"), published)
            return at(status, Step.PRINT_STANDINGS, say("Print the final standings"), published)
        if rules.source is not None and not published:
            if not is_finished(desk, rules.source):
                return at(
                    say("Not started"),
                    Step.EARLIER_STAGE,
                    say("Finish {stage} first", stage=read_rules(desk, rules.source).name),
                    number,
                )
            status = say_n(
                "{n} entrant goes on", "{n} entrants go on", len(read_stage(desk, stage_id).snapshot.entrants)
            )
            return at(status, Step.DRAW if draws else Step.PAIR_BY_HAND, say("Draw round 1"), number)
        by_attendance = (
            select(Entry.attendance, func.count())
            .filter_by(tournament_id=rules.tournament_id, state=EntryState.REGISTERED)
            .group_by(Entry.attendance)
        )
        heads = dict(session.execute(by_attendance).all())
        entered, here = sum(heads.values()), heads.get(Attendance.HERE, 0)
        status = (
            say("{round} is complete", round=title(published))
            if published
            else say("{here} of {entered} checked in", here=here, entered=entered)
        )
        if entered < 2:
            names = session.scalar(select(func.count(Entry.id)).filter_by(tournament_id=rules.tournament_id))
            status = (
                say_n("{n} player entered", "{n} players entered", entered)
                if names == entered
                else say("{entered} of {total} registered", entered=entered, total=names)
            )
            return at(status, Step.ADD_PLAYERS, say("Add players"), number)
        if here < 2:
            return at(status, Step.CHECK_IN, say("Check players in"), number)
        draws_partners = rules.settings.partners is not Partners.OWN and Action.DRAW_PARTNERS in rules.actions
        if draws_partners and not published and read_stage(desk, stage_id).without_partner:
            return at(status, Step.DRAW_PARTNERS, say("Draw the partners"), number)
        if draws:
            return at(status, Step.DRAW, say("Draw round {round}", round=number), number)
        return at(status, Step.PAIR_BY_HAND, say("Pair round {round} by hand", round=number), number)


def planned_rounds(desk: Desk, stage_id: int) -> int:
    rules = read_rules(desk, stage_id)
    rounds: int = (read_stage(desk, stage_id).snapshot if rules.system.finds_rounds else rules).settings.rounds
    return rounds


def is_finished(desk: Desk, stage_id: int) -> bool:
    published = read_stage(desk, stage_id).snapshot.published
    return published >= planned_rounds(desk, stage_id) and not missing_results(desk, stage_id)


def missing_results(desk: Desk, stage_id: int) -> dict[int, int]:
    """How many results each published round lacks, for those that lack any."""
    with desk.reading() as session:
        open_games = select(Game.match_id).where(Game.ending.is_(None))
        rows = session.execute(
            select(Round.stage_id, Round.number, func.count())
            .join(Match)
            .where(Match.id.in_(open_games), Round.published)
            .group_by(Round.id)
        )
        return {number: games for stage, number, games in rows if stage == stage_id}


def refuse_while_results_are_missing(desk: Desk, stage_id: int) -> None:
    if missing := missing_results(desk, stage_id):
        number = min(missing)
        open_ = [m.table for m in read_stage(desk, stage_id).snapshot.round(number).matches if not m.is_over]
        raise Refusal(
            say_n(
                "Round {round} is missing {n} result ({where}). "
                "Enter each, if need be as a provisional result, before the next round.",
                "Round {round} is missing {n} results ({where}). "
                "Enter each, if need be as a provisional result, before the next round.",
                missing[number],
                round=number,
                where=_whereabouts(open_),
            )
        )


def _whereabouts(tables: list[int | None]) -> str:
    """Where some matches are, given the table of each, or None for one in the queue."""
    seated, queued = list(filter(None, tables)), tables.count(None)
    at_tables = say_n("table {tables}", "tables {tables}", len(seated), tables=listing(seated))
    in_queue = say_n("{n} in the queue", "{n} in the queue", queued)
    if seated and queued:
        return say("{at_tables}, and {in_queue}", at_tables=at_tables, in_queue=in_queue)
    return at_tables if seated else in_queue
