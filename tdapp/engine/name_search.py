"""Find a half-typed name among many thousands, forgiving accents and typos.

Each typed word is compared with the start of every distinct word of the names at once, as arrays.
"""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from tdapp.engine.words import fold

_LETTERS = 16
"""Only so much of a word is compared."""
_MOST_WORDS = 6
# What each shortcoming costs. One typo outweighs the others together.
_TYPO, _OTHER_PART, _LATER_WORD, _UNFINISHED, _NO_MATCH = 20, 4, 1, 2, 1000
_WORD = re.compile(r"[^\W_]+")


def words_of(name: str) -> list[str]:
    return [word[:_LETTERS] for word in _WORD.findall(fold(name))][:_MOST_WORDS]


def spelling(name: str) -> str:
    """The same for "Müller", "Mueller" and "MULLER", since some lists spell accents out."""
    return re.sub("(?<=[aou])e|(?<=a)a", "", "".join(_WORD.findall(fold(name))))


class NameSearch:
    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """Each name is a family name and a given name."""
        numbers: dict[str, int] = {}
        words: list[int] = []
        starts, is_given, is_later = [], [], []
        for name in names:
            starts.append(len(words))
            for part, text in enumerate(name):
                found = words_of(text) or [""]
                # "Van Aa" and "O'Neil" are also typed as one word.
                joined = ["".join(found)[:_LETTERS]] if len(found) > 1 else []
                for position, word in enumerate(found + joined):
                    words.append(numbers.setdefault(word, len(numbers)))
                    is_given.append(bool(part))
                    is_later.append(0 < position < len(found))
        self._words, self._starts = np.array(words, np.intp), np.array(starts, np.intp)
        given, later = np.array(is_given, bool), np.array(is_later, bool)
        self._misplaced = [(_OTHER_PART * (given != part) + _LATER_WORD * later).astype(np.int16) for part in (0, 1)]
        self._distinct = np.array(list(numbers), str)
        self._lengths = np.char.str_len(self._distinct)
        self._cut: dict[int, tuple[list[str], NDArray[np.intp]]] = {}

    def find(self, family_name: str, given_name: str = "", *, most: int) -> list[int]:
        """The positions of the names that hold every typed word, the closest first and equals in their own order."""
        typed = [(part, word) for part, text in enumerate((family_name, given_name)) for word in words_of(text)]
        if not typed or not len(self._starts):
            return []
        costs = np.zeros(len(self._starts), np.int32)
        for part, word in typed:
            costs += np.minimum.reduceat(self._costs(word)[self._words] + self._misplaced[part], self._starts)
        found = np.flatnonzero(costs < _NO_MATCH)
        return [int(position) for position in found[np.argsort(costs[found], kind="stable")[:most]]]

    def _costs(self, word: str) -> NDArray[np.int16]:
        """For each distinct word. A typo is a letter wrong, missing or extra, or two letters exchanged."""
        allowed = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
        costs = np.full(len(self._lengths), _NO_MATCH, np.int16)
        for length in range(len(word) - allowed, len(word) + allowed + 1):
            beginnings, of_word = self._beginnings(length)
            typos = cdist([word], beginnings, scorer=OSA.distance, score_cutoff=allowed, dtype=np.int16)[0][of_word]
            near = np.flatnonzero(typos <= allowed)
            costs[near] = np.minimum(costs[near], _TYPO * typos[near] + _UNFINISHED * (self._lengths[near] > length))
        return costs

    def _beginnings(self, length: int) -> tuple[list[str], NDArray[np.intp]]:
        """The different ways in which the distinct words begin, and the position among them of each word's own."""
        if length not in self._cut:
            beginnings, of_word = np.unique(self._distinct.astype(f"U{length}"), return_inverse=True)
            self._cut[length] = beginnings.tolist(), of_word
        return self._cut[length]
