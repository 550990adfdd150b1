"""Draw a round, and publish, discard or withdraw it."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import delete, select, update

from tdapp.director.core.desk import Desk
from tdapp.director.guards.locks import refuse_if_blocked
from tdapp.director.reading.stage import StageData, has_rounds, read_rules, read_stage, tie_at_the_cut
from tdapp.director.rounds import matches, staleness, tables
from tdapp.director.rounds.clashes import refuse_clashes
from tdapp.director.rounds.progress import is_finished, progress, refuse_while_results_are_missing
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.jobs import DrawJob, WhyNotJob
from tdapp.engine.stage.proposal import Ban, DrawRequest, Proposal
from tdapp.engine.text import say, say_n
from tdapp.engine.words import listing
from tdapp.models.play import Match, Round, SitOut, SitOutKind
from tdapp.models.tournament import Stage


class OutOfDate(Refusal):
    """The stage changed while it was being drawn."""


def next_round(desk: Desk, stage_id: int) -> int:
    """The number of the round to be drawn now. Raises `Refusal` if there is none."""
    data = read_stage(desk, stage_id)
    snapshot, rules = data.snapshot, data.rules
    if not data.system.draws_ahead(snapshot.settings):
        refuse_while_results_are_missing(desk, stage_id)
    if has_rounds(desk, rules.follower):
        raise Refusal(say("{stage} is over, and the next stage has begun.", stage=rules.name))
    if rules.source is not None and not snapshot.published:
        _refuse_an_early_start(desk, data, read_stage(desk, rules.source))
    refuse_if_blocked(desk, stage_id)
    if snapshot.published >= snapshot.settings.rounds:
        refuse_while_results_are_missing(desk, stage_id)
        raise Refusal(data.round_system.played_out(snapshot, rules.settings))
    return snapshot.published + 1


def plan_draw(desk: Desk, stage_id: int, *, round_number: int | None = None, waived: Collection[Ban] = ()) -> DrawJob:
    """Plan to pair whoever has no game in the next round, or in the published round that is named."""
    data = read_stage(desk, stage_id)
    data.rules.require(Action.DRAW)
    snapshot = data.snapshot
    number = round_number if round_number and round_number <= snapshot.published else next_round(desk, stage_id)
    among = data.round_system.to_pair(snapshot, number, bye_holders(desk, stage_id, number))
    return DrawJob(stage_id, data.round_system, snapshot, DrawRequest(number, among, frozenset(waived)))


def save_draw(desk: Desk, job: DrawJob, proposal: Proposal) -> None:
    with desk.command() as work:
        data, number = read_stage(desk, job.stage_id), job.request.round_number
        if data.snapshot != job.snapshot:
            raise OutOfDate(say("The tournament changed during the draw. Draw again."))
        round_ = matches.round_row(work.session, job.stage_id, number)
        first_draw = not round_.drawn_from and not round_.published
        had_games = bool(data.snapshot.round(number).matches)
        paired = matches.add_matches(work, data, round_, proposal.pairings)
        for bye in filter(None, (proposal.bye, *proposal.resting)):
            matches.add_bye(work.session, round_, bye, SitOutKind.PAIRING_BYE)
        waived = [say("Waived for this round: {rule}.", rule=ban.rule) for ban in Ban if ban in job.request.waived]
        notes = [*proposal.notes, *(tie_at_the_cut(desk, job.stage_id) if number == 1 else ())]
        if not had_games:
            round_.explanation, round_.drawn_from = {}, ""
        all_waived = list(dict.fromkeys([*round_.explanation.get("waived", ()), *waived]))
        round_.explanation = {**round_.explanation, "notes": notes, "waived": all_waived}
        staleness.note_basis(data, round_, job.request.among)
        work.decisions += waived
        work.warnings += notes
        if first_draw and number == 1:
            work.warnings += data.system.cautions(data.snapshot)
        if first_draw and had_games:
            tables.renumber(desk, job.stage_id)
        if round_.published:
            matches.fix_placements(desk, job.stage_id)
            refuse_clashes(desk, job.stage_id, number)
        games = (
            _game_at(data.versus(game.sides), match.table_number)
            for game, match in zip(proposal.pairings, paired, strict=True)
        )
        byes = filter(None, (proposal.bye, *(proposal.resting if data.system.rotates else ())))
        added = [*games, *(say("a bye for {name}", name=data.name(bye.entrant)) for bye in byes)]
        work.label = (
            say("Round {round}: {games}", round=number, games=listing(added, most=3))
            if had_games
            else say("Draw round {round}", round=number)
        )


def needs_no_draft(desk: Desk, stage_id: int, round_number: int) -> bool:
    """Whether the round may as well start as soon as it is drawn."""
    data = read_stage(desk, stage_id)
    is_empty = not data.snapshot.round(round_number).matches
    return is_empty and data.round_system.needs_no_draft(data.rules.settings, round_number)


def save_and_publish(desk: Desk, job: DrawJob, proposal: Proposal) -> None:
    with desk.command(say("Draw and start round {round}", round=job.request.round_number)):
        save_draw(desk, job, proposal)
        publish(desk, job.stage_id)


def draw(desk: Desk, stage_id: int, *, round_number: int | None = None, waived: Collection[Ban] = ()) -> None:
    job = plan_draw(desk, stage_id, round_number=round_number, waived=waived)
    save_draw(desk, job, job())


def plan_why_not(desk: Desk, stage_id: int, round_number: int, one: int, other: int) -> WhyNotJob:
    data = read_stage(desk, stage_id)
    round_ = data.drawn_round(round_number)
    if one == other or not {one, other} <= round_.placed:
        raise Refusal(
            say("Choose two different players who have a game or a bye in round {round}.", round=round_number)
        )
    if any({one, other} == set(match.entrants) for match in round_.matches):
        raise Refusal(
            say(
                "{one} and {other} do play each other in round {round}.",
                one=data.name(one),
                other=data.name(other),
                round=round_number,
            )
        )
    # A standby player who was drawn is part of the round like anyone else.
    entrants = tuple(replace(e, standby=False) if e.id in round_.placed else e for e in data.snapshot.entrants)
    request = DrawRequest(round_number, tuple(sorted(round_.placed - {one, other})))
    return WhyNotJob(data.round_system, replace(data.snapshot, entrants=entrants), request, one, other)


def publish(desk: Desk, stage_id: int, *, override: bool = False) -> None:
    """Objects if someone who is here has no game, or if what has changed since the draw bears on its games."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        number = next_round(desk, stage_id)
        if not data.snapshot.round(number).matches:
            raise Refusal(say("Round {round} has no games yet. Draw it first.", round=number))
        round_ = matches.round_row(work.session, stage_id, number)
        free = data.round_system.left_out(data.snapshot, number)
        objections = staleness.bring_up_to_date(work.session, data, round_)
        if left_out := [data.name(entrant.id) for entrant in free if not entrant.standby]:
            objections.append(say("No game or bye, and so no points, for {names}.", names=listing(left_out)))
        work.object(objections, override=override)
        refuse_clashes(desk, stage_id, number)
        if not data.system.finds_rounds:
            work.get(Stage, stage_id).settings = data.snapshot.settings.as_text()
        round_.published = True
        matches.leave_waiting(work.session, round_, [entrant.id for entrant in free])
        matches.fix_placements(desk, stage_id)
        work.label = say("Publish round {round}", round=number)
        work.backup = f"round {number}"


