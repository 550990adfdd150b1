import pytest

from tdapp.engine.short_names import short_names


@pytest.mark.parametrize(
    ("family_name", "given_name", "short"),
    [
        ("Berg", "Ola Marie", "Ola B."),
        ("van der Meulen", "Eva", "Eva M."),
        ("berg", "ola", "ola b."),
        ("Łukasiewicz", "Jan", "Jan Ł."),
        ("Ola Berg", "", "Ola B."),
        ("Berg, Ola", "", "Ola B."),
        ("Tiger", "", "Tiger"),
        ("王", "小明", "王○明"),
        ("李明", "", "李○"),
        ("한도윤", "", "한○윤"),
    ],
)
def test_a_short_name(family_name, given_name, short):
    assert short_names({1: (family_name, given_name)}) == {1: short}


def test_namesakes_get_a_second_letter_but_never_a_whole_family_name():
    names = {1: ("Berg", "Ola"), 2: ("Bakke", "Ola"), 3: ("Bo", "Ola"), 4: ("Berg", "Eva")}
    assert short_names(names) == {1: "Ola Be.", 2: "Ola Ba.", 3: "Ola B.", 4: "Eva B."}
