"""Pairgoth's pairing parameters as tdapp's settings."""

from collections.abc import Callable

from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import STRONGEST, WEAKEST, rank_name
from tdapp.engine.systems.registry import system_named
from tdapp.exchange.base.json_objects import Object
from tdapp.exchange.base.problems import Problems
from tdapp.exchange.opengotha import parameters

_CRITERIA = {"CATEGORY": "CAT", "SOSWM1": "SOSW-1", "SOSWM2": "SOSW-2", "SOSMM1": "SOSM-1", "SOSMM2": "SOSM-2"}
# Some files hold a weight of 10**11 cut to 32 bits.
_OVERFLOWED = 10**11 % 2**32


def _rank(group: Object, key: str) -> str:
    return rank_name(max(WEAKEST, min(STRONGEST, group.whole(key, None, -99, 99))))


def _weight(group: Object, key: str) -> str:
    weight = group.whole(key, None, 0, 10**15)
    return str(10**11 if weight == _OVERFLOWED else weight)


def _switch(group: Object, key: str) -> str:
    return "yes" if group.flag(key, False) else "no"


def _basis(group: Object, key: str) -> str:
    return "score" if group.flag(key, False) else "rank"


def _word(words: parameters.Words) -> Callable[[Object, str], str]:
    def read(group: Object, key: str) -> str:
        try:
            return words.read(group.text(key).replace("_", ""))
        except KeyError:
            raise Refusal(f'"{key}" cannot be "{group.text(key)}".') from None

    return read


_END, _SEEDING = _word(parameters.END), _word(parameters.SEEDING)
_EXTRA_KEY = _word(parameters.EXTRA_KEY)

# tdapp's key: the group under "pairing", Pairgoth's key, and how to read it.
_SETTINGS: dict[str, tuple[str, str, Callable[[Object, str], str]]] = {
    "bar": ("", "mmBar", _rank),
    "floor": ("", "mmFloor", _rank),
    "concavity": ("base", "nx1", Object.text),
    "rematch_weight": ("base", "dupWeight", _weight),
    "random_weight": ("base", "random", _weight),
    "random_from_names": ("base", "deterministic", _switch),
    "colour_weight": ("base", "colorBalanceWeight", _weight),
    "category_weight": ("main", "catWeight", _weight),
    "score_weight": ("main", "scoreWeight", _weight),
    "draw_up_weight": ("main", "upDownWeight", _weight),
    "compensate": ("main", "upDownCompensate", _switch),
    "draw_down_from": ("main", "upDownUpperMode", _END),
    "draw_up_from": ("main", "upDownLowerMode", _END),
    "seeding_weight": ("main", "maximizeSeeding", _weight),
    "first_seeding_rounds": ("main", "firstSeedLastRound", Object.text),
    "first_seeding": ("main", "firstSeed", _SEEDING),
    "later_seeding": ("main", "secondSeed", _SEEDING),
    "first_extra_key": ("main", "firstSeedAddCrit", _EXTRA_KEY),
    "later_extra_key": ("main", "secondSeedAddCrit", _EXTRA_KEY),
    "mms_absent": ("main", "mmsValueAbsent", lambda group, key: group.text(key).removesuffix(".0")),
    "round_down": ("main", "roundDownScore", _switch),
    "exempt_rank": ("secondary", "rankThreshold", _rank),
    "exempt_wins": ("secondary", "winsThreshold", _switch),
    "exempt_bar": ("secondary", "barThreshold", _switch),
    "geography_weight": ("geo", "weight", _weight),
    "country_gap": ("geo", "mmsDiffCountry", Object.text),
    "club_gap": ("geo", "mmsDiffClub", Object.text),
    "handicap_weight": ("handicap", "weight", _weight),
    "handicap_basis": ("handicap", "useMMS", _basis),
    "handicap_threshold": ("handicap", "threshold", _rank),
    "handicap_reduction": ("handicap", "correction", Object.text),
    "handicap_ceiling": ("handicap", "ceiling", Object.text),
}
# Where Pairgoth's presets differ from tdapp's defaults. They fill in for keys that a file leaves out.
_PRESETS = {
    "mcmahon": {
        "bar": "1d",
        "later_seeding": "fold",
        "handicap_threshold": "20k",
        "exempt_wins": "yes",
        "colour_weight": "1000",
    },
    "swiss": {"geography_weight": "0"},
}


def read_settings(root: Object, problems: Problems, notices: list[str]) -> tuple[str, dict[str, str]]:
    """The system and its settings."""
    pairing = root.child("pairing")
    kind = pairing.text("type").upper()
    if kind not in ("MAC_MAHON", "SWISS"):
        problems.add(pairing.line, f'The pairing type must be MAC_MAHON or SWISS, not "{kind}".')
    system = "mcmahon" if kind == "MAC_MAHON" else "swiss"
    defaults = system_named(system).defaults
    usual = defaults.as_text()
    settings = {key: usual[key] for key in (*_SETTINGS, "rounds", "komi")} | _PRESETS[system]
    with problems.at(root.line):
        settings |= {key: root.text(key) for key in ("rounds", "komi") if root.has(key)}
        defaults.changed(settings)
    for key, (group_name, their_key, read) in _SETTINGS.items():
        group = pairing.child(group_name) if group_name else pairing
        with problems.at(group.line):
            settings |= {key: read(group, their_key)} if group.has(their_key) else {}
    codes = [str(code).upper() for code in pairing.items("placement")]
    if "SCOREX" in codes:
        notices.append("tdapp has no criterion SCOREX, so the standings go without it.")
    if not pairing.child("main").flag("sosValueAbsentUseBase", True):
        notices.append("In SOS, a round without a game counts the player's own start score, unlike in this file.")
    placement = [_CRITERIA.get(code, code) for code in codes if code not in ("NONE", "SCOREX")]
    _, settings = parameters.complete(settings, placement or usual["placement"].split(","))
    problems.refuse_if_any()
    with problems.at(pairing.line):
        defaults.changed(settings)
    return system, settings
