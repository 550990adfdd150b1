"""Enter, edit and remove players."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import delete, select

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.guards.admission import is_team
from tdapp.director.guards.locks import tournament_of
from tdapp.director.people.player_fields import FIELDS, write_fields
from tdapp.director.play.attendance import set_attendance
from tdapp.director.reading.stage import Rules, has_rounds, read_rules, read_stage
from tdapp.director.rounds import tables
from tdapp.director.setup import stages
from tdapp.engine.entries.entry_rules import money
from tdapp.engine.entries.lifecycle import FROZEN
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import WEAKEST, pairing_rank, rank_name
from tdapp.engine.game.rating_scales import RatingScale, look_like_aga
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count, decimal, fold, full_name, listing, read_number
from tdapp.models.event import Player
from tdapp.models.rulings import Ruling
from tdapp.models.tournament import Entry, Member, Placement


@dataclass(frozen=True)
class RankEffect:
    """What follows a rank that is corrected after the player has been drawn."""

    start_score: bool
    handicaps: bool


class RankQuestion(Refusal):
    """Repeat the command with a `RankEffect`."""


def new_entry(tournament_id: int, player: Player, *, checked_in: bool) -> Entry:
    attendance = Attendance.HERE if checked_in else Attendance.EXPECTED
    return Entry(tournament_id=tournament_id, attendance=attendance, event_rank="", members=[Member(player=player)])


def add_player(desk: Desk, stage_id: int, texts: Mapping[str, str], *, checked_in: bool = True) -> int:
    """Returns the id of the entry. A late entrant counts as absent from the rounds already published."""
    with desk.command() as work:
        rules = read_rules(desk, stage_id)
        entry = new_entry(rules.tournament_id, Player(), checked_in=checked_in)
        entry.start_stage = rules.position if has_rounds(desk, stage_id) else 1
        write_fields(entry, rules.profile.name, {"family_name": "", **texts}, ratings=rules.ratings)
        work.warnings += _doubts_on_the_scale(rules, texts)
        work.session.add(entry)
        work.session.flush()
        warn_about(desk, work, stage_id, [entry.id])
        warn_of_no_room(desk, work, stage_id, [entry.id])
        work.label = f"Add {read_stage(desk, stage_id).name(entry.id)}"
        return entry.id


def edit_players(
    desk: Desk,
    stage_id: int,
    entries: Sequence[int],
    texts: Mapping[str, str],
    *,
    rank_effect: RankEffect | None = None,
    only: Collection[int] | None = None,
) -> None:
    """``only`` chooses players within pairs and teams, by id.

    Raises `RankQuestion` if a rank that has been played under changes, and no effect is given.
    """
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        rows = [work.get(Entry, data.entrant(entry_id).id) for entry_id in dict.fromkeys(entries)]
        chosen = [(row, m.player) for row in rows for m in row.members if only is None or m.player_id in only]
        who = count(len(chosen), "player")
        if len(chosen) == 1:
            entry, player = chosen[0]
            who = full_name(player.family_name, player.given_name) if is_team(entry) else data.name(entry.id)
        for entry, player in chosen:
            with correcting_rank(desk, work, player, data.rules.profile.name, rank_effect):
                write_fields(entry, data.rules.profile.name, texts, player, data.rules.ratings)
        work.warnings += _doubts_on_the_scale(data.rules, texts)
        if texts.keys() & {"family_name", "given_name"}:
            warn_about(desk, work, stage_id, entries)
        if "fixed_table" in texts:
            tables.renumber(desk, stage_id)
        # The log is printed and passed around, so it names a private field without its value.
        changes = (
            FIELDS[k].label.lower() + ("" if k in ("contact", "birth_date") else f" {v or 'none'}")
            for k, v in texts.items()
        )
        work.label = f"Change {who}: {listing(changes)}"


@contextmanager
def correcting_rank(
    desk: Desk, work: Work, player: Player, scale: str, effect: RankEffect | None
) -> Iterator[list[Entry]]:
    """Wrap a change to a player. Afterwards the list holds the entries whose played rank it touched."""
    strength = player.strength(scale)
    old = pairing_rank(strength.rank, strength.rating)
    touched: list[Entry] = []
    yield touched
    new = pairing_rank(strength.rank, strength.rating)
    if new == old:
        return
    placed = select(Placement, Entry).join(Entry).join(Member).where(Member.player_id == player.id)
    for placement, entry in work.session.execute(placed).all():
        rules = read_rules(desk, placement.stage_id)
        if rules.profile.name != scale or tournament_of(work.session, placement.stage_id).status in FROZEN:
            continue
        # A pair or a team goes by the mean of its players.
        others = [member.player.strength(scale) for member in entry.members if member.player is not player]
        rest = sum(pairing_rank(other.rank, other.rating) for other in others)
        was, now = ((rest + rank) // len(entry.members) for rank in (old, new))
        if not rules.system.rank_matters(rules.settings):
            placement.start_rank = now
            continue
        if effect is None:
            raise RankQuestion(
                f"{player.family_name} has already played as {rank_name(old)}, and is now {rank_name(new)}."
            )
        # Each board's handicap goes by its own players, so one rank for the whole team would be wrong.
        follow = effect.handicaps or rules.settings.boards > 1
        placement.start_rank = now if effect.start_score else placement.start_rank
        entry.event_rank = "" if follow else entry.event_rank or rank_name(was)
        touched.append(entry)
        start, handicaps = ("follows" if effect.start_score else "stays", "follow" if follow else "stay")
        work.decisions.append(f"the start score {start}, and later handicaps {handicaps}")


def remove_players(desk: Desk, stage_id: int, entries: Sequence[int]) -> None:
    """Only those who have not been in a published round. Others withdraw, and keep their results."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        work.label = f"Remove {listing(map(data.name, entries), most=3)}"
        refuse_the_played(desk, stage_id, entries, "Withdraw them instead.")
        release(desk, work, stage_id, entries, "Withdraw them instead.")
        for stage in stages.chain(desk, stage_id):
            set_attendance(desk, stage, entries, Attendance.WITHDRAWN)
        delete_entries(work, entries)


