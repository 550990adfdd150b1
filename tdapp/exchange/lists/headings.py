"""Which column of a player list holds what, by its heading."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from tdapp.engine.words import fold
from tdapp.exchange.lists import heading_words
from tdapp.exchange.lists.columns import NAMES, Column
from tdapp.exchange.lists.names import NameOrder


class Sureness(IntEnum):
    """Of two columns with one meaning, the surer is taken."""

    ASKED = 0
    """A word of a longer question."""
    SECOND_CHOICE = 1
    EXACT = 2


@dataclass(frozen=True)
class Guess:
    column: Column
    sureness: Sureness = Sureness.EXACT
    name_order: NameOrder | None = None
    """The order of a whole name, where the heading gives it, as "Nom Prénom" does."""
    own_script: bool = False


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


_BY_HEADING = {
    fold(word): Guess(column, sureness)
    for sureness, table in (
        (Sureness.EXACT, heading_words.HEADINGS),
        (Sureness.SECOND_CHOICE, heading_words.SECOND_CHOICES),
    )
    for column, words in table.items()
    for word in words.split()
} | dict.fromkeys(_words(heading_words.OWN_SCRIPT), Guess(Column.NAME, Sureness.SECOND_CHOICE, own_script=True))
_ASKING, _OF_OTHERS = frozenset(_words(heading_words.ASKING)), frozenset(_words(heading_words.OF_OTHERS))
_IN_QUESTIONS = _BY_HEADING.keys() - _words(heading_words.NOT_IN_QUESTIONS)
# Chinese, Japanese and Korean headings are searched for their words, since spaces do not part them.
_FIRST_UNSPACED = "\u1100"
_LONGEST_PHRASE = 4


def guess_columns(headings: Sequence[str]) -> list[Guess | None]:
    """What each heading stands for, or None. One meaning can come back more than once."""
    guesses = [_guess(heading[:200]) for heading in headings]

    def meanings() -> set[Column]:
        return {guess.column for guess in guesses if guess and guess.sureness is Sureness.EXACT}

    if Column.ADDRESS in meanings() and not NAMES & meanings():
        # In a list of people, "Program" would be what they study.
        named = [bare(heading) in ("program", "programname", "bot", "agent") for heading in headings]
        guesses = [Guess(Column.NAME) if is_name else guess for is_name, guess in zip(named, guesses, strict=True)]
    if any(guess and guess.column in NAMES and not guess.own_script for guess in guesses):
        guesses = [Guess(Column.LATIN_NAME) if guess and guess.own_script else guess for guess in guesses]
    parts = {guess.column for guess in guesses if guess} & {Column.FAMILY_NAME, Column.GIVEN_NAME}
    for position, guess in enumerate(guesses if len(parts) == 1 else ()):
        if guess and guess.column is Column.NAME and not guess.name_order and "full" not in fold(headings[position]):
            other = Column.GIVEN_NAME if Column.FAMILY_NAME in parts else Column.FAMILY_NAME
            guesses[position] = replace(guess, column=other)
            break
    return guesses


def is_known(heading: str) -> bool:
    """Whether it is a heading as it stands, and not only a question with one in it."""
    guess = _guess(heading[:200])
    return guess is not None and guess.sureness is not Sureness.ASKED


def bare(heading: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", fold(heading))


@lru_cache(maxsize=4096)
def _guess(heading: str) -> Guess | None:
    # Sign-up forms add hints in brackets, "Rank (e.g. 5k)", and translations, "Verein / Club".
    plain, hint = re.split(r"[(\[（]|$", heading, maxsplit=1)
    guess = _exact(heading) or _exact(plain) or _whole_name(plain) or _translated(plain) or _asked(plain)
    if guess and guess.column is Column.NAME:
        order = _order_in(hint) or _order_in(plain) or (NameOrder.FAMILY_FIRST if bare(plain) == "фио" else None)
        return replace(guess, name_order=order)
    return guess


def _exact(text: str) -> Guess | None:
    return _BY_HEADING.get(re.sub("^(whatis)?your|^players?(?=.{3})", "", bare(text)))


def _translated(text: str) -> Guess | None:
    meanings = {guess.column: guess for part in re.split("[/\n]", text) if (guess := _BY_HEADING.get(bare(part)))}
    if meanings.keys() == {Column.NAME, Column.FAMILY_NAME}:
        return meanings[Column.FAMILY_NAME]
    return next(iter(meanings.values())) if len(meanings) == 1 else None


def _whole_name(text: str) -> Guess | None:
    """Both parts of a name are asked for, as in "Cognome e nome". "Nom / Surname" is one part in two languages."""
    found = [guess.column for guess in _phrases(_words(text), _BY_HEADING.keys())]
    is_translation = re.search("[/\n]", text) and not {Column.GIVEN_NAME, Column.FAMILY_NAME} <= set(found)
    if not _order_in(text) or is_translation or set(found) - NAMES or _OF_OTHERS.intersection(_words(text)):
        return None
    return Guess(Column.NAME)


def _order_in(text: str) -> NameOrder | None:
    """A word such as "Nom" or "Nome" stands for whichever part the other word does not."""
    words = _words(text)
    if words[-1:] == ["first"] and (named := _BY_HEADING.get("".join(words[:-1]))) and named.column in NAMES:
        return NameOrder.GIVEN_FIRST if named.column is Column.GIVEN_NAME else NameOrder.FAMILY_FIRST
    parts = [guess.column for guess in _phrases(words, _BY_HEADING.keys(), whole=False) if guess.column in NAMES]
    if {Column.FAMILY_NAME, Column.GIVEN_NAME} <= set(parts):
        parts = [part for part in parts if part is not Column.NAME]
    if len(set(parts)) < 2:
        return None
    is_family_first = parts[0] is Column.FAMILY_NAME or (parts[0] is Column.NAME and Column.GIVEN_NAME in parts)
    return NameOrder.FAMILY_FIRST if is_family_first else NameOrder.GIVEN_FIRST


def _asked(text: str) -> Guess | None:
    """What a question asks for. In "What is the name of your club?" that is the club."""
    words, joined = _words(text), bare(text)
    unspaced = [
        word for word in (*_IN_QUESTIONS, *_OF_OTHERS) if word >= _FIRST_UNSPACED and word[1:] and word in joined
    ]
    unspaced = [word for word in unspaced if not any(word in other and word != other for other in unspaced)]
    is_question = unspaced or re.search("[?？]", text) or _ASKING.intersection(words) or words[:2] == ["name", "of"]
    if not is_question or _OF_OTHERS.intersection((*words, *unspaced)):
        return None
    found = [*_phrases(words, _IN_QUESTIONS), *(_BY_HEADING[word] for word in unspaced)]
    meanings = {guess.column: guess for guess in found}
    if len(meanings) > 1:
        meanings.pop(Column.NAME, None)
    return replace(meanings.popitem()[1], sureness=Sureness.ASKED) if len(meanings) == 1 else None


def _phrases(words: Sequence[str], known: Collection[str], *, whole: bool = True) -> Iterator[Guess]:
    """The headings among these words, the longest first. Without ``whole``, "Nom Prénom" is two and not one."""
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
            phrase = "".join(words[start:end])
            if phrase in known and (whole or end == start + 1 or _BY_HEADING[phrase].column is not Column.NAME):
                yield _BY_HEADING[phrase]
                start = end - 1
                break
        start += 1
