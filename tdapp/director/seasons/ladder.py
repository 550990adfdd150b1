"""What the director does on a ladder: challenges, moves, departures, excuses and crowns."""

import datetime
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards import locks
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds import matches
from tdapp.director.seasons import game_changes, store
from tdapp.director.seasons.ladder_view import strength_text
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.proposal import Compromise, Flag
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.games import day_text
from tdapp.engine.systems.seasons.ladder import due as matters
from tdapp.engine.systems.seasons.ladder.due import Due, Matter
from tdapp.engine.systems.seasons.ladder.facts import Cause, Kind, Member
from tdapp.engine.words import count, listing, ordinal
from tdapp.models.tournament import Entry


def challenge(
    desk: Desk, stage_id: int, challenger: int, defender: int, *, handicap: int | None = None, override: bool = False
) -> int:
    """Objects with every rule that it breaks. Returns the id of the match."""
    return challenge_each(desk, stage_id, [(challenger, defender)], handicap=handicap, override=override)[0]


def challenge_each(
    desk: Desk, stage_id: int, pairs: Sequence[tuple[int, int]], *, handicap: int | None = None, override: bool = False
) -> list[int]:
    """Nobody may be in two of the pairs, so that none bears on another and the ladder is replayed only once."""
    with desk.command() as work:
        data, rules = read_stage(desk, stage_id), store.read_challenges(desk, stage_id)
        locks.refuse_if_blocked(desk, stage_id)
        locks.refuse_if_no_challenges(desk, stage_id)
        for entry, times in Counter(entry for pair in pairs for entry in pair).items():
            _member(desk, data, entry)
            if times > 1:
                raise Refusal(f"{data.name(entry)} cannot challenge themselves, or be paired twice at once.")
        rows = []
        for pair in pairs:
            pairing, broken = rules.pairing(*pair, handicap), rules.broken(*pair)
            work.object(broken, override=override)
            flags = tuple(Flag(Compromise.BAN, f"Allowed by the director. {rule}") for rule in broken)
            rows.append(matches.match_row(stage_id, None, replace(pairing, flags=flags), None))
            rows[-1].amended = True
        store.store_pending(desk, work, stage_id)
        work.session.add_all(rows)
        work.session.flush()
        for pair, match in zip(pairs, rows, strict=True):
            store.add_action(work, stage_id, Kind.CHALLENGE, pair, match=match.id)
        work.label = listing(f"{data.name(one)} challenges {data.name(other)}" for one, other in pairs)
        return [match.id for match in rows]


def move(desk: Desk, stage_id: int, entry: int, position: int) -> None:
    """Those in between shift by one."""
    with desk.command() as work:
        data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
        _member(desk, data, entry)
        if not 1 <= position <= len(ladder.order):
            raise Refusal(f"The positions run from 1 to {len(ladder.order)}, so there is no position {position}.")
        if position != ladder.positions[entry]:
            store.store_pending(desk, work, stage_id)
            store.add_action(work, stage_id, Kind.MOVE, [entry], position=position)
        work.label = f"Move {data.name(entry)} from {ordinal(ladder.positions[entry])} to {ordinal(position)}"


def detaches(desk: Desk, stage_id: int, cause: Cause) -> bool:
    """Unless the director says otherwise, a removal detaches open games, and the other causes go by the settings."""
    return cause is Cause.REMOVAL or store.read_ladder(desk, stage_id).settings.detach


def leave(desk: Desk, stage_id: int, entry: int, cause: Cause, *, detach: bool | None = None) -> None:
    """Those below move up, at once or when the open games are finished."""
    with desk.command() as work:
        data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
        member, name, open_games = _member(desk, data, entry), data.name(entry), len(ladder.open_of(entry))
        if detach is None:
            detach = detaches(desk, stage_id, cause)
        if member.leaving and not detach:
            raise Refusal(f"{name} is leaving already, and waits for {count(open_games, 'open game')}.")
        if ladder.has_started:
            store.add_action(work, stage_id, Kind.LEAVE, [entry], cause=cause.value, detach=detach)
        _set_attendance(work, entry, Attendance.WITHDRAWN)
        work.label = f"{name} leaves the ladder {cause.in_words}"
        if open_games:
            games_ = count(open_games, "open game")
            work.label += f", with {games_} detached" if detach else f", after finishing {games_}"


