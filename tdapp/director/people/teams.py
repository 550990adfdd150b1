"""Form, change and break up fixed pairs and teams."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards.admission import entry_name, is_team, strength_of
from tdapp.director.people import registration
from tdapp.director.reading.stage import has_rounds, read_rules, read_stage
from tdapp.director.reading.tournament_rows import entries_of
from tdapp.director.rounds import line_ups
from tdapp.director.rounds.line_ups import Person
from tdapp.director.setup import apart, event, stages
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import pairing_rank, rating_of_rank
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, fold, full_name, listing, tidy
from tdapp.models.event import Player
from tdapp.models.play import Match, Side, SideEntry
from tdapp.models.tournament import Entry, Member, Skip

Skips = dict[tuple[int, int], Fraction | None]
"""By stage and round, with the points of a bye that was asked for."""

MOST_BOARDS = 10


@dataclass(frozen=True)
class Team:
    entry: int
    name: str
    """Blank for a pair that goes by its players' names."""
    label: str
    players: tuple[Person, ...]
    """In board order, with the reserves last."""


def teams(desk: Desk, stage_id: int) -> list[Team]:
    with desk.reading() as session:
        rules = read_rules(desk, stage_id)
        return [
            Team(e.id, e.name, entry_name(e), tuple(line_ups.person(m.player, rules.profile.name) for m in e.members))
            for e in entries_of(session, rules.tournament_id)
            if is_team(e)
        ]


def team_of(desk: Desk, stage_id: int, player_id: int) -> Team:
    entry = read_stage(desk, stage_id).own_entry(player_id)
    for team in teams(desk, stage_id):
        if team.entry == entry:
            return team
    raise Refusal(f"{read_stage(desk, stage_id).name(entry)} is not in a pair or a team.")


def free_players(desk: Desk, stage_id: int) -> list[Person]:
    """Those who are entered alone, the strongest first."""
    with desk.reading() as session:
        rules = read_rules(desk, stage_id)
        alone = [entry.members[0].player for entry in _lone_entries(session, rules.tournament_id)]
        return [line_ups.person(player, rules.profile.name) for player in _by_strength(alone, rules.profile.name)]


def in_team_column(desk: Desk, stage_id: int) -> dict[str, list[Person]]:
    """Free players by their Team, whatever its case and accents, the strongest first. The withdrawn are left out."""
    with desk.reading() as session:
        rules = read_rules(desk, stage_id)
        alone = (e for e in _lone_entries(session, rules.tournament_id) if e.attendance is not Attendance.WITHDRAWN)
        groups = defaultdict(list)
        for player in sorted((entry.members[0].player for entry in alone), key=lambda player: player.id):
            groups[fold(player.team)].append(player)
        scale = rules.profile.name
        return {
            group[0].team: [line_ups.person(player, scale) for player in _by_strength(group, scale)]
            for name, group in groups.items()
            if name
        }


def usual_criteria(desk: Desk, stage_id: int, boards: int) -> tuple[str, ...]:
    rules = read_rules(desk, stage_id)
    return rules.system.team_criteria(rules.settings, boards) if boards > 1 else ()


def can_set_boards(desk: Desk, stage_id: int) -> bool:
    return not any(has_rounds(desk, stage) for stage in stages.chain(desk, stage_id))


def set_boards(desk: Desk, stage_id: int, boards: int, *, criteria: bool = True) -> None:
    """In every stage of the tournament. ``criteria`` also sets the usual ones for teams."""
    with desk.command(f"Play matches over {count(boards, 'board')}"):
        for stage in stages.chain(desk, stage_id):
            usual = usual_criteria(desk, stage, boards) if criteria else ()
            changes = {"boards": str(boards)} | ({"placement": ",".join(usual)} if usual else {})
            event.change_settings(desk, stage, changes)


def form_team(desk: Desk, stage_id: int, players: Sequence[int], name: str = "", *, in_order: bool = False) -> int:
    """Without a name it goes by its players' names. Boards go by rating unless ``in_order``. Returns the entry."""
    with desk.command() as work:
        rules = read_rules(desk, stage_id)
        _check(desk, stage_id, None, name, players)
        old = _joining(desk, work, stage_id, players)
        people = [entry.members[0].player for entry in old]
        people = people if in_order else _by_strength(people, rules.profile.name)
        away = [entry_name(entry) for entry in old if entry.attendance is not Attendance.HERE]
        team = Entry(
            tournament_id=rules.tournament_id,
            name=tidy(name),
            attendance=Attendance.HERE if len(away) < len(old) else Attendance.EXPECTED,
            start_stage=min(entry.start_stage for entry in old),
            fixed_table=min(filter(None, (entry.fixed_table for entry in old)), default=None),
            members=[Member(player=player, position=position) for position, player in enumerate(people)],
        )
        work.session.add(team)
        work.session.flush()
        skips = [_skips(work.session, entry.id) for entry in old]
        # A pair cannot play without one of its players, but a team may have reserves.
        either = {when: points for own in skips for when, points in own.items()}
        shared = {when: points for when, points in either.items() if all(when in own for own in skips)}
        _add_skips(work.session, team.id, shared if team.name else either)
        if 0 < len(away) < len(old):
            work.warnings.append(f"{entry_name(team)} counts as checked in, though these were not: {listing(away)}.")
        work.label = f"Form {'the team' if team.name or len(old) > 2 else 'the pair'} {entry_name(team)}"
        _absorb(desk, work, stage_id, team, old)
        return team.id


