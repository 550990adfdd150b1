"""Named groups of players who must not, or should not, meet."""

from collections.abc import Collection

from sqlalchemy import delete, update

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.setup.stages import chain
from tdapp.engine.errors import Refusal
from tdapp.engine.game.some_rounds import SomeRounds, in_rounds
from tdapp.engine.stage.actions import Action
from tdapp.engine.words import listing, tidy
from tdapp.models.tournament import ApartGroup, ApartMember


def keep_apart(
    desk: Desk, stage_id: int, entries: Collection[int], *, name: str, never: bool, rounds: str = ""
) -> None:
    """``rounds`` is a text such as "1-3". Blank is every round."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        if not any(Action.KEEP_APART in read_rules(desk, stage).actions for stage in chain(desk, stage_id)):
            raise Refusal(data.system.why_not(Action.KEEP_APART))
        try:
            chosen = sorted(SomeRounds().read(rounds))
        except ValueError:
            raise Refusal(f'"{rounds}" does not name rounds. Write them like 1-3, 7, or nothing for all.') from None
        if chosen:
            data.rules.require(Action.KEEP_APART_IN_SOME_ROUNDS)
        if len(set(entries)) < 2:
            raise Refusal("Choose at least two players to keep apart.")
        name = tidy(name) or listing(dict.fromkeys(data.entrant(entry).family_name for entry in entries), most=3)
        group = ApartGroup(tournament_id=data.rules.tournament_id, name=name, never=never, rounds=chosen)
        work.session.add(group)
        work.session.flush()
        work.session.add_all(ApartMember(group_id=group.id, entry_id=entry) for entry in sorted(set(entries)))
        who, when = listing(map(data.name, entries), most=4), in_rounds(chosen)
        work.label = f"{name}: {who} {'must' if never else 'should'} not meet{when}"


def remove_group(desk: Desk, group_id: int) -> None:
    with desk.command() as work:
        work.label = f"Let the group {work.get(ApartGroup, group_id).name} meet again"
        work.session.execute(delete(ApartGroup).filter_by(id=group_id))


def hand_over(work: Work, entries: Collection[int], heir: int) -> None:
    """For entries that are about to be deleted. The heir takes one place in each of their groups."""
    theirs = update(ApartMember).prefix_with("OR IGNORE").where(ApartMember.entry_id.in_(entries))
    work.session.execute(theirs.values(entry_id=heir))
