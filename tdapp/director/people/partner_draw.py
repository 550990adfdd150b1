"""Draw your partner: players who are entered alone are drawn into pairs once, and stay together."""

from tdapp.director.core.desk import Desk
from tdapp.director.people import teams
from tdapp.director.play import attendance
from tdapp.director.reading.stage import read_stage
from tdapp.engine.errors import Refusal
from tdapp.engine.game.play_settings import Partners
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.doubles.partners import drawn_partners
from tdapp.engine.words import count


def draw_partners(desk: Desk, stage_id: int, *, strong_with_weak: bool | None = None) -> None:
    """Of those who are checked in. By default the settings say whether strong goes with weak."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        data.rules.require(Action.DRAW_PARTNERS)
        alone = data.without_partner
        if not alone:
            raise Refusal("Everyone who is checked in has a partner.")
        if strong_with_weak is None:
            strong_with_weak = data.rules.settings.partners is Partners.BALANCED
        strengths = {entrant.id: data.strength(entrant.id) if strong_with_weak else None for entrant in alone}
        if strong_with_weak and len(alone) > 2 and set(strengths.values()) == {None}:
            raise Refusal("Nobody has a rating, so it is not known who is strong. Rate some players, or draw by lot.")
        pairs, left_over = drawn_partners(strengths, data.rules.settings.seed)
        for pair in pairs:
            teams.form_team(desk, stage_id, [data.labels[entry].players[0] for entry in pair])
        if left_over is not None:
            attendance.set_attendance(desk, stage_id, [left_over], Attendance.PAUSED)
            work.warnings.append(f"{data.name(left_over)} is left over, and is paused until a partner turns up.")
        work.label = f"Draw {count(len(pairs), 'pair')}" + (", strong with weak" if strong_with_weak else "")
