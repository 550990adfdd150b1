"""Look a player up in the kept rating lists."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from tdapp.director.people import fide_store, rating_lists
from tdapp.engine.errors import Refusal
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.name_search import NameSearch, spelling
from tdapp.engine.words import full_name
from tdapp.exchange.lists.player_cells import plain_id
from tdapp.exchange.ratings.go_lists import Federation, RatedPlayer

MOST_SUGGESTIONS = 8


@dataclass(frozen=True)
class Suggestion:
    federation: Federation
    player: RatedPlayer

    @property
    def name(self) -> str:
        return full_name(self.player.family_name, self.player.given_name)

    def texts(self, ratings: RatingScale) -> dict[str, str]:
        """The player's fields, as `registration.add_player` takes them."""
        player = self.player
        personal = {"title": player.title, "birth_date": player.born, "sex": player.sex}
        return {
            "family_name": player.family_name,
            "given_name": player.given_name,
            "rank": player.rank,
            "rating": self.rating(ratings),
            "club": player.club,
            "country": player.country,
            self.federation.value: player.federation_id,
            **{key: text for key, text in personal.items() if text},
        }

    def rating(self, ratings: RatingScale) -> str:
        player = self.player
        return "" if player.rating is None else ratings.text(Fraction(player.rating), player.rank)

    @property
    def own_rating(self) -> str:
        """On the scale of the federation whose list it comes from."""
        scales = {Federation.AGA: RatingScale.AGA, Federation.FFG: RatingScale.FFG}
        return self.rating(scales.get(self.federation, RatingScale.EGF))

    def is_called(self, family_name: str, given_name: str) -> bool:
        """Whether it is still this player's name, with its accents or capitals put right."""
        return spelling(family_name + given_name) == spelling(self.name)

    def lapse(self, day: datetime.date) -> str:
        """What is wrong with the membership on that day, if anything."""
        player = self.player
        if player.expires and player.expires < day:
            verb = "expired" if player.expires < datetime.date.today() else "expires"
            return f"{self.federation.name} membership {verb} on {player.expires}"
        if not player.is_member:
            return "No FFG licence" if self.federation is Federation.FFG else f"Not an {self.federation.name} member"
        return "Only an FFG leisure licence" if player.is_leisure else ""


class Lookup:
    """The lists as they are when it is made, which takes a second or so.

    It holds only texts and arrays, so that it passes quickly from the process that made it.
    """

    def __init__(self, federations: Collection[str] = rating_lists.EVERY_FEDERATION) -> None:
        self.problems: list[str] = []
        self._lines: list[str] = []
        self._federations: list[Federation] = []
        players: list[RatedPlayer] = []
        self._has_fide = False
        for kept in rating_lists.kept_lists(federations):
            if kept.federation is Federation.FIDE:
                self._has_fide = kept.loaded is not None
                if not self._has_fide:
                    self.problems.append(rating_lists.damaged(kept.federation))
                continue
            try:
                lines, read = rating_lists.kept_lines(kept)
            except Refusal as refusal:
                self.problems.append(str(refusal))
                continue
            players += read
            self._lines += lines
            self._federations += [kept.federation] * len(lines)
        self._names = NameSearch((player.family_name, player.given_name) for player in players)
        self._ids = [plain_id(player.federation_id) for player in players]

    def find(self, family_name: str, given_name: str = "", *, most: int = MOST_SUGGESTIONS) -> list[Suggestion]:
        """The closest first. A federation id may stand in place of the family name."""
        if number := plain_id(family_name.strip()) if any(map(str.isdigit, family_name)) else "":
            found = [position for position, each in enumerate(self._ids) if each == number][:most]
        else:
            found = self._names.find(family_name, given_name, most=most)
        suggestions = [Suggestion(self._federations[n], rating_lists.player_of(self._lines[n])) for n in found]
        if self._has_fide:
            path = rating_lists.kept_path(Federation.FIDE)
            try:
                listed = (
                    fide_store.with_id(path, number)
                    if number
                    else fide_store.named(path, family_name, given_name, most=most)
                )
            except ValueError:
                listed, self._has_fide = [], False
                self.problems.append(rating_lists.damaged(Federation.FIDE))
            suggestions += (Suggestion(Federation.FIDE, player) for player in listed)
        return suggestions