def draw_and_publish(desk: Desk, stage_id: int, *, waived: Collection[Ban] = (), override: bool = False) -> int:
    """Complete the next round and publish it, as one step. Returns its number."""
    with desk.command() as work:
        number, data = next_round(desk, stage_id), read_stage(desk, stage_id)
        waiting = any(not entrant.standby for entrant in data.system.waiting(data.snapshot, number))
        if not data.snapshot.round(number).matches or (waiting and Action.DRAW in data.rules.actions):
            draw(desk, stage_id, waived=waived)
        publish(desk, stage_id, override=override)
        if unsettled := progress(desk, stage_id).provisional:
            games = listing(
                say("round {round} table {table}", round=each.round, table=each.table) for each in unsettled
            )
            work.warnings.append(say("Still provisional: {games}.", games=games))
        work.label = say("Draw and publish round {round}", round=number)
        return number


def discard_draft(desk: Desk, stage_id: int) -> None:
    number = read_stage(desk, stage_id).snapshot.published + 1
    with desk.command(say("Discard the draft of round {round}", round=number)) as work:
        if len(read_stage(desk, stage_id).snapshot.rounds) < number:
            raise Refusal(say("There is no draft to discard."))
        work.session.execute(delete(Round).filter_by(stage_id=stage_id, number=number))
        matches.fix_placements(desk, stage_id)


