"""The AGA's real lists, against another program's reading of them."""

import json
from fractions import Fraction

import pytest

from tdapp.engine.game.ranks import aga_strength
from tdapp.engine.name_search import NameSearch
from tdapp.exchange.ratings.go_lists import Federation, read_rating_list
from tests.corpus.reference import CORPUS, needs_corpus

pytestmark = [needs_corpus, pytest.mark.parametrize("name", ["tdlista.short", "tdlista.excerpt", "TDListN.excerpt"])]
FOLDER = CORPUS / "club" / "data" / "tdlist"


def read(name):
    return read_rating_list((FOLDER / f"{name}.txt").read_bytes(), name)


def test_every_row_has_its_expected_values(name):
    found = read(name)
    assert (found.federation, found.notices) == (Federation.AGA, ())
    for player, row in zip(found.players, json.loads((FOLDER / f"{name}.expected.json").read_bytes()), strict=True):
        number, rating, expires = (
            row.get(a, row.get(n)) for a, n in (("agaNum", "id"), ("agaRating", "rating"), ("expire", "expires"))
        )
        assert (
            f"{player.family_name} {player.given_name}".replace(",", " ").split()
            == row["name"].replace(",", " ").split()
        )
        assert (player.federation_id, player.club) == (number, row["club"].replace("none", ""))
        assert (
            f"{player.expires.month}/{player.expires.day}/{player.expires.year}" if player.expires else ""
        ) == expires
        if Fraction(rating or 0):
            assert abs(aga_strength(player.rank, Fraction(player.rating)) - Fraction(rating)) < Fraction(1, 100)
        else:
            assert (player.rank, player.rating) == ("", None)


def test_every_player_is_the_first_suggestion_for_their_own_name(name):
    names = [player[:2] for player in read(name).players]
    search = NameSearch(names)
    assert [names[search.find(*each, most=1)[0]] for each in names] == names
