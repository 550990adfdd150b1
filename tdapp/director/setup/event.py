"""The event, its tournaments and their settings."""

import datetime
import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import delete, select

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.core.work import Work, now
from tdapp.director.guards import rating_scale
from tdapp.director.play.corrections import clear_outdated, start_again
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.rounds import drawing, queue
from tdapp.director.setup.directors import name_the_owner
from tdapp.director.setup.prize_plans import first_plan, written_plan
from tdapp.engine.entries.prizes import Plan
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ages import Ages
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Spot
from tdapp.engine.stage.system import Advice
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import listing, tidy
from tdapp.models.event import Director, Event
from tdapp.models.journal import LogLine
from tdapp.models.play import Round
from tdapp.models.tournament import Stage, StageAction, Tournament


@dataclass(frozen=True)
class Details:
    name: str
    venue: str = ""
    director: str = ""
    start_date: datetime.date | None = None
    end_date: datetime.date | None = None


@dataclass(frozen=True)
class StageRef:
    id: int
    tournament: int
    stage: int
    """The tournament and the stage are counted from 1."""
    name: str


@dataclass(frozen=True)
class LogEntry:
    number: int
    at: datetime.datetime
    text: str
    who: str
    role: str
    effects: str
    """What followed by itself, such as a new status."""
    players: list[int]
    """The ids of those whom it concerned."""


def add_tournament(desk: Desk, preset: Preset, *, name: str) -> int:
    """Returns the id of its first stage."""
    with desk.command(f"Add the tournament {name}") as work:
        tournament = Tournament(
            name=tidy(name), profile=preset.profile, prizes=written_plan(first_plan(PROFILES[preset.profile]))
        )
        first = last = new_stage(work, tournament, preset.system, preset.settings, preset.stage_name)
        for later in preset.then:
            last = new_stage(
                work, tournament, later.system, {"seed": first.settings["seed"], **later.settings}, later.name, last
            )
            last.source_rule = {"places": later.places}
        work.warnings += cautions(desk, first.id)
        return first.id


def new_stage(
    work: Work, tournament: Tournament, system: str, settings: Mapping[str, str], name: str, source: Stage | None = None
) -> Stage:
    scale = {rating_scale.KEY: rating_scale.scale_of(work.session, tournament).value}
    settings = {**scale, **system_named(system).game_settings(PROFILES[tournament.profile]), **settings}
    texts = system_named(system).defaults.changed({"seed": str(secrets.randbelow(10**9)), **settings}).as_text()
    stage = Stage(tournament=tournament, system=system, settings=texts, name=tidy(name))
    if source is not None:
        stage.source_stage_id, stage.position = source.id, source.position + 1
    work.session.add(stage)
    work.session.flush()
    return stage


def set_details(desk: Desk, new: Details) -> None:
    with desk.command("Change the event's details") as work:
        if not tidy(new.name):
            raise Refusal("The event needs a name.")
        if new.start_date and new.end_date and new.end_date < new.start_date:
            raise Refusal("The last day is before the first.")
        event = work.session.scalar(select(Event)) or Event()
        event.name, event.venue = tidy(new.name), tidy(new.venue)
        event.start_date, event.end_date = new.start_date, new.end_date
        work.session.add(event)
        if tidy(new.director) != details(desk).director:
            name_the_owner(work, new.director)


def change_settings(desk: Desk, stage_id: int, changes: Mapping[str, str], *, override: bool = False) -> None:
    """Published rounds stay as they are. Standings and later draws follow the new settings."""
    with desk.command() as work:
        old = read_rules(desk, stage_id).settings
        new = old.changed(changes)
        data = read_stage(desk, stage_id)
        if data.snapshot.rounds and new.boards != old.boards:
            raise Refusal("The number of boards cannot change once a round has been drawn.")
        data.system.refuse_plan(data.snapshot, old, new)
        if data.snapshot.published and not data.system.finds_rounds:
            new = data.system.settle(replace(data.snapshot, settings=new))
        before, after = old.as_text(), new.as_text()
        if after != before:
            work.get(Stage, stage_id).settings = after
        if new.rating_scale is not old.rating_scale and data.rules.profile.has_ranks:
            tournament = work.get(Tournament, data.rules.tournament_id)
            rating_scale.set_scale(work.session, tournament, old.rating_scale, new.rating_scale)
        clear_outdated(desk, work, stage_id, override=override)
        fewer_tables = new.tables and not 0 < old.tables <= new.tables
        if fewer_tables or data.rules.queues != read_rules(desk, stage_id).queues:
            queue.switch(desk, stage_id)
        if (data.snapshot.rounds or data.rules.arranged) and _fresh_spots(data, old) != _fresh_spots(data, new):
            _follow_layout(desk, work, data)
        said = data.system.cautions(data.snapshot)
        work.warnings += (caution for caution in cautions(desk, stage_id) if caution not in said)
        about = new.described()
        work.label = "Set " + listing(
            f"{about[k].label.lower()} to {v or 'none'}" for k, v in after.items() if v != before[k]
        )


