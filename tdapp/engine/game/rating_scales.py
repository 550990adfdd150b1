"""The scales on which Go ratings are typed and shown. Every one is stored on the EGF's, which leaves others alone."""

from collections.abc import Iterable
from enum import Enum
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import FFG_TO_EGF, rating_of_aga
from tdapp.engine.words import decimal

_AGA_LIMIT = 100
_EGF_OF_1D = rating_of_aga(Fraction(1))


class RatingScale(Enum):
    EGF = "egf"
    AGA = "aga"
    FFG = "ffg"

    def stored(self, typed: Fraction | None) -> Fraction | None:
        """The AGA's 0 is no rating, and a number too large for its scale can only be the EGF's."""
        if typed is None or self is RatingScale.EGF:
            return typed
        if self is RatingScale.FFG:
            return typed + FFG_TO_EGF
        if 0 < abs(typed) < 1:
            raise Refusal(
                f"{decimal(typed)} is not an AGA rating. Write it like 2.6 for a dan player, or -4.3 for a kyu."
            )
        return typed if abs(typed) >= _AGA_LIMIT else rating_of_aga(typed) if typed else None

    def shown(self, stored: Fraction, rank: str = "") -> Fraction:
        """The AGA's 1.0 and -1.0 are one strength, and the rank says which of the two was meant."""
        if self is RatingScale.AGA:
            is_dan = stored > _EGF_OF_1D or (stored == _EGF_OF_1D and not rank.endswith("k"))
            return (stored - _EGF_OF_1D) / 100 + (1 if is_dan else -1)
        return stored - FFG_TO_EGF if self is RatingScale.FFG else stored

    def text(self, stored: Fraction | None, rank: str = "") -> str:
        if stored is None:
            return ""
        number = self.shown(stored, rank)
        return f"{number}.0" if self is RatingScale.AGA and number.denominator == 1 else decimal(number)

    def rank_of(self, typed: Fraction | None) -> str:
        """The rank that an AGA rating is part of. Other scales leave the rank to the player."""
        if self is not RatingScale.AGA or typed is None or not 1 <= abs(typed) < _AGA_LIMIT:
            return ""
        return f"{min(9, int(typed))}d" if typed > 0 else f"{int(-typed)}k"


def look_like_aga(ratings: Iterable[Fraction]) -> bool:
    """All are between 39k and 9d on the AGA's scale, and would be 21k or 22k on the EGF's."""
    known = [rating for rating in ratings if rating]
    return bool(known) and all(abs(rating) >= 1 and -40 < rating < 10 for rating in known)
