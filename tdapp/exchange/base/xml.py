"""XML as a flat list of elements that know their line."""

import xml.sax
from dataclasses import dataclass
from xml.sax.xmlreader import AttributesImpl

import defusedxml
import defusedxml.sax

from tdapp.engine.errors import BadFile

DEEPEST = 50


@dataclass(frozen=True)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    parent: "Element | None"

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, "").strip() or default

    def is_inside(self, tag: str) -> bool:
        return self.parent is not None and (self.parent.tag == tag or self.parent.is_inside(tag))


class _Collector(xml.sax.ContentHandler):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.elements: list[Element] = []
        self._open: list[Element] = []

    def setDocumentLocator(self, locator: xml.sax.xmlreader.Locator) -> None:
        self._where = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        line = self._where.getLineNumber() or 0
        if len(self._open) >= DEEPEST:
            raise BadFile(self.name, [f"Line {line}: the XML is nested more than {DEEPEST} deep."])
        element = Element(name, dict(attrs), line, self._open[-1] if self._open else None)
        self._open.append(element)
        self.elements.append(element)

    def endElement(self, name: str) -> None:
        self._open.pop()


def read_elements(text: str, name: str) -> list[Element]:
    """Every element in document order. Entities are refused, since they can expand without limit."""
    collector = _Collector(name)
    body = text.lstrip()
    if body.startswith("<?xml"):
        # The text is already decoded, so a declared encoding would only mislead the parser.
        body = "\n" * body[: body.find("?>")].count("\n") + body.partition("?>")[2]
    lead = "\n" * text[: len(text) - len(text.lstrip())].count("\n")
    try:
        defusedxml.sax.parseString((lead + body).encode(), collector)
    except xml.sax.SAXParseException as error:
        problem = f"Line {error.getLineNumber()}: the XML is damaged or cut short ({error.getMessage()})."
        raise BadFile(name, [problem]) from None
    except defusedxml.DefusedXmlException:
        raise BadFile(name, ["It uses XML entities, which no tournament file needs."]) from None
    return collector.elements
