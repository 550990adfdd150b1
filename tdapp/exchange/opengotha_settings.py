"""OpenGotha's parameter sets as tdapp's settings, so that they keep their meaning."""

from collections.abc import Callable, Mapping, Sequence

from tdapp.engine.ranks import rank_name, rank_number, read_rank


def _rank(text: str) -> str:
    return rank_name(rank_number(read_rank(text)))


def _halved(text: str) -> str:
    return {"0": "0", "1": "0.5", "2": "1"}[text]


def _one_of(values: Mapping[str, str]) -> Callable[[str], str]:
    return lambda text: values[text.upper()]


_END = _one_of({"TOP": "top", "MID": "middle", "MIDDLE": "middle", "BOT": "bottom", "BOTTOM": "bottom"})
_SEEDING = _one_of({"SPLITANDRANDOM": "split-random", "SPLITANDFOLD": "fold", "SPLITANDSLIP": "slide"})
_EXTRA_KEY = _one_of({"RATING": "rating", "RANK": "rank", "NULL": "name", "NONE": "name"})

# tdapp's key: OpenGotha's attribute, what OpenGotha assumes when it is missing, and the translation.
SETTINGS: dict[str, tuple[str, str, Callable[[str], str]]] = {
    "rounds": ("numberOfRounds", "5", str),
    "komi": ("komi", "7.5", str),
    "bar": ("genMMBar", "4D", _rank),
    "floor": ("genMMFloor", "20K", _rank),
    "mms_absent": ("genMMS2ValueAbsent", "0", _halved),
    "mms_bye": ("genMMS2ValueBye", "0", _halved),
    "wins_absent": ("genNBW2ValueAbsent", "0", _halved),
    "wins_bye": ("genNBW2ValueBye", "0", _halved),
    "round_down": ("genRoundDownNBWMMS", "true", str),
    "unplayed_as_half": ("genCountNotPlayedGamesAsHalfPoint", "false", str),
    "handicap_basis": ("hdBasedOnMMS", "true", _one_of({"TRUE": "score", "FALSE": "rank"})),
    "handicap_threshold": ("hdNoHdRankThreshold", "1D", _rank),
    "handicap_reduction": ("hdCorrection", "1", str),
    "handicap_ceiling": ("hdCeiling", "9", str),
    "concavity": ("paiStandardNX1Factor", "0.5", str),
    "rematch_weight": ("paiBaAvoidDuplGame", "500000000000000", str),
    "random_weight": ("paiBaRandom", "0", str),
    "colour_weight": ("paiBaBalanceWB", "1000", str),
    "category_weight": ("paiMaAvoidMixingCategories", "20000000000000", str),
    "score_weight": ("paiMaMinimizeScoreDifference", "100000000000", str),
    "draw_up_weight": ("paiMaDUDDWeight", "100000000", str),
    "compensate": ("paiMaCompensateDUDD", "true", str),
    "draw_down_from": ("paiMaDUDDUpperMode", "MID", _END),
    "draw_up_from": ("paiMaDUDDLowerMode", "MID", _END),
    "seeding_weight": ("paiMaMaximizeSeeding", "5000000", str),
    "first_seeding_rounds": ("paiMaLastRoundForSeedSystem1", "2", str),
    "first_seeding": ("paiMaSeedSystem1", "SPLITANDRANDOM", _SEEDING),
    "later_seeding": ("paiMaSeedSystem2", "SPLITANDFOLD", _SEEDING),
    "first_extra_key": ("paiMaAdditionalPlacementCritSystem1", "Rating", _EXTRA_KEY),
    "later_extra_key": ("paiMaAdditionalPlacementCritSystem2", "NULL", _EXTRA_KEY),
    "exempt_rank": ("paiSeRankThreshold", "4D", _rank),
    "exempt_wins": ("paiSeNbWinsThresholdActive", "true", str),
    "exempt_bar": ("paiSeBarThresholdActive", "true", str),
    "handicap_weight": ("paiSeMinimizeHandicap", "0", str),
    "geography_weight": ("paiSeAvoidSameGeo", "100000000000", str),
    "country_gap": ("paiSePreferMMSDiffRatherThanSameCountry", "1", str),
    "club_gap": ("paiSePreferMMSDiffRatherThanSameClub", "3", str),
    "random_from_names": ("paiBaDeterministic", "true", str),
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