def _fresh_spots(data: StageData, settings: PlaySettings) -> list[Spot | None]:
    entrants = tuple(replace(entrant, spot=None) for entrant in data.snapshot.entrants)
    fresh = data.system.lay_out(replace(data.snapshot, settings=settings, entrants=entrants, rounds=()))
    return [entrant.spot for entrant in fresh.entrants]


def _follow_layout(desk: Desk, work: Work, data: StageData) -> None:
    if data.snapshot.published or data.rules.arranged:
        cause = "has begun" if data.snapshot.published else "was arranged by hand"
        work.warnings.append(
            f"{data.rules.name} {cause}, so nobody changes pool or seed. The new settings place the entrants "
            "only if you start it again."
        )
        return
    start_again(desk, data.rules.stage_id)
    drawing.draw(desk, data.rules.stage_id)
    work.warnings.append("This moves entrants, so the draft of round 1 has been drawn again.")


def change_setup(
    desk: Desk, stage_id: int, new: Details, changes: Mapping[str, str], *, override: bool = False
) -> None:
    """Details and settings together, as the settings dialog applies them."""
    with desk.command():
        if changes:
            change_settings(desk, stage_id, changes, override=override)
        set_details(desk, new)


def add_round(desk: Desk, stage_id: int) -> None:
    rules = read_rules(desk, stage_id)
    rules.require(Action.PLAN_ROUNDS)
    if rules.system.is_open_ended(rules.settings):
        raise Refusal("No number of rounds is planned here, so the next one can simply be drawn.")
    rounds = read_stage(desk, stage_id).snapshot.settings.rounds + 1
    with desk.command(f"Add round {rounds}"):
        change_settings(desk, stage_id, {"rounds": str(rounds)})


def finish_early(desk: Desk, stage_id: int) -> None:
    """Make the latest published round the last. A draft of the next is discarded."""
    published = read_stage(desk, stage_id).snapshot.published
    with desk.command(f"Finish after round {published}") as work:
        if not published:
            raise Refusal("No round has been published yet.")
        read_rules(desk, stage_id).require(Action.FINISH_EARLY)
        work.session.execute(delete(Round).filter_by(stage_id=stage_id, published=False))
        change_settings(desk, stage_id, {"rounds": str(published)})


def details(desk: Desk) -> Details:
    with desk.reading() as session:
        event = session.scalars(select(Event)).one()
        owner = session.scalar(select(Director.name).filter_by(is_owner=True))
        return Details(event.name, event.venue, owner or "", event.start_date, event.end_date)


def ages(desk: Desk, plan: Plan) -> Ages:
    """How a tournament with these prizes counts ages."""
    return Ages(plan.age_rule, plan.age_day or details(desk).start_date or now().date())


def stages(desk: Desk) -> list[StageRef]:
    with desk.reading() as session:
        rows = session.execute(
            select(Stage.id, Stage.position, Stage.name, Stage.system, Tournament)
            .join(Tournament)
            .order_by(Tournament.id, Stage.position)
        ).all()
        sizes, found = Counter(tournament.id for *_, tournament in rows), []
        for stage_id, position, own_name, system, tournament in rows:
            name = own_name or (system_named(system).label if sizes[tournament.id] > 1 else "")
            title = name if name and len(sizes) == 1 else ": ".join(filter(None, (tournament.name, name)))
            found.append(StageRef(stage_id, list(sizes).index(tournament.id) + 1, position, title))
        return found


def find_stage(desk: Desk, tournament: int = 1, stage: int | None = None) -> int:
    """By default, the latest stage of the tournament that has been drawn, or else its first."""
    everything = stages(desk)
    found = [ref for ref in everything if ref.tournament == tournament]
    if not found:
        raise Refusal(f"There is no tournament {tournament}. The event has {everything[-1].tournament}.")
    if stage is None:
        with desk.reading() as session:
            started = {stage for table in (Round, StageAction) for stage in session.scalars(select(table.stage_id))}
        return next((ref for ref in reversed(found) if ref.id in started), found[0]).id
    if not 1 <= stage <= len(found):
        raise Refusal(f"There is no stage {stage}. The tournament has {len(found)}.")
    return found[stage - 1].id


def advice(desk: Desk, stage_id: int) -> Advice | None:
    data = read_stage(desk, stage_id)
    return data.system.advice(replace(data.snapshot, settings=data.rules.settings))


def cautions(desk: Desk, stage_id: int) -> list[str]:
    data = read_stage(desk, stage_id)
    return data.system.cautions(data.snapshot)


def log(desk: Desk) -> list[LogEntry]:
    with desk.reading() as session:
        columns = LogLine.__table__.columns["id", "at", "text", "who", "role", "effects", "players"]
        return [LogEntry(*row) for row in session.execute(select(*columns).order_by(LogLine.id))]
