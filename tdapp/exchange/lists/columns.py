"""What a column of a player list can hold."""

from enum import Enum

from tdapp.engine.game.profiles import Profile


class Column(Enum):
    """The values are what the director sees."""

    FAMILY_NAME = "Family name"
    GIVEN_NAME = "Given name"
    NAME = "Whole name"
    LATIN_NAME = "Other script"
    RANK = "Rank"
    RATING = "Rating"
    AGA_RATING = "AGA rating"
    TITLE = "Title"
    CLUB = "Club"
    COUNTRY = "Country"
    SCHOOL = "School"
    TEAM = "Team"
    EGF_ID = "EGF PIN"
    FFG_ID = "FFG licence"
    AGA_ID = "AGA id"
    FIDE_ID = "FIDE id"
    BIRTH_DATE = "Born"
    SEX = "Sex"
    CONTACT = "Contact"
    ADDRESS = "Program's host"
    PORT = "Program's port"
    CHECKED_IN = "Checked in"
    CORRECTION = "Start correction"

    @property
    def key(self) -> str:
        """Its name on the command line."""
        return self.name.lower().replace("_", "-")


NAMES = frozenset({Column.FAMILY_NAME, Column.GIVEN_NAME, Column.NAME})


REPEATABLE = frozenset({Column.CONTACT, Column.BIRTH_DATE})
"""A list may have an e-mail address and a telephone number, or a date of birth for some and a year for others."""
IDS = {"egf": Column.EGF_ID, "ffg": Column.FFG_ID, "aga": Column.AGA_ID, "fide": Column.FIDE_ID}


def columns_of(game: Profile | None) -> list[Column]:
    """Those that mean something in a game. With no game, all do."""
    if game is None:
        return list(Column)
    foreign = {column for federation, column in IDS.items() if federation not in game.federations}
    foreign |= set() if game.has_ranks else {Column.RANK, Column.AGA_RATING, Column.CORRECTION}
    foreign |= set() if game.titles else {Column.TITLE}
    return [column for column in Column if column not in foreign]
