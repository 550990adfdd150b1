"""Read a stage out of the file, into the frozen snapshot that the rules work on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.reading import decision_rows, formed_teams, stage_rows
from tdapp.director.reading.kinds import StageKind, kind_of
from tdapp.director.reading.parameters import STAGE, TOURNAMENT
from tdapp.director.reading.stage_rows import Label
from tdapp.engine.entries.bands import band_of
from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import PlaySettings
from tdapp.engine.game.profiles import PROFILES, Profile
from tdapp.engine.game.ranks import aga_strength
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.qualifying import Qualifying, qualifiers, teams_from_the_top
from tdapp.engine.stage.round_system import RoundSystem
from tdapp.engine.stage.sanctions import Sanction, sanctioned
from tdapp.engine.stage.standings import Standing
from tdapp.engine.stage.system import Ranking, System
from tdapp.engine.systems.registry import system_named
from tdapp.engine.text import say
from tdapp.engine.words import against
from tdapp.models.event import Event
from tdapp.models.play import Round
from tdapp.models.tournament import Entry, Placement, Stage

_FOLLOWER = select(Stage.id).filter_by(source_stage_id=STAGE)
_ANY_ROUND = select(Round.id).filter_by(stage_id=STAGE).limit(1)
_PLACEMENTS = select(Placement.entry_id, Placement.seed, Placement.pool, Placement.number).filter_by(stage_id=STAGE)
_STARTING = select(Entry.id).filter_by(tournament_id=TOURNAMENT, start_stage=bindparam("position"))


@dataclass(frozen=True)
class Rules:
    """What a stage is played under. Reading this much does not grow with the event."""

    stage_id: int
    tournament_id: int
    system: System[Any]
    profile: Profile
    settings: PlaySettings
    band_breaks: tuple[Fraction, ...]
    name: str
    position: int
    source: int | None
    """The stage that feeds this one."""
    qualifying: Qualifying
    follower: int | None
    arranged: bool
    kind: StageKind = field(compare=False)

    @property
    def has_fixed_field(self) -> bool:
        """All its entrants are placed when it starts, and not one by one as they are drawn."""
        return self.system.has_fixed_field or self.source is not None

    @property
    def ratings(self) -> RatingScale:
        """The scale on which they are typed and shown."""
        return self.settings.rating_scale if self.profile.has_ranks else RatingScale.EGF

    @property
    def allows_draws(self) -> bool:
        has_draws = self.settings.draws or not self.profile.has_sets
        return has_draws and (self.profile.refereed or self.system.takes_drawn_games(self.settings))

    @property
    def queues(self) -> bool:
        """A match gets its table when it is called, and not when it is drawn."""
        return self.system.queues(self.settings)

    @property
    def actions(self) -> frozenset[Action]:
        """What a front end may offer here. The command for each checks the same, with `require`."""
        return self.system.actions

    def require(self, action: Action) -> None:
        if action not in self.actions:
            raise Refusal(self.system.why_not(action))


@dataclass(frozen=True)
class StageData:
    rules: Rules
    snapshot: snap.Snapshot[Any]
    labels: Mapping[int, Label]
    everyone: Mapping[int, snap.Entrant]
    """All entries of the tournament, in this stage or not, in the order of entry."""
    partners: Mapping[int, int] = field(default_factory=dict)
    """Where the stage formed teams from the one before, a team goes by one of its entries. This gives the other."""
    unregistered: frozenset[int] = frozenset()
    """Entries that have only applied, are invited or wait. They are in no stage."""
    sanctions: tuple[Sanction, ...] = ()
    at_closing: Mapping[int, tuple[str, Fraction | None]] = field(default_factory=dict)
    """Of a closed tournament, each entry's rank and rating as they were. Another tournament may change them since."""

    def ranking(self, after_round: int | None = None) -> Ranking:
        """The system's, with penalties and disqualifications. By default after the last round with any result."""
        after = self.snapshot.last_scored if after_round is None else after_round
        if after not in self._rankings:
            self._rankings[after] = sanctioned(self.system, self.snapshot, after, self.sanctions)
        return self._rankings[after]

    def places(self, after_round: int | None = None) -> tuple[Standing, ...]:
        """The stage's places, best first. Cuts, prizes and exports all take them from here."""
        return self.ranking(after_round).standings().rows

    @property
    def disqualified(self) -> set[int]:
        return {sanction.entrant for sanction in self.sanctions if sanction.disqualifies}

    @cached_property
    def _rankings(self) -> dict[int, Ranking]:
        return {}

    @property
    def system(self) -> System[Any]:
        return self.rules.system

    @property
    def round_system(self) -> RoundSystem[Any]:
        """For what only a round has. Refuses in a ladder or a league."""
        if not isinstance(self.system, RoundSystem):
            raise Refusal(self.system.why_not(Action.ADD_GAMES))
        return self.system

    @cached_property
    def twins(self) -> frozenset[int]:
        """Entries that share their name with another."""
        return frozenset(entrant.id for entrant in self.everyone.values() if entrant.tag)

    @property
    def away(self) -> set[int]:
        """Those of the stage who are not checked in now."""
        return {entrant.id for entrant in self.snapshot.entrants if entrant.attendance is not snap.Attendance.HERE}

    @property
    def without_partner(self) -> list[snap.Entrant]:
        """Those who are checked in, and entered alone."""
        here = (entrant for entrant in self.snapshot.entrants if entrant.attendance is snap.Attendance.HERE)
        return [entrant for entrant in here if len(self.labels[entrant.id].players) == 1]

    def name(self, entry: int) -> str:
        return self.entrant(entry).label

    def side_name(self, side: Sequence[int]) -> str:
        return " / ".join(map(self.name, side))

    def players_by_side(self, sides: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(player for entry in side for player in self.labels[entry].players) for side in sides)

    def versus(self, sides: Sequence[Sequence[int]]) -> str:
        return against(map(self.side_name, sides))

    def with_partners(self, entries: Iterable[int]) -> tuple[int, ...]:
        return tuple(each for entry in entries for each in (entry, self.partners.get(entry)) if each)

    def strength(self, entry: int) -> Fraction | None:
        """On the scale that prize bands go by."""
        rating = self.entrant(entry).rating
        rank, rating = self.at_closing.get(entry, (self.labels[entry].rank, rating))
        return aga_strength(rank, rating) if self.rules.profile.has_ranks else rating

    def band(self, entry: int) -> int:
        return band_of(self.strength(entry), self.rules.band_breaks)

    def komi(self, game: snap.Game) -> Fraction | None:
        if game.komi is not None or not self.rules.profile.has_handicap:
            return game.komi
        return self.system.komi(self.snapshot.settings, game.handicap)

    def entrant(self, entry: int) -> snap.Entrant:
        if entry not in self.everyone:
            raise Refusal(say("There is no entry {id} in this tournament.", id=entry))
        return self.everyone[entry]

    def entry_of(self, player_id: int) -> int:
        """The one that plays and is ranked in this stage, which may be a team that the stage has formed."""
        return next(entry for entry in self._entries_of(player_id) if entry not in self.partners.values())

    def own_entry(self, player_id: int) -> int:
        """The one that they are registered with."""
        return min(self._entries_of(player_id), key=self.partners.__contains__)

    def _entries_of(self, player_id: int) -> list[int]:
        if found := [entry for entry, label in self.labels.items() if player_id in label.players]:
            return found
        raise Refusal(say("There is no player {id} in this tournament.", id=player_id))

    def drawn_round(self, number: int) -> snap.Round:
        if not 1 <= number <= len(self.snapshot.rounds):
            raise Refusal(say("Round {n} has not been drawn.", n=number))
        return self.snapshot.round(number)