def form_from_column(desk: Desk, stage_id: int) -> None:
    """A team for each value of Team. Players whose team is formed already join it as reserves."""
    with desk.command() as work:
        groups = in_team_column(desk, stage_id)
        if not groups:
            raise Refusal("No player who is entered alone has a Team. Fill that in, or import a list that has it.")
        formed = teams(desk, stage_id)
        # A team that was renamed is still known by what its players have under Team.
        known = {
            fold(values.pop()): team
            for team in formed
            if len(values := {work.get(Player, player.id).team for player in team.players}) == 1
        } | {fold(team.name): team for team in formed}
        for name, group in groups.items():
            if team := known.get(fold(name)):
                change_team(desk, stage_id, team.entry, players=[player.id for player in (*team.players, *group)])
            else:
                form_team(desk, stage_id, [player.id for player in group], name, in_order=True)
        if left := [player.name for player in free_players(desk, stage_id)]:
            work.warnings.append(f"In no team, and still entered alone: {listing(left)}.")
        work.label = f"Form {count(len(groups), 'team')} from the Team column"


def change_team(
    desk: Desk, stage_id: int, entry_id: int, *, name: str | None = None, players: Sequence[int] | None = None
) -> None:
    """``players`` is the whole team in board order. One who is left out stays entered alone, and is paused."""
    with desk.command() as work:
        team = work.get(Entry, read_stage(desk, stage_id).entrant(entry_id).id)
        members, called = {member.player_id: member for member in team.members}, entry_name(team)
        before, name = list(members), team.name if name is None else tidy(name)
        after = before if players is None else list(players)
        _check(desk, stage_id, entry_id, name, after)
        if set(after) != set(before) and read_rules(desk, stage_id).settings.boards == 1:
            registration.refuse_the_played(
                desk, stage_id, [team.id], "Its players all play each game, so they cannot change."
            )
        joining = _joining(desk, work, stage_id, [player for player in after if player not in members])
        leaving = [member.player for player, member in members.items() if player not in after]
        changes = [f"rename to {name or 'none'}"] if name != team.name else []
        changes += [f"add {entry_name(entry)}" for entry in joining] + [f"drop {_name(p)}" for p in leaving]
        team.name = name
        team.members = [members.get(player) or Member(player=work.get(Player, player)) for player in after]
        for position, member in enumerate(team.members):
            member.position = position
        work.session.add_all(_alone(team, player, Attendance.PAUSED) for player in leaving)
        work.session.flush()
        if after != before:
            _follow_in_line_ups(desk, work, team, before, leaving)
        if joining:
            _absorb(desk, work, stage_id, team, joining)
        work.label = f"{called}: {listing(changes or ['change the board order'], most=4)}"


def break_up(desk: Desk, stage_id: int, entries: Sequence[int]) -> None:
    """Each player is entered alone again."""
    with desk.command() as work:
        chosen = [work.get(Entry, team.entry) for team in teams(desk, stage_id) if team.entry in entries]
        if not chosen:
            raise Refusal("Choose a pair or a team to break up.")
        remedy = "Breaking it up would lose its matches. Withdraw it instead."
        registration.refuse_the_played(desk, stage_id, [team.id for team in chosen], remedy)
        registration.refuse_the_ruled(work, [team.id for team in chosen])
        work.label = f"Break up {listing(map(entry_name, chosen), most=3)}"
        groups = read_stage(desk, stage_id).snapshot.apart
        for team in chosen:
            singles = [_alone(team, member.player, team.attendance) for member in team.members]
            work.session.add_all(singles)
            work.session.flush()
            for single in singles:
                _add_skips(work.session, single.id, _skips(work.session, team.id))
            # Putting them all into the group would also keep them apart from each other.
            work.warnings += [
                f"{entry_name(team)} was kept apart in the group {group.name}, and its players are not."
                for group in groups
                if team.id in group.members
            ]
        registration.remove_players(desk, stage_id, [team.id for team in chosen])


