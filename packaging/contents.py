"""Which of the files that PyInstaller finds go into the app.

Qt and the system's libraries come in by name only. Both have parts under the GPL, such as Qt's virtual keyboard and
readline, which PyInstaller would otherwise take along.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from tdapp.engine.game.countries import LANGUAGES

Entry = tuple[str, str, str]
"""As PyInstaller has them: the place in the app, the source, and the kind."""

# All of these are offered under the LGPL.
QT_MODULES = {
    *("Core", "DBus", "Gui", "Network", "OpenGL", "PrintSupport", "Svg", "Widgets"),
    *("WaylandClient", "WlShellIntegration", "XcbQpa"),
}
QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\b"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|(iconengines|imageformats)/(lib)?q(svg|jpeg|gif|ico)"
    r"|(printsupport|styles|wayland-decoration-client|wayland-shell-integration)/"
)
# What Python and Qt need of Linux that a desktop may lack, with its licence. The desktop's own graphics, font, printing
# and C++ libraries must be used, since they have to match its drivers and settings.
SYSTEM_LIBRARIES = {
    r"libxcb-(cursor|icccm|image|keysyms|randr|render|render-util|shape|util|xkb)": "MIT",
    r"libxkbcommon(-x11)?": "MIT",
    r"libbz2": "bzip2-1.0.6",
    r"libcrypto|libssl": "Apache-2.0",
    r"libexpat": "MIT",
    r"libffi": "MIT",
    r"liblzma": "0BSD",
    r"libmpdec": "BSD-2-Clause",
    r"libpython3[.\d]*": "PSF-2.0",
    r"libsqlite3": "blessing",
}
FONTS = ("wqy-microhei.ttc", "DejaVuSans.ttf")
# Babel has over a thousand. tdapp reads the names of countries in these, which all inherit from the root.
LOCALES = {"root", *LANGUAGES.split()}

# reportlab's own fonts are never used, and one of them is under the GPL. tdapp prints in two faces of Source Sans.
_UNUSED = re.compile(
    r"reportlab/fonts/|PySide6/(Qt/)?translations/|direct_url\.json"
    r"|font_source_sans_pro/files/(?!SourceSansPro-(Regular|Bold)\.ttf)"
)


def chosen(entries: Iterable[Entry]) -> list[Entry]:
    """A link goes or stays with its target."""
    entries = list(entries)
    places = {_posix(place) for place, source, kind in entries if kind != "SYMLINK" and is_wanted(place, source)}

    def stays(place: str, source: str, kind: str) -> bool:
        if kind != "SYMLINK":
            return _posix(place) in places
        return _posix(source) in places if sys.platform == "linux" else is_wanted(place, "") and is_wanted(source, "")

    return [entry for entry in entries if stays(*entry)]


def is_wanted(place: str, source: str) -> bool:
    place = _posix(place)
    if is_from_the_system(source):
        return system_licence(source) is not None
    if plugin := re.search(r"PySide6/(?:Qt/)?plugins/(.*)", place):
        return bool(QT_PLUGINS.match(plugin[1]))
    if module := re.search(r"PySide6/(?:Qt/lib/)?(?:lib)?Qt6?([A-Z]\w+)\.", place):
        return module[1] in QT_MODULES
    if locale := re.search(r"babel/locale-data/(\w+)\.dat", place):
        return locale[1] in LOCALES
    return not _UNUSED.search(place)


def is_from_the_system(source: str) -> bool:
    """A Linux library that came with no Python package."""
    path = PurePosixPath(source)
    in_package = {"site-packages", "dist-packages"} & set(path.parts)
    return sys.platform == "linux" and path.name.startswith("lib") and ".so" in path.suffixes and not in_package


def system_licence(source: str) -> str | None:
    name = PurePosixPath(source).name.partition(".so")[0]
    return next((licence for names, licence in SYSTEM_LIBRARIES.items() if re.fullmatch(names, name)), None)


def fonts() -> list[Path]:
    """Windows and macOS have fonts for other scripts. Linux may have none that a PDF can embed."""
    if sys.platform != "linux":
        return []
    found = {path.name: path for path in Path("/usr/share/fonts").rglob("*.tt?")}
    if missing := [name for name in FONTS if name not in found]:
        sys.exit(f"The app needs {' and '.join(missing)}. Install fonts-wqy-microhei and fonts-dejavu-core.")
    return [found[name] for name in FONTS]


def _posix(place: str) -> str:
    return place.replace("\\", "/")
