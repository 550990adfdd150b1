"""What OpenGotha reads in its own format and Pairgoth does not, where no other way of writing it suits both."""

from collections.abc import Mapping, Sequence

from tdapp.engine.game.results import BY_CODE
from tdapp.engine.words import listing
from tdapp.exchange.base.outgoing import Outgoing

# Pairgoth has other names for these.
_CRITERIA = ("CAT", "Rank", "Rating", "SOSW-1", "SOSW-2", "SOSM-1", "SOSM-2")


def for_pairgoth(outgoing: Outgoing, written: Mapping[str, str], placement: Sequence[str]) -> list[str]:
    """``written`` has the settings as the file states them, in which points are doubled."""
    causes = [f"the criterion {code}" for code in placement if code in _CRITERIA]
    if (written["wins_bye"], written["mms_bye"]) != ("2", "2"):
        causes.append("a bye that is worth less than 1")
    if written["wins_absent"] != "0":
        causes.append("wins for an absence")
    if written["first_extra_key"] == "NULL":
        causes.append("ordering equals by name in the first rounds")
    remarks = [f"OpenGotha reads this file, but Pairgoth refuses {listing(causes)}."] if causes else []
    both_lose = ((n, game) for n, game in outgoing.games if game.result and game.result.scores == BY_CODE["0-0"].scores)
    remarks += outgoing.games_with("Some versions of Pairgoth refuse a game that both lose", both_lose)
    is_mcmahon, has_handicaps = "MMS" in placement, written["handicap_ceiling"] != "0"
    if has_handicaps and not is_mcmahon:
        remarks.append("Pairgoth takes a Swiss with handicaps for a McMahon.")
    if is_mcmahon and outgoing.record.settings["handicap_ceiling"] == "0":
        remarks.append("In Pairgoth, set the largest handicap to 0 before the next draw.")
    return remarks
