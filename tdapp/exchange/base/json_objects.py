"""JSON whose objects know their line, and check the type of what is taken from them."""

import json
import re
from dataclasses import dataclass
from typing import Any

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.words import tidy

DEEPEST = 50
_TOKEN = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|[\[\]{}\n]')


@dataclass(frozen=True)
class Object:
    """A key that is missing or null gives the default. A value of another type raises `Refusal`."""

    values: dict[str, Any]
    line: int

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def text(self, key: str) -> str:
        return tidy(str(self._typed(key, (str, int, float), "a text", "")))

    def flag(self, key: str, default: bool) -> bool:
        return bool(self._typed(key, (bool,), "true or false", default))

    def whole(self, key: str, default: int | None, low: int, high: int) -> int:
        what = f"a whole number from {low} to {high}"
        value = self._typed(key, (int, float), what, default)
        if value is None or not low <= value <= high or value != int(value):
            raise self._wrong(key, what)
        return int(value)

    def items(self, key: str) -> list[Any]:
        return list(self._typed(key, (list,), "a list", []))

    def child(self, key: str) -> "Object":
        child: Object = self._typed(key, (Object,), "an object", Object({}, self.line))
        return child

    def children(self, key: str) -> list["Object"]:
        return objects_in(self.items(key), f'"{key}" must be a list of objects.')

    def _typed(self, key: str, types: tuple[type, ...], what: str, default: object) -> Any:
        if not self.has(key):
            return default
        if type(self.values[key]) not in types:
            raise self._wrong(key, what)
        return self.values[key]

    def _wrong(self, key: str, what: str) -> Refusal:
        value = self.values.get(key)
        found = "" if value is None or isinstance(value, list | Object) else f", not {json.dumps(value)}"
        return Refusal(f'"{key}" must be {what}{found}.')


def objects_in(items: object, complaint: str) -> list[Object]:
    if not isinstance(items, list) or not all(isinstance(item, Object) for item in items):
        raise Refusal(complaint)
    return items


def read_json(text: str, name: str) -> object:
    lines = iter(_object_lines(text, name))
    try:
        return json.loads(text, object_hook=lambda values: Object(values, next(lines, 1)))
    except json.JSONDecodeError as error:
        raise BadFile(name, [f"Line {error.lineno}: the JSON is damaged or cut short ({error.msg})."]) from None
    except ValueError:
        raise BadFile(name, ["It holds a number with thousands of digits."]) from None


def _object_lines(text: str, name: str) -> list[int]:
    """Where each object starts, in the order in which they end. That is the order in which the parser makes them."""
    line, opened, closed = 1, list[int](), list[int]()
    for token in (found[0] for found in _TOKEN.finditer(text)):
        if token == "\n":
            line += 1
        elif token in ("[", "{"):
            opened.append(line)
            if len(opened) > DEEPEST:
                raise BadFile(name, [f"Line {line}: the JSON is nested more than {DEEPEST} deep."])
        elif token in ("]", "}") and opened:
            start = opened.pop()
            if token == "}":
                closed.append(start)
    return closed
