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
from tdapp.engine.words import count, listing
from tdapp.models.play import Game, Match, Round
from tdapp.models.tournament import Entry


def progress(desk: Desk, stage_id: int) -> Progress:
    with desk.reading():
        return read_rules(desk, stage_id).kind.progress()


def progress_in_rounds(desk: Desk, stage_id: int) -> Progress:
    """This follows every result, so it counts in the file and loads the stage only for a draft."""
    with desk.reading() as session:
        rules = read_rules(desk, stage_id)
        rounds = session.execute(
            select(Round.id, Round.published).filter_by(stage_id=stage_id).order_by(Round.number)
        ).all()
        planned, published = planned_rounds(desk, stage_id), sum(round_.published for round_ in rounds)
        has_draft, draws = len(rounds) > published, Action.DRAW in rules.actions
        missing = missing_results(desk, stage_id)
        of_all = "" if rules.system.is_open_ended(rules.settings) else f" of {planned}"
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

        if missing:
            number = min(missing)
            games = (
                session.scalar(select(func.count()).select_from(Match).filter_by(round_id=rounds[number - 1].id)) or 0
            )
            status = f"Round {number}{of_all} · {games - missing[number]} of {count(games, 'result')}"
            return at(status, Step.ENTER_RESULTS, f"Enter {count(missing[number], 'result')}", number)
        number = published + 1
        if has_draft:
            snapshot = read_stage(desk, stage_id).snapshot
            status, waiting = (
                f"Round {number}{of_all} · draft",
                sum(not e.standby for e in rules.system.waiting(snapshot, number)),
            )
            if waiting and draws:
                return at(status, Step.DRAW, f"Pair {count(waiting, 'waiting player')}", number)
            if waiting > 1 or not snapshot.round(number).matches:
                return at(status, Step.PAIR_BY_HAND, f"Pair {count(waiting, 'player')} by hand", number)
            if waiting:
                return at(status, Step.GIVE_BYE, "Give the last player a bye", number)
            return at(
                status, Step.PUBLISH, f"{'Start' if rules.queues else 'Publish and print'} round {number}", number
            )
        if published >= planned:
            status = f"Finished after {count(published, 'round')}"
            if provisional:
                return at(
                    status, Step.SETTLE, f"Settle {count(len(provisional), 'provisional result')}", provisional[0].round
                )
            if rules.follower is not None:
                return at(status, Step.NEXT_STAGE, f"Go on to {read_rules(desk, rules.follower).name}", published)
            if Action.MOVE_TO_POOL in rules.actions and rules.system.next_pools(read_stage(desk, stage_id).snapshot):
                return at(status, Step.NEXT_STAGE, "Regroup the pools", published)
            return at(status, Step.PRINT_STANDINGS, "Print the final standings", published)
        if rules.source is not None and not published:
            if not is_finished(desk, rules.source):
                return at(
                    "Not started", Step.EARLIER_STAGE, f"Finish {read_rules(desk, rules.source).name} first", number
                )
            status = f"{count(len(read_stage(desk, stage_id).snapshot.entrants), 'entrant')} go on"
            return at(status, Step.DRAW if draws else Step.PAIR_BY_HAND, "Draw round 1", number)
        by_attendance = (
            select(Entry.attendance, func.count())
            .filter_by(tournament_id=rules.tournament_id, state=EntryState.REGISTERED)
            .group_by(Entry.attendance)
        )
        heads = dict(session.execute(by_attendance).all())
        entered, here = sum(heads.values()), heads.get(Attendance.HERE, 0)
        status = f"Round {published}{of_all} is complete" if published else f"{here} of {entered} checked in"
        if entered < 2:
            names = session.scalar(select(func.count(Entry.id)).filter_by(tournament_id=rules.tournament_id))
            status = f"{count(entered, 'player')} entered" if names == entered else f"{entered} of {names} registered"
            return at(status, Step.ADD_PLAYERS, "Add players", number)
        if here < 2:
            return at(status, Step.CHECK_IN, "Check players in", number)
        draws_partners = rules.settings.partners is not Partners.OWN and Action.DRAW_PARTNERS in rules.actions
        if draws_partners and not published and read_stage(desk, stage_id).without_partner:
            return at(status, Step.DRAW_PARTNERS, "Draw the partners", number)
        if draws:
            return at(status, Step.DRAW, f"Draw round {number}", number)
        return at(status, Step.PAIR_BY_HAND, f"Pair round {number} by hand", number)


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
        tables = list(filter(None, open_))
        where = [f"{'table' if len(tables) == 1 else 'tables'} {listing(tables)}"] * bool(tables)
        where += [f"{open_.count(None)} in the queue"] * (None in open_)
        raise Refusal(
            f"Round {number} is missing {count(missing[number], 'result')} ({', and '.join(where)}). "
            "Enter each, if need be as a provisional result, before the next round."
        )
