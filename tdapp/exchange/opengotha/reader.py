"""Read an OpenGotha tournament file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.ranks import FFG_TO_EGF, rank_number, read_rank
from tdapp.engine.game.results import BY_CODE, Result
from tdapp.engine.game.seating import HIGHEST_TABLE
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import tidy
from tdapp.exchange.base.days import read_days
from tdapp.exchange.base.problems import MOST_ROUNDS, Problems
from tdapp.exchange.base.records import GameRecord, PlayerRecord, RoundRecord, TeamRecord, TeamsRecord, TournamentRecord
from tdapp.exchange.base.xml import Element, read_elements
from tdapp.exchange.opengotha import parameters

RESULTS = {"WHITEWINS": "1-0", "BLACKWINS": "0-1", "EQUAL": "=", "BOTHWIN": "1-1", "BOTHLOSE": "0-0"}
FEDERATION_IDS = {"egf": "egfPin", "ffg": "ffgLicence", "aga": "agaId"}
# Kept as they are, for whoever writes the file again.
PLAYER_EXTRAS = ("grade", "ratingOrigin", "ffgLicenceStatus", "agaExpirationDate")
GAME_RULES = (
    *("shortName", "size", "bInternet", "basicTime", "complementaryTimeSystem"),
    *("stdByoYomiTime", "canByoYomiTime", "nbMovesCanTime", "fischerTime"),
)
# Attributes of tdapp's own, for what its export has to change. OpenGotha ignores them, and drops them when it saves.
OWN_GIVEN_NAME = "tdappFirstName"
OWN_NO_SHOWS = "tdappListNoShows"
OWN_EVEN_THRESHOLD = "tdappEvenThreshold"
"""The threshold of a McMahon that has no handicaps, which the file has to say in another way."""
OWN_NO_CLOCK = "tdappNoClock"
_PARAMETER_SETS = ("GeneralParameterSet", "HandicapParameterSet", "PairingParameterSet")

_TEAM_CRITERIA = {"MNR": "Rating"} | {
    code: code for code in ("TEAMP", "SOST", "BDW", *(f"BDW{n}U" for n in range(1, 10)))
}


def read_opengotha(text: str, name: str) -> TournamentRecord:
    """Raises `BadFile` with every problem and its line."""
    elements = read_elements(text, name)
    if elements[0].tag != "Tournament":
        raise BadFile(name, ["It is XML, but not an OpenGotha tournament."])
    reader = _Reader(elements, Problems(name))
    record = reader.tournament()
    reader.problems.refuse_if_any()
    return record


def reference_key(text: str) -> str:
    """How games name a player. A Turkish locale writes a dotted capital I, so both count as I."""
    return unicodedata.normalize("NFC", "".join(text.split())).upper().replace("İ", "I")


def _old_key(text: str) -> str:
    return re.sub("[^A-Z]", "", unicodedata.normalize("NFD", reference_key(text).replace("Ø", "O")))


class _Reader:
    def __init__(self, elements: list[Element], problems: Problems) -> None:
        self.root = elements[0]
        self.tagged: dict[str, list[Element]] = defaultdict(list)
        for element in elements:
            self.tagged[element.tag].append(element)
        self.problems = problems
        self.notices: list[str] = []
        self.players: list[PlayerRecord] = []
        self._unread: set[str] = set()
        self._references: dict[Callable[[str], str], dict[str, list[int]]] = {
            reference_key: defaultdict(list),
            _old_key: defaultdict(list),
        }

    def tournament(self) -> TournamentRecord:
        general = next(iter(self.tagged["GeneralParameterSet"]), self.root)
        system, settings = self._settings(general)
        self.problems.limit_players(len(self.tagged["Player"]))
        for element in self.tagged["Player"]:
            name = element.get("name") + element.get("firstName")
            self._unread.add(reference_key(name))
            with self.problems.at(element.line):
                self.players.append(self._player(element))
                self._unread.discard(reference_key(name))
                for spelling, index in self._references.items():
                    index[spelling(name)].append(len(self.players) - 1)
        rounds = self._rounds()
        try:
            teams = self._teams()
        except Refusal as refusal:
            teams = None
            self.notices.append(f"The file's teams are left out, and all games are kept. {refusal}")
        start, end = read_days(f"{general.get('beginDate')} {general.get('endDate')}", self.notices)
        return TournamentRecord(
            name=tidy(general.get("name") or general.get("shortName")),
            system=system,
            profile="go",
            settings=settings,
            players=tuple(self.players),
            rounds=rounds,
            venue=tidy(general.get("location")),
            director=tidy(general.get("director")),
            start_date=start,
            end_date=end,
            game_rules=self._game_rules(general),
            notices=tuple(self.notices),
            teams=teams,
        )

    def _game_rules(self, general: Element) -> dict[str, str]:
        stated = {key: value for key in GAME_RULES if (value := general.get(key))}
        if self.root.get(OWN_NO_CLOCK):
            return {key: value for key, value in stated.items() if key != "complementaryTimeSystem"}
        return {"basicTime": general.get("time", "60")} | stated

    def _settings(self, general: Element) -> tuple[str, dict[str, str]]:
        sets = [element for tag in _PARAMETER_SETS for element in self.tagged[tag]]
        settings = {}
        for key, (attribute, assumed, words) in parameters.SETTINGS.items():
            settings[key] = words.read(assumed)
            for element in (element for element in sets if element.get(attribute)):
                try:
                    settings[key] = words.read(element.get(attribute))
                except (KeyError, Refusal):
                    self.problems.add(element.line, f'{attribute} cannot be "{element.get(attribute)}".')
        criteria: list[tuple[int, str]] = []
        for element in self.tagged["PlacementCriterion"]:
            if not element.is_inside("TeamTournamentParameterSet") and element.get("name", "NULL") != "NULL":
                with self.problems.at(element.line):
                    criteria.append((_whole(element, "number", len(criteria) + 1, 1, 99), element.get("name")))
        placement = [code for _, code in sorted(criteria)] or ["MMS", "SOSM", "SOSOSM"]
        system, settings = parameters.complete(settings, placement)
        settings["list_no_shows"] = self.root.get(OWN_NO_SHOWS, settings["list_no_shows"])
        if threshold := self.root.get(OWN_EVEN_THRESHOLD):
            settings |= {"handicap_ceiling": "0", "handicap_threshold": threshold}
        clubs: dict[int, list[str]] = defaultdict(list)
        for club in self.tagged["Club"]:
            clubs[id(club.parent)].append(club.get("name"))
        settings["club_groups"] = "; ".join(", ".join(group) for group in clubs.values())
        with self.problems.at(general.line):
            limits = [element.get("lowerLimit") for element in self.tagged["Category"]]
            settings["categories"] = ",".join(limits[: _whole(general, "numberOfCategories", 1, 1, 99) - 1])
            system_named(system).defaults.changed(settings)
        return system, settings

    def _player(self, element: Element) -> PlayerRecord:
        if not tidy(element.get("name") + element.get("firstName")):
            raise Refusal("A player has no name.")
        rank = read_rank(element.get("rank", "30k"))
        grade = element.get("grade").lower()
        if re.fullmatch("[1-9]p", grade) and rank_number(grade) == rank_number(rank):
            rank = grade
        rating = _whole(element, "rating", -900, -99999, 99999)
        version = self.root.get("dataVersion", "201" if self.root.get("fullVersionNumber") else "200")
        if version < "201" and element.get("rating"):
            rating += FFG_TO_EGF
        flags = element.get("participating")
        if not re.fullmatch("[01]*", flags):
            raise Refusal(f'participating must be a 0 or 1 for each round, not "{flags}".')
        given_name = element.attributes.get(OWN_GIVEN_NAME, element.get("firstName"))
        return PlayerRecord(
            family_name=tidy(element.get("name") or element.get("firstName")),
            given_name=tidy(given_name) if element.get("name") else "",
            rank=rank,
            rating=Fraction(max(-900, min(2949, rating))),
            club=tidy(element.get("club")),
            country=tidy(element.get("country")),
            federation_ids={f: v for f, a in FEDERATION_IDS.items() if (v := element.get(a)).strip("0-")},
            custom={key: value for key in PLAYER_EXTRAS if (value := element.get(key))},
            checked_in=element.get("registeringStatus", "FIN").upper() != "PRE",
            correction=_whole(element, "smmsCorrection", 0, -10, 10),
            skips=frozenset(number for number, flag in enumerate(flags[:MOST_ROUNDS], 1) if flag == "0"),
            line=element.line,
            origin={"opengotha": {"rank": rank}},
        )

    def _find(self, element: Element, attribute: str) -> int:
        reference = element.get(attribute)
        for spelling, index in self._references.items():
            found = index.get(spelling(reference), []) if spelling(reference) else []
            if len(found) == 1:
                return found[0]
            if found:
                lines = " and ".join(str(self.players[player].line) for player in found)
                raise Refusal(f'"{reference}" could be either of the players on lines {lines}.')
        # A player whose own line is at fault has been reported there.
        raise Refusal("" if reference_key(reference) in self._unread else f'There is no player "{reference}".')

    def _teams(self) -> TeamsRecord | None:
        if not self.tagged["Team"]:
            return None
        size = _whole(next(iter(self.tagged["TeamGeneralParameterSet"]), self.root), "teamSize", 4, 2, 10)
        seats: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
        for element in (element for element in self.tagged["Board"] if element.get("player")):
            board, player = _whole(element, "boardNumber", None, 1, 99), self._find(element, "player")
            # Older files have one line-up for all rounds.
            number = _whole(element, "roundNumber", 0, 0, MOST_ROUNDS)
            for each in [number] if number else range(1, MOST_ROUNDS + 1):
                seats[id(element.parent)][each, board] = player
        teams, taken = [], set[int]()
        for number, element in enumerate(self.tagged["Team"], 1):
            own = seats[id(element)]
            # Someone who changed teams belongs to the first, and keeps their boards in the other.
            members = tuple(
                player for player in dict.fromkeys(own[seat] for seat in sorted(own)) if player not in taken
            )
            taken.update(members)
            name = tidy(element.get("teamName")) or f"Team {number}"
            rounds, boards = range(1, MOST_ROUNDS + 1), range(1, size + 1)
            if members:
                teams.append(TeamRecord(name, members, tuple(tuple(own.get((r, b)) for b in boards) for r in rounds)))
            else:
                self.notices.append(f"The team {name} is left out, since it has no player of its own.")
        criteria = (e for e in self.tagged["PlacementCriterion"] if e.is_inside("TeamTournamentParameterSet"))
        codes = (
            _TEAM_CRITERIA.get(e.get("name")) for e in sorted(criteria, key=lambda e: _whole(e, "number", 1, 1, 99))
        )
        placement = tuple(dict.fromkeys(filter(None, codes))) or ("TEAMP", "BDW")
        return TeamsRecord(size, placement, tuple(teams)) if teams else None

    def _rounds(self) -> tuple[RoundRecord, ...]:
        games: dict[int, list[GameRecord]] = defaultdict(list)
        seated: set[tuple[int, int]] = set()
        for element in self.tagged["Game"]:
            with self.problems.at(element.line):
                number = _whole(element, "roundNumber", None, 1, MOST_ROUNDS)
                white, black = self._find(element, "whitePlayer"), self._find(element, "blackPlayer")
                for player in (white, black):
                    if (number, player) in seated:
                        raise Refusal(f"{self.players[player].name} plays twice in round {number}.")
                    seated.add((number, player))
                table = _whole(element, "tableNumber", len(games[number]) + 1, 0, HIGHEST_TABLE)
                handicap = _whole(element, "handicap", 0, 0, 9)
                games[number].append(GameRecord(table, white, black, handicap, _result(element.get("result"))))
        byes: dict[int, int] = {}
        # Pairgoth gives the list of byes the same tag as the byes in it.
        for element in (element for element in self.tagged["ByePlayer"] if element.attributes):
            with self.problems.at(element.line):
                number, player = (_whole(element, "roundNumber", None, 1, MOST_ROUNDS), self._find(element, "player"))
                name = self.players[player].name
                if (number, player) in seated or number > max(games, default=0):
                    why = "has a game in it" if (number, player) in seated else "it has not been drawn"
                    self.notices.append(f"The bye of {name} in round {number} is left out: {why}.")
                    continue
                if number in byes:
                    self.notices.append(
                        f"Round {number} has two byes. As in OpenGotha, {name} keeps the bye and "
                        f"{self.players[byes[number]].name} has no game."
                    )
                byes[number] = player
        return tuple(
            RoundRecord(tuple(games[number]), (byes[number],) if number in byes else ())
            for number in range(1, max(games, default=0) + 1)
        )


def _whole(element: Element, attribute: str, default: int | None, low: int, high: int) -> int:
    text = element.get(attribute)
    if not text and default is not None:
        return default
    if not re.fullmatch(r"[+-]?\d{1,9}", text) or not low <= int(text) <= high:
        raise Refusal(f'{attribute} must be a whole number from {low} to {high}, not "{text}".')
    return int(text)


def _result(text: str) -> Result | None:
    outcome = text.upper().removeprefix("RESULT_").replace("LOOSE", "LOSE")
    if outcome in ("", "UNKNOWN"):
        return None
    if outcome.removesuffix("_BYDEF") not in RESULTS:
        raise Refusal(f'"{text}" is not a result.')
    return Result(BY_CODE[RESULTS[outcome.removesuffix("_BYDEF")]].scores, forfeit=outcome.endswith("_BYDEF"))