def remove_people(desk: Desk, stage_id: int, players: Collection[int]) -> None:
    """Remove these from the tournament, and leave the rest of their teams."""
    with desk.command() as work:
        names = [_name(work.get(Player, player)) for player in players]
        touched = [team for team in teams(desk, stage_id) if any(player.id in players for player in team.players)]
        for team in touched:
            staying = [player.id for player in team.players if player.id not in players]
            if len(staying) == 1 and not team.name:
                break_up(desk, stage_id, [team.entry])
            elif staying:
                change_team(desk, stage_id, team.entry, players=staying)
        work.label = f"Remove {listing(names, most=3)}" if touched else ""
        entry_of = read_stage(desk, stage_id).own_entry
        registration.remove_players(desk, stage_id, list(dict.fromkeys(map(entry_of, players))))


def _check(desk: Desk, stage_id: int, entry_id: int | None, name: str, players: Sequence[int]) -> None:
    if len(set(players)) < len(players):
        raise Refusal("A player can be in a team only once.")
    if len(players) < (1 if tidy(name) else 2):
        raise Refusal("A pair needs two players, and a team needs a name and at least one.")
    others = (team for team in teams(desk, stage_id) if team.entry != entry_id) if tidy(name) else ()
    if any(fold(team.name) == fold(tidy(name)) for team in others):
        raise Refusal(f"There is already a team called {tidy(name)}. Choose another name.")


def _joining(desk: Desk, work: Work, stage_id: int, players: Sequence[int]) -> list[Entry]:
    """The entries that these players give up."""
    entry_of = read_stage(desk, stage_id).own_entry
    entries = [work.get(Entry, entry_of(player)) for player in players]
    for player, entry in zip(players, entries, strict=True):
        if is_team(entry):
            raise Refusal(
                f"{_name(work.get(Player, player))} is already in {entry_name(entry)}. Drop them there first."
            )
    registration.refuse_the_played(
        desk, stage_id, [entry.id for entry in entries], "Joining a pair or a team would lose those games."
    )
    registration.refuse_the_ruled(work, [entry.id for entry in entries])
    return entries


def _absorb(desk: Desk, work: Work, stage_id: int, team: Entry, singles: Sequence[Entry]) -> None:
    ids = [entry.id for entry in singles]
    apart.hand_over(work, ids, team.id)
    registration.remove_players(desk, stage_id, ids)


def _follow_in_line_ups(desk: Desk, work: Work, team: Entry, before: Sequence[int], leaving: Sequence[Player]) -> None:
    """Matches that have not begun follow the new order, unless the director chose a line-up that still holds."""
    session = work.session
    own = select(Match).join(Side, Side.match_id == Match.id).join(SideEntry).where(SideEntry.entry_id == team.id)
    for match in session.scalars(own).all():
        size, old = read_rules(desk, match.stage_id).settings.boards, line_ups.orders(session, match)
        if team.id not in old:
            continue
        gone = [_name(player) for player in leaving if player.id in old[team.id]]
        if any(game.ending for game in match.games):
            if gone:
                raise Refusal(f"{listing(gone)} has played for the team, and so stays in it. Make them a reserve.")
        elif gone or old[team.id] == [*before, *[None] * size][:size]:
            line_ups.line_up(session, match, {entry: order for entry, order in old.items() if entry != team.id}, old)
            if line_ups.orders(session, match) != old and match.round is not None and match.round.published:
                match.amended = True


def _lone_entries(session: Session, tournament_id: int) -> list[Entry]:
    return [entry for entry in entries_of(session, tournament_id) if not is_team(entry)]


def _by_strength(players: Sequence[Player], scale: str) -> list[Player]:
    """By rating. A rank stands in for a missing one, and those with neither come last."""

    def key(player: Player) -> tuple[bool, float]:
        own = strength_of(player, scale)
        rating = rating_of_rank(pairing_rank(own.rank, None)) if own.rating is None else own.rating
        return not own.rank and own.rating is None, -float(rating)

    return sorted(players, key=key)


def _alone(team: Entry, player: Player, attendance: Attendance) -> Entry:
    entry = registration.new_entry(team.tournament_id, player, checked_in=False)
    entry.attendance, entry.start_stage = attendance, team.start_stage
    return entry


def _skips(session: Session, entry_id: int) -> Skips:
    skips = session.scalars(select(Skip).filter_by(entry_id=entry_id))
    return {(skip.stage_id, skip.round_number): skip.points for skip in skips}


def _add_skips(session: Session, entry_id: int, skips: Skips) -> None:
    session.add_all(
        Skip(stage_id=stage, entry_id=entry_id, round_number=number, points=skips[stage, number])
        for stage, number in sorted(skips)
    )


def _name(player: Player) -> str:
    return full_name(player.family_name, player.given_name)
