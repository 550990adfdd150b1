import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdapp.engine.name_search import NameSearch

NAMES = [
    ("Anders", "Lee"),
    ("Dvořák", "Łucja"),
    ("Lee", "Anders"),
    ("Leeson", "Ann"),
    ("Li", "Wei"),
    ("Mueller", "Juergen"),
    ("Van Aa", "Zoe"),
    ("Wolfeschlegelsteinhausen", ""),
    ("Иванов", "Пётр"),
]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (("lee",), ["Lee", "Leeson", "Anders"]),
        (("lee", "anders"), ["Lee", "Anders"]),
        (("DVORAK", "luc"), ["Dvořák"]),
        (("dovrak",), ["Dvořák"]),
        (("Müller", "Jürg"), ["Mueller"]),
        (("vanaa",), ["Van Aa"]),
        (("zoe van aa",), ["Van Aa"]),
        (("wolfeshlegelstienhausen",), ["Wolfeschlegelsteinhausen"]),
        (("иваноф", "петр"), ["Иванов"]),
        (("lu", "wei"), []),
        ((" ,",), []),
    ],
)
def test_the_closest_names_come_first(typed, found):
    assert [NAMES[position][0] for position in NameSearch(NAMES).find(*typed, most=5)] == found


def distance(a, b):
    table = {(i, j): i + j for i in range(len(a) + 1) for j in range(len(b) + 1)}
    for i, j in sorted(table):
        if i and j:
            table[i, j] = min(table[i - 1, j] + 1, table[i, j - 1] + 1, table[i - 1, j - 1] + (a[i - 1] != b[j - 1]))
            if i > 1 and j > 1 and a[i - 2 : i] == b[j - 2 : j][::-1]:
                table[i, j] = min(table[i, j], table[i - 2, j - 2] + 1)
    return table[len(a), len(b)]


words = st.text("ab", min_size=1, max_size=12)


@given(st.lists(words, max_size=20), words)
def test_it_finds_exactly_the_names_that_start_within_the_allowed_typos(names, typed):
    allowed = (len(typed) >= 4) + (len(typed) >= 8)
    near = {n for n, name in enumerate(names) if any(distance(typed, name[:end]) <= allowed for end in range(13))}
    assert set(NameSearch((name, "") for name in names).find(typed, most=20)) == near
