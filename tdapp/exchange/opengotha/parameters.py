"""OpenGotha's parameter sets as tdapp's settings, so that they keep their meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tdapp.engine.game.ranks import rank_name, rank_number, read_rank


@dataclass(frozen=True)
class Words:
    """Turns OpenGotha's text into tdapp's, and back. Reading raises `KeyError` or `Refusal` for a wrong text."""

    read: Callable[[str], str]
    write: Callable[[str], str]


def _one_of(values: Mapping[str, str]) -> Words:
    """Of several spellings the first is written. So is the very first, for a value that OpenGotha lacks."""
    ours = {theirs.upper(): value for theirs, value in values.items()}
    return Words(
        lambda text: ours[text.upper()],
        lambda text: next((theirs for theirs, value in values.items() if value == text), next(iter(values))),
    )


def _rank(instead_of_none: str) -> Words:
    return Words(
        lambda text: rank_name(rank_number(read_rank(text))),
        lambda text: instead_of_none if text == "none" else text.upper(),
    )


_SAME = Words(str, str)
_SWITCH = Words(str, lambda text: "true" if text == "yes" else "false")
_HALVED = _one_of({"0": "0", "1": "0.5", "2": "1"})
END = _one_of({"TOP": "top", "MID": "middle", "MIDDLE": "middle", "BOT": "bottom", "BOTTOM": "bottom"})
SEEDING = _one_of({"SPLITANDRANDOM": "split-random", "SPLITANDFOLD": "fold", "SPLITANDSLIP": "slide"})
EXTRA_KEY = _one_of({"Rating": "rating", "Rank": "rank", "NULL": "name", "NONE": "name"})

# tdapp's key: OpenGotha's attribute, what OpenGotha assumes when it is missing, and the translation.
SETTINGS: dict[str, tuple[str, str, Words]] = {
    "rounds": ("numberOfRounds", "5", _SAME),
    "komi": ("komi", "7.5", _SAME),
    "bar": ("genMMBar", "4D", _rank("9D")),
    "floor": ("genMMFloor", "20K", _rank("30K")),
    "mms_absent": ("genMMS2ValueAbsent", "0", _HALVED),
    "mms_bye": ("genMMS2ValueBye", "0", _HALVED),
    "wins_absent": ("genNBW2ValueAbsent", "0", _HALVED),
    "wins_bye": ("genNBW2ValueBye", "0", _HALVED),
    "round_down": ("genRoundDownNBWMMS", "true", _SWITCH),
    "unplayed_as_half": ("genCountNotPlayedGamesAsHalfPoint", "false", _SWITCH),
    "handicap_basis": ("hdBasedOnMMS", "true", _one_of({"true": "score", "false": "rank"})),
    "handicap_threshold": ("hdNoHdRankThreshold", "1D", _rank("9D")),
    "handicap_reduction": ("hdCorrection", "1", _SAME),
    "handicap_ceiling": ("hdCeiling", "9", _SAME),
    "concavity": ("paiStandardNX1Factor", "0.5", _SAME),
    "rematch_weight": ("paiBaAvoidDuplGame", "500000000000000", _SAME),
    "random_weight": ("paiBaRandom", "0", _SAME),
    "colour_weight": ("paiBaBalanceWB", "1000", _SAME),
    "category_weight": ("paiMaAvoidMixingCategories", "20000000000000", _SAME),
    "score_weight": ("paiMaMinimizeScoreDifference", "100000000000", _SAME),
    "draw_up_weight": ("paiMaDUDDWeight", "100000000", _SAME),
    "compensate": ("paiMaCompensateDUDD", "true", _SWITCH),
    "draw_down_from": ("paiMaDUDDUpperMode", "MID", END),
    "draw_up_from": ("paiMaDUDDLowerMode", "MID", END),
    "seeding_weight": ("paiMaMaximizeSeeding", "5000000", _SAME),
    "first_seeding_rounds": ("paiMaLastRoundForSeedSystem1", "2", _SAME),
    "first_seeding": ("paiMaSeedSystem1", "SPLITANDRANDOM", SEEDING),
    "later_seeding": ("paiMaSeedSystem2", "SPLITANDFOLD", SEEDING),
    "first_extra_key": ("paiMaAdditionalPlacementCritSystem1", "Rating", EXTRA_KEY),
    "later_extra_key": ("paiMaAdditionalPlacementCritSystem2", "NULL", EXTRA_KEY),
    "exempt_rank": ("paiSeRankThreshold", "4D", _rank("9D")),
    "exempt_wins": ("paiSeNbWinsThresholdActive", "true", _SWITCH),
    "exempt_bar": ("paiSeBarThresholdActive", "true", _SWITCH),
    "handicap_weight": ("paiSeMinimizeHandicap", "0", _SAME),
    "geography_weight": ("paiSeAvoidSameGeo", "100000000000", _SAME),
    "country_gap": ("paiSePreferMMSDiffRatherThanSameCountry", "1", _SAME),
    "club_gap": ("paiSePreferMMSDiffRatherThanSameClub", "3", _SAME),
    "random_from_names": ("paiBaDeterministic", "true", _SWITCH),
}


def complete(settings: Mapping[str, str], placement: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The system, and the translated settings with what OpenGotha implies but does not write."""
    whole = {
        **settings,
        "placement": ",".join(placement),
        "bye_order": "rank-and-score",
        "opengotha_clubs": "yes",
        "list_no_shows": "yes",
    }
    komi = whole["komi"].replace(",", ".")
    whole["handicap_komi"] = f"0.{komi.partition('.')[2] or 0}"
    for affiliation in ("club", "country"):
        gap = whole[f"{affiliation}_gap"]
        whole[f"same_{affiliation}"] = "allow" if "0" in (gap, whole["geography_weight"]) else "avoid"
        whole[f"{affiliation}_gap"] = "1" if gap == "0" else gap
    if whole["geography_weight"] == "0":
        # "Allow" already says it, and a weight of 0 would silence "avoid" if the director chose that later.
        whole["geography_weight"] = whole["score_weight"]
    return "mcmahon" if {"MMS", "STS"} & set(placement) else "swiss", whole
