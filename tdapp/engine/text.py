"""Sentences for people, written so that a front end can show them in another language.

`say` gives English, which is what JSON, the log and the command line carry. The text also remembers its template and
values. Joining texts with + or an f-string keeps only the English, so write whole sentences, and use `joined`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, Self

_ENGLISH = NullTranslations()


@dataclass(frozen=True)
class _Sentence:
    template: str
    values: Mapping[str, object]
    plural: str | None = None
    """The template for any other number than 1. The number is the value "n"."""

    def written(self, catalogue: NullTranslations) -> str:
        template, values = self.template, {key: _shown(value, catalogue) for key, value in self.values.items()}
        if self.plural is None:
            return catalogue.gettext(template).format_map(values)
        return catalogue.ngettext(template, self.plural, values["n"]).format_map(values)


@dataclass(frozen=True)
class _Joined:
    between: str
    parts: tuple[str, ...]

    def written(self, catalogue: NullTranslations) -> str:
        return self.between.join(show(part, catalogue) for part in self.parts)


class Text(str):
    """English that remembers how it was made."""

    source: _Sentence | _Joined

    def __new__(cls, source: _Sentence | _Joined) -> Self:
        text = super().__new__(cls, source.written(_ENGLISH))
        text.source = source
        return text

    def __reduce__(self) -> tuple[type[Self], tuple[_Sentence | _Joined]]:
        """A slow draw comes back from another process, with its reasons."""
        return type(self), (self.source,)


def say(template: str, /, **values: object) -> Text:
    """``say("Publish round {n}", n=3)``. The template is a literal, so that it can be extracted for translation."""
    return Text(_Sentence(template, values))


def say_n(one: str, many: str, n: int, /, **values: object) -> Text:
    """``say_n("{n} result is missing", "{n} results are missing", 2)``."""
    return Text(_Sentence(one, {**values, "n": n}, many))


def joined(parts: Iterable[str], between: str = " ") -> Text:
    """Sentences or lines, one after another. Empty ones are left out."""
    return Text(_Joined(between, tuple(filter(None, parts))))


def show(text: str, catalogue: NullTranslations) -> str:
    """In the catalogue's language. A plain string, such as a name, stays as it is."""
    return text.source.written(catalogue) if isinstance(text, Text) else text


def _shown(value: object, catalogue: NullTranslations) -> Any:
    return show(value, catalogue) if isinstance(value, Text) else value