def rejoin(desk: Desk, stage_id: int, entry: int) -> None:
    """They join as a newcomer does. Someone who was still waiting to leave keeps their position."""
    with desk.command() as work:
        data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
        if data.entrant(entry).attendance is not Attendance.WITHDRAWN:
            raise Refusal(f"{data.name(entry)} has not left the ladder.")
        _set_attendance(work, entry, Attendance.HERE)
        work.label = f"{data.name(entry)} {'stays on' if entry in ladder.members else 'rejoins'} the ladder"


def excuse(desk: Desk, stage_id: int, entry: int, until: datetime.date | None = None) -> None:
    """It ends when they check in, or when the director confirms that the day has passed."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        if _member(desk, data, entry).leaving:
            raise Refusal(f"{data.name(entry)} is leaving the ladder.")
        if until is not None and until < store.today():
            raise Refusal(f"{day_text(until)} has passed. Give the last day of the absence, or none.")
        store.store_pending(desk, work, stage_id)
        store.add_action(work, stage_id, Kind.EXCUSE, [entry], until=until and until.isoformat())
        _set_attendance(work, entry, Attendance.PAUSED)
        work.label = f"Excuse {data.name(entry)}" + (f" until {day_text(until)}" if until else "")


def end_excuse(desk: Desk, stage_id: int, entry: int) -> None:
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        if not _member(desk, data, entry).excused_since:
            raise Refusal(f"{data.name(entry)} is not excused.")
        _set_attendance(work, entry, Attendance.EXPECTED)
        work.label = f"End the excused absence of {data.name(entry)}"


def crown(desk: Desk, stage_id: int) -> None:
    """Whoever is at the top."""
    with desk.command() as work:
        data, ladder = read_stage(desk, stage_id), store.read_ladder(desk, stage_id)
        if not ladder.challenges or not ladder.order:
            raise Refusal("Nobody can be crowned before the first challenge.")
        king = data.entrant(ladder.order[0])
        if crowned := ladder.reigns[-1].crowned:
            raise Refusal(f"{king.label} was crowned on {day_text(crowned)}, and has held the top since.")
        store.add_action(work, stage_id, Kind.CROWN, [king.id], strength=strength_text(data, king.id))
        work.label = f"Crown {king.label} king of the hill"


def due(desk: Desk, stage_id: int) -> list[Due]:
    """What the date calls for. None of it happens before `confirm`."""
    return list(matters.due(store.read_ladder(desk, stage_id), store.today()))


def confirm(desk: Desk, stage_id: int, keys: Collection[str]) -> None:
    with desk.command() as work:
        listed = {item.key: item for item in due(desk, stage_id)}
        if unknown := [key for key in keys if key not in listed]:
            raise Refusal(f"This is not due: {listing(unknown)}.")
        chosen = [item for key, item in listed.items() if key in keys]
        # A crown goes to the one who was listed, so it comes before anyone leaves.
        for item in sorted(chosen, key=lambda item: (item.matter is not Matter.CROWN, item.matter is Matter.ABSENT)):
            if item.matter is Matter.EXCUSE_OVER:
                end_excuse(desk, stage_id, item.subject)
            elif item.matter is Matter.ABSENT:
                leave(desk, stage_id, item.subject, Cause.ABSENCE)
            elif item.matter is Matter.OVERDUE:
                game_changes.take_back(desk, stage_id, item.subject)
            elif item.matter is Matter.CROWN:
                crown(desk, stage_id)
        _note(work, stage_id, [item.key for item in chosen if item.matter is Matter.WAIT_OVER])
        work.decisions += (item.text for item in chosen)
        if len(chosen) > 1 or not work.label:
            work.label = f"Confirm {count(len(chosen), 'matter')} that fell due"


def mark_told(desk: Desk, stage_id: int, keys: Sequence[str]) -> None:
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        told = [notice for notice in matters.notices(store.read_ladder(desk, stage_id)) if notice.key in keys]
        _note(work, stage_id, [notice.key for notice in told])
        work.label = f"Tell {listing(dict.fromkeys(data.name(notice.entrant) for notice in told), most=3)}"


def _note(work: Work, stage_id: int, keys: list[str]) -> None:
    if keys:
        store.add_action(work, stage_id, Kind.NOTED, keys=keys)


def _member(desk: Desk, data: StageData, entry: int) -> Member:
    members = store.read_ladder(desk, data.rules.stage_id).members
    if entry not in members:
        raise Refusal(f"{data.name(entry)} is not on the ladder. Let them join or rejoin first.")
    return members[entry]


def _set_attendance(work: Work, entry: int, attendance: Attendance) -> None:
    work.session.execute(update(Entry).filter_by(id=entry).values(attendance=attendance))
