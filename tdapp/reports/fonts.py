"""Text in any script, on a reportlab canvas.

reportlab has no font fallback, and drops a missing glyph without a trace. So text is cut into runs by which
font has the glyphs, and a character that none has is drawn as a box and reported.
"""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

import font_source_sans_pro
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from tdapp import paths

MISSING_MARK = "☐"
# Soft hyphens, joiners and the variation selectors of Japanese names have no shape of their own to miss.
_NO_INK = re.compile("[\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# TrueType outlines only: reportlab cannot embed the OpenType Noto CJK fonts.
_FALLBACKS = (
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "NanumGothic.ttf", "DroidSansFallbackFull.ttf"),
    *("msyh.ttc", "msjh.ttc", "msgothic.ttc", "YuGothR.ttc", "malgun.ttf", "simsun.ttc"),
    *("Arial Unicode.ttf", "AppleGothic.ttf", "DejaVuSans.ttf", "arial.ttf"),
)


def _font_folders() -> Iterator[Path]:
    yield paths.FONTS
    if chosen := os.environ.get("TDAPP_FONT_FOLDERS"):
        yield from map(Path, chosen.split(os.pathsep))
        return
    yield from (Path.home() / folder for folder in (".local/share/fonts", ".fonts", "Library/Fonts"))
    yield from map(Path, ("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"))
    yield Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")


@cache
def _fallback_files() -> list[Path]:
    found = {path.name.lower(): path for folder in _font_folders() for path in folder.rglob("*.[tT][tT]*")}
    return [found[name.lower()] for name in _FALLBACKS if name.lower() in found]


@cache
def _load(path: Path) -> TTFont | None:
    try:
        font = TTFont(path.stem, str(path))
    except (TTFError, OSError):
        return None
    pdfmetrics.registerFont(font)
    return font


def _base(bold: bool) -> Path:
    return Path(font_source_sans_pro.font_directory, f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf")


def base_font() -> str:
    """For a canvas to start with, in place of Helvetica, which is not embedded."""
    font = _load(_base(bold=False))
    assert font is not None
    return font.fontName


@cache
def _glyph(character: str, bold: bool) -> tuple[str, float] | None:
    """The font that has the character, and its width at size 1."""
    # Right-to-left scripts need shaping and reordering. Without them a name would print, but wrongly.
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return None

    def candidates() -> Iterator[Path]:
        # The base face goes first: WenQuanYi has wrong shapes for some Vietnamese letters.
        yield _base(bold)
        yield from _fallback_files()

    for font in map(_load, candidates()):
        if font is not None and font.face.charToGlyph.get(ord(character)):
            return font.fontName, font.stringWidth(character, 1)
    return None


class Typesetter:
    """Measures and draws text, and remembers the texts that it could not draw in full."""

    def __init__(self) -> None:
        self.unprintable: dict[str, None] = {}

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return size * sum(width for _, _, width in self._glyphs(text, bold))

    def draw(self, canvas: Canvas, x: float, y: float, text: str, size: float, bold: bool = False) -> None:
        line = canvas.beginText(x, y)
        for font, run in groupby(self._glyphs(text, bold), key=lambda glyph: glyph[1]):
            line.setFont(font, size)
            # The fallback fonts have no bold face, so their outlines are stroked as well as filled.
            line.setTextRenderMode(2 if bold and font != _base(bold).stem else 0)
            line.textOut("".join(character for character, _, _ in run))
        canvas.saveState()
        canvas.setLineWidth(size / 30)
        canvas.drawText(line)
        canvas.restoreState()

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """Lines that fit, broken after a space or hyphen where there is one."""
        lines, line, used = [], "", 0.0
        for character, _, advance in self._glyphs(text, bold):
            if line and character != " " and used + advance * size > width + 0.01:
                cut = max(line.rfind(" "), line.rfind("-")) + 1 or len(line)
                lines.append(line[:cut].rstrip())
                line = line[cut:]
                used = self.width(line, size, bold)
            line += character
            used += advance * size
        return [*lines, line]

    def fit(self, text: str, width: float, size: float, bold: bool = False) -> tuple[list[str], float]:
        """Lines and their size. A text that is a little too long shrinks, and a longer one wraps."""
        needed = self.width(text, size, bold)
        if needed <= width + 0.01:
            return [text], size
        if needed * 0.8 <= width:
            return [text], size * width / needed
        return self.wrap(text, width, size * 0.8, bold), size * 0.8

    def _glyphs(self, text: str, bold: bool) -> Iterator[tuple[str, str, float]]:
        for character in _NO_INK.sub("", unicodedata.normalize("NFC", text)):
            glyph = _glyph(character, bold)
            if glyph is None:
                self.unprintable[text] = None
                character, glyph = MISSING_MARK, _glyph(MISSING_MARK, bold)
                assert glyph is not None
            yield character, *glyph
