"""Names by which players know themselves on a public page, and strangers cannot look them up."""

from collections import Counter
from collections.abc import Mapping

from tdapp.engine.words import fold, is_east_asian


def short_names(names: Mapping[int, tuple[str, str]]) -> dict[int, str]:
    """From each family name and given name, such as "Ola B.". Those that would be alike get a second letter."""
    short = {key: _short(*name, 1) for key, name in names.items()}
    taken = Counter(map(fold, short.values()))
    return {key: name if taken[fold(name)] == 1 else _short(*names[key], 2) for key, name in short.items()}


def _short(family_name: str, given_name: str, letters: int) -> str:
    whole = "".join((family_name + given_name).split())
    if is_east_asian(whole):
        # An initial would be the whole family name, so the middle is masked instead.
        return whole[0] + "○" * max(1, len(whole) - 2) + whole[-1] * (len(whole) > 2)
    if not given_name:
        # The whole name is in one field, or it is a nickname.
        before, comma, after = family_name.partition(",")
        given_name, family_name = (after, before) if comma else family_name.partition(" ")[::2]
    # "van der Berg" goes by its B.
    words = family_name.split()
    word = next((word for word in words if not word[0].islower()), family_name)
    initial = word[: max(1, min(letters, len(word) - 1))]
    return " ".join([*given_name.split()[:1], *([f"{initial}."] if initial else [])])
