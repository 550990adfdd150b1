"""Byes that a player asks for: a round missed for a full point, half a point or none."""

from collections.abc import Sequence
from fractions import Fraction

from sqlalchemy import update

from tdapp.director.core.desk import Desk
from tdapp.director.play.attendance import set_skip
from tdapp.director.reading.stage import read_stage
from tdapp.engine.stage.actions import Action
from tdapp.engine.systems.chess.crosstable import bye_name
from tdapp.engine.words import listing
from tdapp.models.tournament import Skip

SHARES = {"half": Fraction(1, 2), "full": Fraction(1), "zero": Fraction(0)}


def give_asked_bye(desk: Desk, stage_id: int, entries: Sequence[int], round_number: int, share: Fraction) -> None:
    """``share`` is of a win's points. The round may be a past one, as for a late entry."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        data.rules.require(Action.ASK_FOR_BYE)
        set_skip(desk, stage_id, entries, round_number, skip=True)
        skips = update(Skip).filter_by(stage_id=stage_id, round_number=round_number).where(Skip.entry_id.in_(entries))
        work.session.execute(skips.values(points=share or None))
        if share and round_number == data.snapshot.settings.rounds > 1:
            work.warnings.append("This is the last round, in which most events give no points for a requested bye.")
        for entry in entries if share else ():
            if others := [number for number, _ in data.entrant(entry).asked_byes if number != round_number]:
                work.warnings.append(
                    f"{data.name(entry)} also has a bye with points in round {listing(others)}. Most events allow one."
                )
        work.label = f"Round {round_number}: {bye_name(share).lower()} for {listing(map(data.name, entries), most=3)}"


def asked_byes(desk: Desk, stage_id: int) -> dict[tuple[int, int], Fraction]:
    """The share of a win, by entry and round."""
    entrants = read_stage(desk, stage_id).snapshot.entrants
    return {(entrant.id, number): share for entrant in entrants for number, share in entrant.asked_byes}
