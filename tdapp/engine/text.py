"""Sentences for people, written so that a front end can show them in another language.

`say` gives English, which is what JSON, the log and the command line carry. The text also remembers its template and
values. Joining texts with + or an f-string keeps only the English, so write whole sentences, and use `joined`.
"""

from collections.abc import Iterable, Mapping
from gettext import NullTranslations
from typing import Any, TypeAlias

# Plain tuples, since a large draw makes thousands of texts and sends them to another process.
_Sentence: TypeAlias = tuple[str, str | None, Mapping[str, Any]]
"""The template, the template for any number but 1 if there is one, and the values. That number is the value "n"."""
_Joined: TypeAlias = tuple[str, tuple[str, ...]]
"""The separator, and the parts."""


class Text(str):
    """English that remembers how it was made. Make one with `say`, `say_n` or `joined`."""

    __slots__ = ("source",)
    source: _Sentence | _Joined

    def __reduce__(self) -> tuple[object, ...]:
        """Keep the source through pickling, which is how a slow draw brings its reasons from another process."""
        return _text, (str(self), self.source)


def say(template: str, /, **values: object) -> Text:
    """``say("Publish round {n}", n=3)``. The template is a literal, so that it can be extracted for translation."""
    return _text(template.format_map(values), (template, None, values))


def say_n(one: str, many: str, n: int, /, **values: object) -> Text:
    """``say_n("{n} result is missing", "{n} results are missing", 2)``. The templates need not show the number."""
    values["n"] = n
    return _text((one if n == 1 else many).format_map(values), (one, many, values))


def joined(parts: Iterable[str], between: str = " ") -> Text:
    """Sentences or lines, one after another. Empty ones are left out."""
    kept = tuple(filter(None, parts))
    return _text(between.join(kept), (between, kept))


def show(text: str, catalogue: NullTranslations) -> str:
    """The text in the catalogue's language. A plain string, such as a name, stays as it is."""
    if not isinstance(text, Text):
        return text
    if len(text.source) == 2:
        between, parts = text.source
        return between.join(show(part, catalogue) for part in parts)
    one, many, values = text.source
    template = catalogue.gettext(one) if many is None else catalogue.ngettext(one, many, values["n"])
    return template.format_map({k: show(v, catalogue) if isinstance(v, Text) else v for k, v in values.items()})


def _text(english: str, source: _Sentence | _Joined) -> Text:
    text = Text(english)
    text.source = source
    return text
