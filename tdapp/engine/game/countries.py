"""A country is one thing, whether it is written as a name or as a code of two or three letters.

The codes and official names are ISO 3166's, and the everyday names are Unicode's, by way of Babel.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from tdapp.engine.game.profiles import Profile
from tdapp.engine.words import fold

# The codes of FIDE and the Olympic movement that are not ISO's. Of several, FIDE's comes first.
_SPORTING = """
AE UAE, AG ANT, AO ANG, AS ASA, AW ARU, BB BAR, BD BAN, BF BUR, BG BUL, BH BRN, BM BER, BN BRU, BS BAH, BT BHU,
BW BOT, BZ BIZ, CG CGO, CH SUI, CL CHI, CR CRC, CW AHO, DE GER, DK DEN, DZ ALG, FJ FIJ, FO FAI FAR, GD GRN,
GG GCI, GM GAM, GN GUI, GQ GEQ, GR GRE, GT GUA, GW GBS, HN HON, HR CRO, HT HAI, ID INA, IM IOM, IR IRI, JE JCI, KH CAM,
KN SKN, KW KUW, KY CAY, LB LBN LIB, LK SRI, LS LES, LV LAT, LY LBA, MC MNC MON, MG MAD, MM MYA, MN MGL, MR MTN, MU MRI,
MW MAW, MY MAS, NE NIG, NG NGR, NI NCA, NL NED, NP NEP, OM OMA, PH PHI, PR PUR, PS PLE, PT POR, PY PAR, RO ROU ROM,
SA KSA, SB SOL, SC SEY, SD SUD, SG SGP SIN, SI SLO, SV ESA, TD CHA, TG TOG, TO TGA, TT TTO TRI, TW TPE, TZ TAN, UY URU,
VC VIN, VG IVB, VI ISV, VN VIE, VU VAN, WS SAM, XK KOS, ZA RSA, ZM ZAM, ZW ZIM
"""
# They have federations of their own, but none in Go.
_HOME_NATIONS = {
    "ENG": "England, Angleterre, Inglaterra, Inghilterra, Engeland",
    "SCO": "Scotland, Schottland, Écosse, Escocia, Scozia, Schotland",
    "WLS": "Wales, WAL, Cymru, Pays de Galles, Gales, Galles",
}
_OTHER_NAMES = {
    "AT": "Oesterreich",
    "BA": "Bosnia",
    "CI": "Ivory Coast",
    "CN": "PR China, People's Republic of China, Mainland China",
    "CZ": "Czech Republic, Czech Rep, Czech, Česká republika, Tschechische Republik, République tchèque",
    "GB": "UK, Great Britain, Britain, Northern Ireland, Großbritannien, Grande-Bretagne",
    "HK": "Hong Kong China, 中国香港, 中國香港",
    "IE": "Republic of Ireland",
    "KR": "Korea, Republic of Korea, Korea Republic, Korea South, Korea Rep, Corée, 한국",
    "MK": "Macedonia",
    "MO": "Macau",
    "NL": "Holland, Hollande",
    "PS": "Palestine",
    "SK": "Slovak Republic",
    "TR": "Turkey",
    "TW": "Chinese Taipei, 中華台北, 中华台北, 中国台北",
    "US": "US of A, America",
}
# Where names collide, the earlier language holds.
LANGUAGES = (
    "en de fr es it pt nl pl cs sk hu ro sv no da fi tr hr sl sr_Latn lt lv et ru uk bg sr el zh zh_Hant ja ko th vi id"
)


@dataclass(frozen=True)
class Country:
    code: str
    """ISO's two letters."""
    federation: str
    """FIDE's three letters."""

    @property
    def in_go(self) -> str:
        """Its code as the EGF and the Go programs write it."""
        return "UK" if self.code == "GB" else self.code


@lru_cache(maxsize=4096)
def country_named(text: str) -> Country | None:
    """A list of choices may give a name and a code together, as in "Germany (DE)". They must agree."""
    if whole := _known(_key(text)):
        return whole
    meant = {_known(key) for part in re.split(r"[(/]| [-–] ", text) if (key := _key(part))}
    return meant.pop() if len(meant) == 1 else None


def _known(key: str) -> Country | None:
    if len(key) <= 3 and key.isascii():
        return _by_code().get(key) if key else None
    languages = (_by_name(language) for language in LANGUAGES.split())
    return _by_code().get(key) or next((names[key] for names in languages if key in names), None)


def go_code(text: str) -> str:
    """Two letters, or none if it is not known which country is meant. A code that ISO has dropped stays."""
    country = country_named(text)
    return country.in_go if country else text.upper() if re.fullmatch("(?i)(?!xx)[a-z]{2}", text) else ""


def federation_code(text: str) -> str:
    """Three letters, or none. A code that is no country's, such as FID, stays."""
    country = country_named(text)
    return country.federation if country else text.upper() if re.fullmatch("[A-Za-z]{3}", text) else ""


def country_key(text: str, profile: Profile) -> str:
    """Equal for two texts that mean one country."""
    return (go_code(text) if profile.has_ranks else federation_code(text)) or fold(text)


def one_spelling(texts: Iterable[str], profile: Profile) -> dict[str, str]:
    """For each way of writing a country, the way that is most used for it among these."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, times in Counter(texts).items():
        spellings[country_key(text, profile)][text] = times
    return {text: own.most_common(1)[0][0] for own in spellings.values() for text in own}


def _key(text: str) -> str:
    return re.sub(r"^the\b|\band\b|[\W_]", "", fold(text))


@cache
def _by_code() -> dict[str, Country]:
    """Every country by its codes, by its names in ISO 3166, and by `_OTHER_NAMES`."""
    import iso3166

    sporting = {code: others for code, *others in map(str.split, _SPORTING.split(","))}
    found: dict[str, Country] = {}
    for each in iso3166.countries:
        country = Country(each.alpha2, sporting.get(each.alpha2, [each.alpha3])[0])
        names = (each.alpha2, each.alpha3, each.name, each.apolitical_name)
        found |= {_key(name): country for name in (*names, *_OTHER_NAMES.get(each.alpha2, "").split(",")) if name}
    found |= {_key(other): found[_key(code)] for code, others in sporting.items() for other in others}
    for code, others in _HOME_NATIONS.items():
        found |= {_key(name): Country("GB", code) for name in (code, *others.split(","))}
    return found


@cache
def _by_name(language: str) -> dict[str, Country]:
    from babel import Locale

    countries, names = _by_code(), Locale.parse(language).territories
    return {_key(name): countries[code.lower()] for code, name in names.items() if code.lower() in countries}
