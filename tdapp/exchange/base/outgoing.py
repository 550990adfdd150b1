"""A tournament on its way out, and what an export has to tell the director."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from tdapp.engine.game.ranks import rank_name
from tdapp.engine.stage.snapshot import Attendance, Entrant
from tdapp.engine.words import fold, listing
from tdapp.exchange.base.records import GameRecord, TournamentRecord

_PUNCTUATION = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "–": "-", "—": "-", "‐": "-", "“": '"', "”": '"'})


@dataclass
class Remarks:
    missing: list[str] = field(default_factory=list)
    """What the director could still supply."""
    lost: list[str] = field(default_factory=list)
    """What the format cannot hold, and the file goes without."""
    obstacles: list[str] = field(default_factory=list)
    """What the format cannot hold, and the file would be wrong without."""


@dataclass(frozen=True)
class Outgoing:
    """Players are positions in ``record.players``. The record has the published rounds, and every game's komi."""

    record: TournamentRecord
    entrants: tuple[Entrant, ...]
    names: tuple[str, ...]
    """With whatever tells twins apart."""
    standings: Mapping[int, Mapping[str, Fraction]]
    """The values of each listed player, the best first."""
    scored: int
    """The last round with any result."""
    has_play_offs: bool
    has_apart_groups: bool
    places: Mapping[int, int] = field(default_factory=dict)

    @cached_property
    def took_part(self) -> list[int]:
        """Those with a game or a bye in a round that has results, the best first."""
        placed = frozenset[int]().union(*(round_.placed for round_ in self.record.rounds[: self.scored]))
        return [player for player in self.standings if player in placed]

    @cached_property
    def games(self) -> list[tuple[int, GameRecord]]:
        """With the number of their round."""
        return [(number, game) for number, round_ in enumerate(self.record.rounds, 1) for game in round_.games]

    def rank(self, player: int) -> str:
        """The player's own, or else the one that they were paired at."""
        return self.record.players[player].rank or rank_name(self.entrants[player].rank)

    def usual_komi(self, game: GameRecord) -> Fraction:
        return Fraction(self.record.settings["handicap_komi" if game.handicap else "komi"])

    def players_with(self, what: str, players: Iterable[int]) -> list[str]:
        """One remark that names the players, or none if there are none."""
        names = sorted((self.names[player] for player in players), key=fold)
        who = f"all {len(names)} players" if len(names) == len(self.names) > 2 else listing(names, most=len(names))
        return [f"{what}: {who}."] if names else []

    def games_with(self, what: str, games: Iterable[tuple[int, GameRecord]]) -> list[str]:
        tables = defaultdict(list)
        for number, game in games:
            tables[number].append(game.table)
        where = (
            f"round {n}, table{'s' if len(each) > 1 else ''} {listing(each, most=12)}" for n, each in tables.items()
        )
        return [f"{what}: {'; '.join(where)}."] if tables else []

    def without_strength(self, players: Iterable[int]) -> list[str]:
        records = self.record.players
        unknown = (player for player in players if not records[player].rank and records[player].rating is None)
        return self.players_with("No rank or rating, so written as 30k", unknown)

    def sharing_an_id(self, label: str, ids: Mapping[int, str]) -> list[str]:
        holders = defaultdict(list)
        for player, id_ in ids.items():
            holders[id_].append(self.names[player])
        return [
            f"{listing(names)} have the same {label}, {id_}. Correct it, or merge them."
            for id_, names in holders.items()
            if id_ and names[1:]
        ]

    def in_state(self, states: Collection[Attendance]) -> list[int]:
        return [player for player, entrant in enumerate(self.entrants) if entrant.attendance in states]

    def latin_name(self, player: int, encoding: str) -> tuple[str, str] | None:
        """Family and given name in letters that the encoding has. None if the player needs a Latin name."""
        record = self.record.players[player]
        family, _, given = record.latin_name.partition("," if "," in record.latin_name else " ")
        for parts in ((record.family_name, record.given_name), (family.strip(), given.strip())):
            spelt = spelt_in(encoding, parts[0]), spelt_in(encoding, parts[1])
            if spelt[0] and "".join(spelt).count("?") == "".join(parts).count("?"):
                return spelt
        return None


def spelt_in(encoding: str, text: str) -> str:
    """Letters that the encoding lacks lose their accents. What is still not in it becomes a question mark."""

    def plain(letter: re.Match[str]) -> str:
        if letter[0].encode(encoding, "ignore"):
            return letter[0]
        folded = fold(letter[0]).capitalize() if letter[0].isupper() else fold(letter[0])
        return folded if folded.isascii() else "?"

    return re.sub(r"[^ -~]", plain, unicodedata.normalize("NFC", text).translate(_PUNCTUATION))