def refuse_the_played(desk: Desk, stage_id: int, entries: Collection[int], remedy: str) -> None:
    """Refuses entries that have played in any stage of the tournament."""
    chain, drawn = stages.chain(desk, stage_id), set[int]()
    for stage in chain:
        drawn.update(*(round_.placed for round_ in read_stage(desk, stage).snapshot.rounds if round_.published))
    if played := [read_stage(desk, stage_id).name(entry) for entry in entries if entry in drawn]:
        raise Refusal(f"{listing(played)} has been in a published round. {remedy}")
    for stage in chain:
        read_rules(desk, stage).kind.refuse_the_needed(entries, remedy)


def release(desk: Desk, work: Work, stage_id: int, entries: Collection[int], remedy: str) -> None:
    """Before entries leave a tournament, each of its stages lets go of them or refuses."""
    for stage in stages.chain(desk, stage_id):
        read_rules(desk, stage).kind.release(work, entries, remedy)


def refuse_the_ruled(work: Work, entries: Collection[int]) -> None:
    """For entries whose players go on in other entries, where a ruling cannot follow them."""
    if texts := work.session.scalars(select(Ruling.text).where(Ruling.entry_id.in_(entries))).all():
        raise Refusal(f"A ruling would be lost: {listing(texts)}. Take it back first, under Desk > Rulings.")


def warn_about(desk: Desk, work: Work, stage_id: int, entries: Collection[int]) -> None:
    """Warn of new or renamed entries that have a twin, or no strength to be paired at."""
    data = read_stage(desk, stage_id)
    twins = {fold(data.entrant(entry).name): data.entrant(entry).name for entry in entries if entry in data.twins}
    if twins:
        work.warnings.append(
            f"More than one player has the same name: {listing(twins.values())}. Both are entered, and lists tell them "
            "apart by club or number. If they are one person, merge them."
        )
    weakest = (entry for entry in entries if data.entrant(entry).rank == WEAKEST)
    unranked = [data.name(e) for e in weakest if not data.labels[e].rank and data.entrant(e).rating is None]
    if unranked and data.system.rank_matters(data.snapshot.settings):
        work.warnings.append(f"No rank or rating, and so paired as 30k: {listing(unranked)}.")


def warn_of_no_room(desk: Desk, work: Work, stage_id: int, entries: Collection[int]) -> None:
    """Warn of new entries who are here, and whom the stage in play cannot take."""
    data = read_stage(desk, stage_id)
    inside = {e.id for e in data.snapshot.entrants if data.system.has_place_for(e)} | data.unregistered
    outside = [data.name(e) for e in entries if e not in inside and data.entrant(e).attendance is Attendance.HERE]
    if outside and data.snapshot.published:
        work.warnings.append(
            f"{data.rules.name} has begun, and has no place for {listing(outside)}. "
            "They can replace someone, or start in a later stage."
        )


def _doubts_on_the_scale(rules: Rules, texts: Mapping[str, str]) -> list[str]:
    typed = read_number(texts.get("rating", ""))
    if not (typed and rules.profile.has_ranks and rules.ratings is RatingScale.EGF and look_like_aga([typed])):
        return []
    return [
        f"On the EGF's scale a rating of {decimal(typed)} is {rank_name(pairing_rank('', typed))}. If it is an AGA "
        "rating, change the scale under Settings, and type it again."
    ]


def delete_entries(work: Work, entries: Sequence[int]) -> None:
    players = work.session.scalars(select(Member.player_id).where(Member.entry_id.in_(entries))).all()
    work.session.execute(delete(Entry).where(Entry.id.in_(entries)))
    delete_unentered(work, players)


def delete_unentered(work: Work, players: Collection[int]) -> None:
    """Those of these who are in no tournament any more. What they had paid goes into the log."""
    leaving = Player.id.in_(players) & Player.id.not_in(select(Member.player_id))
    paid = work.session.scalars(select(Player).where(leaving, Player.fee_paid != Fraction(0)))
    if owed := [f"{money(player.fee_paid)} from {full_name(player.family_name, player.given_name)}" for player in paid]:
        told = f"No longer in the fee list, and perhaps to be paid back: {listing(owed, most=len(owed))}."
        work.warnings.append(told)
        work.effects.append(told)
    work.session.execute(delete(Player).where(leaving))
