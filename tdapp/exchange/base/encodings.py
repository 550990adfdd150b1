"""Guess the encoding of a list of names that is not in Unicode.

Detectors are trained on prose, and take a few Western names for Baltic or Turkish. So the candidates are
first ranked by whether each word could be a name in some one language, and the detector only breaks ties.
"""

import re
import unicodedata

ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "iso8859_2": "Central European (ISO)",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1251": "Cyrillic",
    "koi8_r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp932": "Japanese",
    "cp950": "Traditional Chinese",
}
# The letters beyond a to z that one language uses.
_ALPHABETS = tuple(
    map(
        frozenset,
        (
            *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúñüç", "áàâãçéêíóôõú", "àèéìòù", "åäöé", "æøåé", "áðéíóúýþæö"),
            *("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž", "çğıiöşüâ"),
            *("ąčęėįšųūž", "āčēģīķļņšūž", "õäöüšž"),
        ),
    )
)
# Each of these keeps its common characters together. Cyrillic that is read in one gives mostly rare ones.
_EVERYDAY = {"gb18030": (0xB0A1, 0xD7F9), "cp932": (0x8158, 0x9872), "cp950": (0xA440, 0xC67E)}
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = "’‘“”„«»–—\xa0°º½€…·\u3000"
_SAMPLE = 200_000


def guess_encoding(data: bytes) -> tuple[str, str]:
    """A codec that can read the data, and what to call it."""
    oddities = {}
    for encoding in ENCODINGS:
        try:
            text = data.decode(encoding)[:_SAMPLE].translate(dict.fromkeys(map(ord, _PUNCTUATION), " "))
        except UnicodeDecodeError:
            continue
        oddities[encoding] = sum(_oddity(word, encoding) for word in set(_WORD.findall(text)) if not word.isascii())
    best = [encoding for encoding, odd in oddities.items() if odd == min(oddities.values())]
    if "cp1254" in best and _is_turkish(data[:_SAMPLE].decode("cp1254")):
        best = ["cp1254"]
    if list(ENCODINGS).index(best[0]) >= list(ENCODINGS).index("cp1251"):
        import charset_normalizer

        found = charset_normalizer.from_bytes(data[:_SAMPLE], cp_isolation=best).best()
        best = [found.encoding] if found and found.encoding in best else best
    return best[0], ENCODINGS[best[0]]


def _is_turkish(text: str) -> bool:
    """Turkish letters also pass for Icelandic ones, but never stand in a word with an acute accent."""
    words = [word for word in _WORD.findall(text) if re.search("[ğşŞİ]|ı.", word)]
    return bool(words) and not re.search("[áéíóúæ]", "".join(words).lower())


def _oddity(word: str, encoding: str) -> int:
    """0 for a word that could be a name."""
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    if not word.isalpha() or "HALFWIDTH" in scripts:
        return 2
    if scripts <= {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"}:
        return 0 if all(_is_everyday(letter, encoding) for letter in word) else 1
    if scripts == {"HANGUL"}:
        return 0 if _fits(word, "iso2022_kr") else 1
    if len(scripts) > 1 or re.search(r"^\w$", word) or not (word.isupper() or word[1:].islower()):
        return 2
    if scripts == {"GREEK"}:
        # A Greek word in small letters has exactly one accent.
        return 0 if word.isupper() or unicodedata.normalize("NFD", word).count("\u0301") == 1 else 1
    if scripts != {"LATIN"}:
        return 0
    accents = [letter for letter in word.replace("İ", "i").lower() if not letter.isascii()]
    if len(accents) == len(word):
        return 2
    return 0 if any(alphabet.issuperset(accents) for alphabet in _ALPHABETS) else 1


def _is_everyday(letter: str, encoding: str) -> bool:
    first, last = _EVERYDAY.get(encoding, (0, 0))
    code = int.from_bytes(letter.encode(encoding, "replace"))
    return first <= code <= last and (encoding != "gb18030" or _fits(letter, "gb2312"))


def _fits(word: str, encoding: str) -> bool:
    return len(word.encode(encoding, "ignore").decode(encoding)) == len(word)
