"""Read a Pairgoth tournament file (.tour)."""

from dataclasses import replace
from fractions import Fraction

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.ranks import STRONGEST, rank_name
from tdapp.engine.game.results import BY_CODE
from tdapp.engine.game.seating import HIGHEST_TABLE
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.base.days import read_days
from tdapp.exchange.base.json_objects import Object, objects_in, read_json
from tdapp.exchange.base.problems import MOST_ROUNDS, Problems
from tdapp.exchange.base.records import GameRecord, PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.pairgoth.parameters import read_settings

_RESULTS = {"w": "1-0", "b": "0-1", "=": "=", "#": "1-1", "0": "0-0", "x": "--", "?": "", "": ""}
_OVERTIMES = {
    "CANADIAN": ("CANBYOYOMI", "byoyomi", "stones"),
    "JAPANESE": ("STDBYOYOMI", "byoyomi", "periods"),
    "FISCHER": ("FISCHER", "increment", ""),
}
_HIGHEST_ID = 2**31


def read_pairgoth(text: str, name: str) -> TournamentRecord:
    """Raises `BadFile` with every problem and its line."""
    root = read_json(text, name)
    if not isinstance(root, Object) or not root.has("pairing"):
        raise BadFile(name, ["It is JSON, but not a Pairgoth tournament."])
    reader = _Reader(root, Problems(name))
    with reader.problems.at(root.line):
        record = reader.tournament()
    reader.problems.refuse_if_any()
    return record


class _Reader:
    def __init__(self, root: Object, problems: Problems) -> None:
        self.root, self.problems = root, problems
        self.notices: list[str] = []
        self.players: list[PlayerRecord] = []
        self._positions: dict[int, int] = {}
        self._lines: dict[int, int] = {}

    def tournament(self) -> TournamentRecord:
        root = self.root
        if root.text("type").upper() not in ("", "INDIVIDUAL"):
            raise Refusal(f"Its type is {root.text('type')}. tdapp reads INDIVIDUAL, and not pairs or teams.")
        system, settings = read_settings(root, self.problems, self.notices)
        self.problems.limit_players(len(root.items("players")))
        for player in root.children("players"):
            with self.problems.at(player.line):
                self._add_player(player)
        if len(root.items("games")) > MOST_ROUNDS:
            raise Refusal(f"tdapp reads at most {MOST_ROUNDS} rounds.")
        rounds = [self._round(number, games) for number, games in enumerate(root.items("games"), 1)]
        while rounds and not rounds[-1].placed:
            rounds.pop()
        # Pairgoth counts any round without a game as an absence. One with no result yet may still be in the pairing.
        closed = rounds if rounds and any(game.result for game in rounds[-1].games) else rounds[:-1]
        players = (
            replace(player, skips=player.skips | {n for n, round_ in enumerate(closed, 1) if at not in round_.placed})
            for at, player in enumerate(self.players)
        )
        start, end = read_days(f"{root.text('startDate')} {root.text('endDate')}", self.notices)
        return TournamentRecord(
            name=root.text("name") or root.text("shortName"),
            system=system,
            profile="go",
            settings=settings,
            players=tuple(players),
            rounds=tuple(rounds),
            venue=root.text("location"),
            director=root.text("director"),
            start_date=start,
            end_date=end,
            game_rules=self._game_rules(),
            notices=tuple(self.notices),
        )

    def _add_player(self, player: Object) -> None:
        id_ = player.whole("id", None, 1, _HIGHEST_ID)
        if id_ in self._lines:
            raise Refusal(f"The id {id_} is also that of the player on line {self._lines[id_]}.")
        self._lines[id_] = player.line
        family_name, given_name = player.text("name"), player.text("firstname")
        if not family_name + given_name:
            raise Refusal(f"Player {id_} has no name.")
        rank = rank_name(min(STRONGEST, player.whole("rank", None, -99, 99))) if player.has("rank") else ""
        skips = player.items("skip")
        if not all(type(number) in (int, float) and number in range(1, 1000) for number in skips):
            raise Refusal('"skip" must be a list of round numbers.')
        record = PlayerRecord(
            family_name=family_name or given_name,
            given_name=given_name if family_name else "",
            rank=f"{pro}p" if (pro := player.whole("pro", 0, 0, 9)) else rank,
            rating=Fraction(player.whole("rating", None, -99999, 99999)) if player.has("rating") else None,
            club=player.text("club"),
            country=player.text("country").upper(),
            federation_ids={key: value for key in ("egf", "ffg", "aga") if (value := player.text(key)).strip("0-")},
            checked_in=player.flag("final", True),
            correction=player.whole("mmsCorrection", 0, -10, 10),
            skips=frozenset(map(int, skips)),
            line=player.line,
        )
        self._positions[id_] = len(self.players)
        self.players.append(record)

    def _round(self, number: int, items: object) -> RoundRecord:
        games, byes, seated = list[GameRecord](), list[int](), set[int]()
        for game in objects_in(items, '"games" must hold a list of objects for each round.'):
            with self.problems.at(game.line):
                sides = [self._find(id_) for key in "wb" if (id_ := game.whole(key, None, 0, _HIGHEST_ID))]
                for player in sides:
                    if player in seated:
                        raise Refusal(f"{self.players[player].name} plays twice in round {number}.")
                    seated.add(player)
                if len(sides) < 2:
                    byes += sides
                    continue
                code = game.text("r").lower()
                if code not in _RESULTS:
                    raise Refusal(f'"{game.text("r")}" is not a result.')
                table, handicap = game.whole("t", 0, 0, HIGHEST_TABLE), game.whole("h", 0, 0, 9)
                games.append(GameRecord(table, sides[0], sides[1], handicap, BY_CODE.get(_RESULTS[code])))
                if code == "x":
                    self.notices.append(f"The cancelled game at table {table} of round {number} is a double forfeit.")
        return RoundRecord(tuple(games), tuple(byes))

    def _find(self, id_: int) -> int:
        if id_ not in self._positions:
            # A player whose own line is at fault has been reported there.
            raise Refusal("" if id_ in self._lines else f"There is no player with the id {id_}.")
        return self._positions[id_]

    def _game_rules(self) -> dict[str, str]:
        root, time = self.root, self.root.child("timeSystem")
        rules = {
            "shortName": root.text("shortName"),
            "size": root.text("gobanSize"),
            "rules": root.text("rules"),
            "country": root.text("country").upper(),
            "bInternet": "true" if root.flag("online", False) else "false",
        }
        if time.has("mainTime"):
            main = time.whole("mainTime", None, 0, 10**6)
            overtime, seconds, count = _OVERTIMES.get(time.text("type").upper(), ("SUDDENDEATH", "", ""))
            # It should be seconds, but some files hold minutes, and no tournament game lasts two minutes.
            minutes = main if main <= 120 else main // 60
            rules |= Clock(minutes, overtime, time.whole(seconds, 0, 0, 9999), time.whole(count, 1, 0, 999)).as_rules
        return {key: value for key, value in rules.items() if value}
