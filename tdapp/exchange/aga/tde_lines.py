"""The lines of the AGA's register.tde and round files."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from tdapp.engine.errors import Refusal
from tdapp.engine.words import decimal, filed_name, read_number, tidy
from tdapp.exchange.aga import notation

_MARK = re.compile(r"DROP(?:0*([1-9]\d{0,2}))?|BYE", re.IGNORECASE)
_DROP_IN_COMMENT = re.compile(r" ?\bDROP0*([1-9]\d{0,2})\b", re.IGNORECASE)
_LIST_MARKS = {"BYE_CANDIDATES": "BYE", "DROP_ALL": "DROP"}
_MOST_STONES = 99


@dataclass(frozen=True)
class Comment:
    """Also stands for a blank line, whose text is None."""

    text: str | None

    def __str__(self) -> str:
        return "" if self.text is None else f"#{self.text}"


@dataclass(frozen=True)
class Directive:
    key: str
    value: str

    @property
    def mark(self) -> str:
        """The flag that a list of ids stands for. Empty for any other directive."""
        found = re.fullmatch(r"DROP_?0*([1-9]\d{0,2})", self.key.upper())
        return f"DROP{found[1]}" if found else _LIST_MARKS.get(self.key.upper(), "")

    @property
    def words(self) -> list[str]:
        """The value as a list, without a comment after it. A comma parts words unless it is a decimal comma."""
        commas = r"[,;]" if self.mark else r"(?<!\d),|,(?!\d+(?:\s|$))|;"
        return re.sub(commas, " ", self.value.partition("#")[0]).split()

    def __str__(self) -> str:
        return f"## {self.key} {self.value}".rstrip()


@dataclass(frozen=True)
class RegisterPlayer:
    """A player's line. With an empty id, a register gives the player the first free TMPn."""

    id: str
    family_name: str
    given_name: str
    strength: str
    """A rank such as "3D", or a rating on the AGA's scale such as "-10.5"."""
    club: str = ""
    flags: tuple[str, ...] = ()
    comment: str = ""

    @property
    def name(self) -> str:
        return filed_name(self.family_name, self.given_name)

    @property
    def rank(self) -> str | None:
        """None where a rating was given."""
        return None if notation.whole_rank(self.strength) is None else self.strength

    @property
    def rating(self) -> Fraction | None:
        """The middle of the rank where a rank was given, and None for 0.0."""
        return notation.rating_of(self.strength)

    @property
    def marks(self) -> frozenset[str]:
        """DROP, DROPn and BYE in their usual form. Old files have DROPn in the comment."""
        in_comment = (f"DROP{number}" for number in _DROP_IN_COMMENT.findall(self.comment))
        return frozenset(filter(None, (*map(mark_of, self.flags), *in_comment)))

    def without(self, marks: Collection[str]) -> "RegisterPlayer":
        comment = _DROP_IN_COMMENT.sub(lambda found: "" if f"DROP{found[1]}" in marks else found[0], self.comment)
        return replace(self, flags=tuple(flag for flag in self.flags if mark_of(flag) not in marks), comment=comment)

    def __str__(self) -> str:
        tail = (
            ([f"CLUB={self.club}"] if self.club else [])
            + [*self.flags]
            + ([f"#{self.comment}"] if self.comment else [])
        )
        return f"{self.id:<8} {self.name:<28} {self.strength:>6} {' '.join(tail)}".rstrip()


@dataclass(frozen=True)
class GameLine:
    white: str
    black: str
    winner: str
    """One of "w", "b" and "?"."""
    handicap: int
    komi: Fraction
    comment: str = ""

    def __str__(self) -> str:
        comment = f" #{self.comment}" if self.comment else ""
        return f"{self.white} {self.black} {self.winner} {self.handicap} {decimal(self.komi)}{comment}"


def mark_of(flag: str) -> str:
    """Empty for a flag that is not DROP, DROPn or BYE."""
    found = _MARK.fullmatch(flag)
    return "" if not found else f"DROP{found[1]}" if found[1] else flag.upper()


def read_register_line(line: str) -> Comment | Directive | RegisterPlayer:
    text = line.strip()
    if found := re.fullmatch(r"##\s*(\w+):?(.*)", text):
        return Directive(found[1], found[2].strip())
    if not text or text.startswith("#"):
        return Comment(text[1:] if text else None)
    body, _, comment = text.partition("#")
    id_, _, rest = tidy(body).partition(" ")
    if id_.endswith(","):
        raise Refusal("The player has no id. Start the line with the AGA id, or with TMP1, TMP2 and so on.")
    id_ = notation.normal_id(id_)
    name, strength, tail = _split_at_strength(rest)
    family_name, _, given_name = name.partition(",")
    if not family_name.strip():
        raise Refusal("A player's line needs an id, a name, and a rank or rating.")
    flags = [re.sub("^[^=]*=", lambda key: key[0].upper(), flag) for flag in re.sub(" ?= ?", "=", tail).split()]
    clubs = [flag.removeprefix("CLUB=") for flag in flags if flag.startswith("CLUB=")]
    others = tuple(flag for flag in flags if not flag.startswith("CLUB="))
    return RegisterPlayer(id_, family_name.strip(), given_name.strip(), strength, "".join(clubs[-1:]), others, comment)


def _split_at_strength(text: str) -> tuple[str, str, str]:
    words = text.split()
    # A surname can hold a number, so the search starts after the comma if there is one.
    comma = next((at for at, word in enumerate(words) if "," in word and not re.search(r"=|\d,\d", word)), 0)
    for at, (word, following) in enumerate(pairwise([*words, ""])):
        if at <= comma:
            continue
        # "10 kyu" must not pass for a rating of 10 with a flag.
        for strength, length in ((word + following, 2), (word, 1)) if word.isdigit() and following else ((word, 1),):
            whole = notation.whole_rank(strength)
            if whole is not None:
                strength = notation.rank_of(Fraction(whole)).upper()
            elif length == 2 or not (notation.rating_of(word) or (notation.is_unknown(word) and word != "0")):
                continue
            strength = strength.replace(",", ".").replace("−", "-")
            return " ".join(words[:at]), strength, " ".join(words[at + length :])
    if wrong := next((word for word in words[comma + 1 :] if re.match(r"[-+−]?\.?\d", word)), None):
        raise notation.not_a_strength(wrong)
    raise Refusal("The player has no rank or rating. If it is not known, write 30k.")


def read_game_line(line: str) -> GameLine | None:
    """None for a comment or a blank line."""
    body, _, comment = line.partition("#")
    words = body.split()
    if not words:
        return None
    if len(words) != 5:
        raise Refusal("A game is White's id, Black's id, the winner, the handicap and komi, such as USA1 USA2 w 0 7.5.")
    white, black, winner, stones, komi = *words[:4], read_number(words[4])
    if winner.lower() not in ("w", "b", "?"):
        raise Refusal(f'"{winner}" is not a result. Write w, b or ?.')
    if not re.fullmatch("[0-9]{1,2}", stones):
        raise Refusal(f'The handicap must be a whole number from 0 to {_MOST_STONES}, not "{stones}".')
    if komi is None or abs(komi) > 400:
        raise Refusal(f'"{words[4]}" is not a komi.')
    return GameLine(
        notation.normal_id(white), notation.normal_id(black), winner.lower(), int(stones), komi, comment.rstrip()
    )


def bye_named_in(line: str) -> str:
    """The id in a comment such as "# BYE: TMP2", or nothing."""
    found = re.match(r"\s*#+\s*BYE:\s*(\w+)", line, re.IGNORECASE | re.ASCII)
    return notation.normal_id(found[1]) if found else ""
