"""Read real PDFs as a printer would: where the ink of each character falls."""

from contextlib import closing
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw


@dataclass(frozen=True)
class Ink:
    character: str
    left: float
    bottom: float
    right: float
    top: float


def page_sizes(content):
    with closing(pypdfium2.PdfDocument(content)) as pdf:
        return [tuple(map(round, page.get_size())) for page in pdf]


def page_inks(content):
    """For each page, its characters but the spaces."""
    with closing(pypdfium2.PdfDocument(content)) as pdf:
        return [_inks(page.get_textpage()) for page in pdf]


def _inks(text):
    characters = (chr(pypdfium2.raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))
    return [Ink(c, *text.get_charbox(index)) for index, c in enumerate(characters) if not c.isspace()]


def collisions(content, margin=18):
    """Characters that are printed over one another, or too near the edge for a printer."""
    found = []
    for (width, height), inks in zip(page_sizes(content), page_inks(content), strict=True):
        found += (i for i in inks if min(i.left, i.bottom, width - i.right, height - i.top) < margin)
        ordered = sorted(enumerate(inks), key=lambda item: item[1].left)
        for position, (index, one) in enumerate(ordered):
            for other_index, other in ordered[position + 1 :]:
                if other.left >= one.right:
                    break
                shared = min(one.right, other.right) - other.left
                # Neighbours in a word may overhang each other a little, as f and j do.
                allowed = (one.right - one.left) / 2 if abs(index - other_index) == 1 else 0.2
                if shared > allowed and min(one.top, other.top) - max(one.bottom, other.bottom) > 0.2:
                    found.append((one, other))
    return found
