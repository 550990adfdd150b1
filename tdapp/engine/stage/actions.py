"""What a director can do in some systems and not in others. Commands check these, and front ends offer them."""

from enum import Enum, auto

from tdapp.engine.text import Text, say


class Action(Enum):
    DRAW = auto()
    """Have the system make a round's games."""
    ADD_GAMES = auto()
    """Put a game or a bye into a round by hand."""
    CHANGE_OPPONENTS = auto()
    """Find single entrants other opponents, as for those whose own have not come."""
    SUBSTITUTE = auto()
    SKIP_ROUND = auto()
    ASK_FOR_BYE = auto()
    """Miss a round for half a point or a full one."""
    KEEP_APART = auto()
    KEEP_APART_IN_SOME_ROUNDS = auto()
    DRAW_PARTNERS = auto()
    """Once, before round 1."""
    JOIN_DURING_PLAY = auto()
    """Register after the start without the director having to accept it."""

    PLAN_ROUNDS = auto()
    """Choose how many there are."""
    FINISH_EARLY = auto()
    START_AGAIN = auto()
    LOOK_BACK = auto()
    """See a round, or the standings after it, by its number."""
    CHAIN_STAGES = auto()
    """Take entrants from a stage before, send them to one after, and be ranked together with those."""
    CHANGE_SYSTEM = auto()
    KNOCK_OUT_TEAMS = auto()

    ARRANGE = auto()
    """Set the seeds or the pools by hand."""
    MOVE_TO_POOL = auto()
    GIVE_SLOT = auto()
    """Let someone take the place of a bye in a bracket."""

    CHALLENGE = auto()
    EXPORT_DAYS = auto()
    """Export the games between two dates."""


def usual_refusal(action: Action, system: str) -> Text:
    """Why the system of that name does not offer it, and what to do instead."""
    reasons = {
        Action.SUBSTITUTE: say("A substitute is for matches with rotating partners. Swap two players instead."),
        Action.ASK_FOR_BYE: say(
            "{system} has no half-point or full-point byes. Let the player skip the round.", system=system
        ),
        Action.KEEP_APART: say(
            "{system} cannot keep players apart. Change who meets whom by hand instead.", system=system
        ),
        Action.KEEP_APART_IN_SOME_ROUNDS: say(
            "In {system}, a group is kept apart in all rounds or in none.", system=system
        ),
        Action.CHANGE_SYSTEM: say(
            "Only a system with rotating partners can be changed, and only for another such system."
        ),
        Action.KNOCK_OUT_TEAMS: say(
            "Teams are formed from the table after rotating partners. Here, add a knock-out under Stages."
        ),
        Action.ARRANGE: say("Only pools and brackets have spots to arrange."),
        Action.MOVE_TO_POOL: say("There is no such pool."),
        Action.GIVE_SLOT: say("Only a bracket has byes to give away. A latecomer joins the smallest pool."),
        Action.EXPORT_DAYS: say("A range of days is for ladders and leagues. This tournament is exported whole."),
    }
    return reasons.get(action) or say("That cannot be done in {system}.", system=system)