def read_rules(desk: Desk, stage_id: int) -> Rules:
    def load(session: Session) -> Rules:
        stage = session.get(Stage, stage_id)
        if stage is None:
            raise Refusal(say("That stage is no longer in the event."))
        rule = {key: tuple(value) if isinstance(value, list) else value for key, value in stage.source_rule.items()}
        system, profile = system_named(stage.system), PROFILES[stage.tournament.profile]
        return Rules(
            stage_id=stage_id,
            tournament_id=stage.tournament_id,
            system=system,
            profile=profile,
            settings=_settings(stage.system, tuple(stage.settings.items())),
            band_breaks=tuple(map(Fraction, stage.tournament.band_breaks)),
            name=stage.name or system.label,
            position=stage.position,
            source=stage.source_stage_id,
            qualifying=Qualifying(**rule),  # type: ignore[arg-type]
            follower=session.scalar(_FOLLOWER, {"stage": stage_id}),
            arranged=stage.arranged,
            kind=kind_of(desk, stage_id, system, profile),
        )

    return desk.remember(("rules", stage_id), load)


def read_stage(desk: Desk, stage_id: int) -> StageData:
    def load(session: Session) -> StageData:
        rules = read_rules(desk, stage_id)
        everyone, labels = stage_rows.entrants(
            session, rules.tournament_id, stage_id, rules.profile.name, rules.settings.boards
        )
        rounds = stage_rows.rounds(session, stage_id)
        partners = _partners(desk, session, rules)
        everyone, labels, rounds = formed_teams.joined(everyone, labels, rounds, partners)
        unregistered = decision_rows.unregistered(session, rules.tournament_id)
        left_out = unregistered.union(partners.values())
        snapshot = snap.Snapshot(
            rules.profile,
            rules.settings,
            tuple(e for e in _field(desk, session, rules, everyone, rounds) if e.id not in left_out),
            rounds,
            stage_rows.apart_groups(session, rules.tournament_id),
            stage_rows.play_offs(session, stage_id),
        )
        snapshot = rules.kind.completed(session, snapshot)
        snapshot = rules.system.lay_out(replace(snapshot, first_day=session.scalar(select(Event.start_date))))
        snapshot = replace(snapshot, settings=rules.system.settle(snapshot))
        known, sanctions = {e.id: e for e in everyone} | snapshot.by_id, decision_rows.sanctions(session, stage_id)
        at_closing = decision_rows.strengths_at_closing(session, rules.tournament_id)
        return StageData(rules, snapshot, labels, known, partners, unregistered, sanctions, at_closing)

    return desk.remember(("stage", stage_id), load)