def withdraw_round(desk: Desk, stage_id: int) -> None:
    """Turn the latest published round back into a draft."""
    snapshot = read_stage(desk, stage_id).snapshot
    number = snapshot.published
    with desk.command(say("Withdraw round {round}", round=number)) as work:
        if not number:
            raise Refusal(say("No round has been published yet."))
        if results := sum(match.has_result for match in snapshot.round(number).matches):
            raise Refusal(
                say_n(
                    "Round {round} has {n} result. Only a round with none can be withdrawn.",
                    "Round {round} has {n} results. Only a round with none can be withdrawn.",
                    results,
                    round=number,
                )
            )
        work.session.execute(delete(Round).filter_by(stage_id=stage_id, published=False))
        round_ = matches.round_row(work.session, stage_id, number)
        round_.published = False
        work.session.execute(delete(SitOut).filter_by(round_id=round_.id, kind=SitOutKind.UNASSIGNED))
        work.session.execute(update(Match).filter_by(round_id=round_.id).values(amended=False))
        if read_rules(desk, stage_id).queues:
            uncalled = {"table_number": None, "started_at": None, "held": False}
            work.session.execute(update(Match).filter_by(round_id=round_.id).values(uncalled))
        release_absent(desk, stage_id)
        matches.fix_placements(desk, stage_id)


def remove_round(desk: Desk, stage_id: int) -> None:
    """Remove the latest round, published or not, as long as it has no results."""
    snapshot = read_stage(desk, stage_id).snapshot
    with desk.command(say("Remove round {round}", round=len(snapshot.rounds))):
        if len(snapshot.rounds) == snapshot.published:
            withdraw_round(desk, stage_id)
        discard_draft(desk, stage_id)


def release_absent(desk: Desk, stage_id: int) -> None:
    """Take out of the draft whoever is no longer due to play in it. Their opponents wait to be paired again."""
    with desk.command() as work:
        if work.session.scalar(select(Round.id).filter_by(stage_id=stage_id, published=False)) is None:
            return
        data = read_stage(desk, stage_id)
        draft = data.snapshot.round(data.snapshot.published + 1)
        gone = {entry for entry in draft.placed if not data.entrant(entry).is_due(draft.number)}
        if not gone:
            return
        broken = [match for match in draft.matches if gone.intersection(match.entrants)]
        matches.delete_matches(work.session, (match.id for match in broken))
        matches.clear_sit_outs(work.session, matches.round_row(work.session, stage_id, draft.number), gone)
        if stranded := [data.name(entry) for match in broken for entry in match.entrants if entry not in gone]:
            work.warnings.append(
                say(
                    "In the draft of round {round}, {names} must be paired again.",
                    round=draft.number,
                    names=listing(stranded),
                )
            )


def bye_holders(desk: Desk, stage_id: int, number: int) -> list[int]:
    """Those whom the draw gave a bye, and who could play after all."""
    data = read_stage(desk, stage_id)
    with desk.reading() as session:
        byes = (
            select(SitOut.entry_id)
            .filter_by(kind=SitOutKind.PAIRING_BYE)
            .join(Round)
            .filter_by(stage_id=stage_id, number=number)
        )
        return [entry for entry in session.scalars(byes) if data.entrant(entry).is_due(number)]


def _game_at(game: str, table: int | None) -> str:
    return say("{game} at table {table}", game=game, table=table) if table else game


def _refuse_an_early_start(desk: Desk, data: StageData, source: StageData) -> None:
    if not is_finished(desk, source.rules.stage_id):
        raise Refusal(say("{stage} is not finished, so it is not yet known who goes on.", stage=source.rules.name))
    entrants = len(data.snapshot.entrants)
    if entrants < 2:
        raise Refusal(
            say_n(
                "{stage} would have {n} entrant, and needs at least two. Let more go on.",
                "{stage} would have {n} entrants, and needs at least two. Let more go on.",
                entrants,
                stage=data.rules.name,
            )
        )
    everyone = entrants >= sum(entrant.spot is not None for entrant in source.snapshot.entrants)
    if source.system.next_pools(source.snapshot) and everyone and not data.rules.qualifying.added:
        raise Refusal(
            say("Ties would take everyone on, and leave nobody out. Record a play-off or lot, or pick who goes on.")
        )