def has_rounds(desk: Desk, stage_id: int | None) -> bool:
    if stage_id is None:
        return False
    with desk.reading() as session:
        return session.scalar(_ANY_ROUND, {"stage": stage_id}) is not None


def going_on(desk: Desk, source_id: int, rule: Qualifying) -> dict[int, snap.Origin]:
    """Who would go on from a stage under a rule, as its standings are now."""
    source = read_stage(desk, source_id)
    rows = source.places()
    if forms_teams(desk, source_id):
        teams = teams_from_the_top(rows, rule, source.away | source.disqualified)
        return {entry: snap.Origin(seed) for seed, team in enumerate(teams, 1) for entry in team}
    gone = (snap.Attendance.WITHDRAWN, snap.Attendance.EXPECTED)
    left = {entrant.id for entrant in source.snapshot.entrants if entrant.attendance in gone}
    return qualifiers(rows, rule, left | source.disqualified)


def forms_teams(desk: Desk, source_id: int) -> bool:
    """After rotating partners, those who go on play in fixed teams of two, unless partners rotate again."""
    rules = read_rules(desk, source_id)
    return rules.system.rotates and not (rules.follower and read_rules(desk, rules.follower).system.rotates)


def tie_at_the_cut(desk: Desk, stage_id: int) -> list[str]:
    """A note, if a shared place takes more on to this stage than its rule names."""
    rules = read_rules(desk, stage_id)
    if rules.source is None:
        return []
    going = going_on(desk, rules.source, replace(rules.qualifying, best_next=0, added=()))
    extra = sum(max(0, size - rules.qualifying.places) for size in Counter(o.pool for o in going.values()).values())
    if not extra:
        return []
    note = say(
        "A tie for the last place takes {extra} more on than planned. "
        "To part them, record a play-off or lot in {stage}.",
        extra=extra,
        stage=read_rules(desk, rules.source).name,
    )
    return [note]


def _partners(desk: Desk, session: Session, rules: Rules) -> Mapping[int, int]:
    """The two entries of a team share a seed."""
    if rules.source is None or not forms_teams(desk, rules.source):
        return {} if rules.source is None else read_stage(desk, rules.source).partners
    placed = select(Placement.entry_id, Placement.seed).filter_by(stage_id=rules.stage_id).order_by(Placement.id)
    seeds = [(entry, seed) for entry, seed in session.execute(placed)] or [
        (entry, origin.order) for entry, origin in going_on(desk, rules.source, rules.qualifying).items()
    ]
    leaders: dict[int | None, int] = {}
    return {leaders[seed]: entry for entry, seed in seeds if seed and leaders.setdefault(seed, entry) != entry}


def _field(
    desk: Desk, session: Session, rules: Rules, everyone: Sequence[snap.Entrant], rounds: Sequence[snap.Round]
) -> tuple[snap.Entrant, ...]:
    """Those who start in this stage, and those who came through the one before, each with their spot."""
    placed = {row.entry_id: row for row in session.execute(_PLACEMENTS, {"stage": rules.stage_id})}
    origins = {entry: snap.Origin(row.seed) for entry, row in placed.items() if row.seed}
    if rules.source is not None and not placed:
        origins = going_on(desk, rules.source, rules.qualifying)
    members = {*placed, *origins}.union(*(round_.placed | round_.unassigned for round_ in rounds))
    if not rules.system.in_rounds:
        members.update(entrant.id for entrant in everyone)
    # Once the next stage has begun, this one takes nobody new.
    if not has_rounds(desk, rules.follower):
        members.update(session.scalars(_STARTING, {"tournament": rules.tournament_id, "position": rules.position}))
    spots = {entry: snap.Spot(row.pool, row.number) for entry, row in placed.items() if row.number}
    return tuple(
        replace(e, spot=spots.get(e.id), origin=origins.get(e.id)) if e.id in spots or e.id in origins else e
        for e in everyone
        if e.id in members
    )


@lru_cache(maxsize=32)
def _settings(system: str, stored: tuple[tuple[str, str], ...]) -> PlaySettings:
    settings: PlaySettings = system_named(system).defaults.changed(dict(stored))
    return settings
