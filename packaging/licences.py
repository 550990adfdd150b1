"""Gather the licences of all that the app holds, and stop the build at one that is not known to be allowed."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import contents
from packaging.requirements import Requirement

_OWN_TEXTS = Path(__file__).resolve().parent / "texts"
_TEXTS = _OWN_TEXTS if _OWN_TEXTS.is_dir() else Path("/usr/share/common-licenses")
# The LGPL is written as additions to the GPL, so both texts go with it. Qt's wheels have neither.
_LGPL = {"LGPL-3.0.txt": _TEXTS / "LGPL-3", "GPL-3.0.txt": _TEXTS / "GPL-3"}
_ALLOWED = re.compile(r"\b(0?BSD|Apache|CC0|ISC|LGPL|MIT|OFL|PSFL?|Python Software|Zlib|Bitstream|blessing|bzip2)\b")
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General Public")
_LICENCE_FILE = re.compile(r"(?i)(^|/)(licen[cs]e|copying|notice|authors)")
_FONT_LICENCES = dict(zip(contents.FONTS, ("Apache-2.0", "Bitstream-Vera"), strict=True))
_PREFACE = """tdapp is under the MIT licence. It comes with the parts below, whose licences are in the folders here.

Qt and PySide6 are used under the LGPL 3.0, unchanged. They are separate files of the app, which you may replace.
The source of the same version, with all that Qt holds, is at https://download.qt.io/official_releases/
The launcher is PyInstaller's, and NumPy and SciPy hold GCC's runtime. Both are under the GPL with an exception
that leaves the program's own licence free.

"""


@dataclass(frozen=True)
class Part:
    name: str
    version: str
    licence: str
    texts: dict[str, Path]


def is_allowed(licence: str) -> bool:
    """One choice of "A OR B" is enough. Of "A AND B" each must be allowed."""
    if inner := re.search(r"\(([^()]*\b(?:OR|AND)\b[^()]*)\)", licence):
        return is_allowed(licence.replace(inner[0], "MIT" if is_allowed(inner[1]) else "GPL"))
    return any(
        all(_ALLOWED.search(term) and not _GPL.search(term) for term in choice.split(" AND "))
        for choice in licence.split(" OR ")
    )


def needed(requirements: Iterable[str]) -> list[metadata.Distribution]:
    """The installed packages that these stand for, and all that those need in turn."""
    found: dict[str, metadata.Distribution] = {}
    waiting = list(requirements)
    while waiting:
        wanted = Requirement(waiting.pop())
        if wanted.marker is None or wanted.marker.evaluate({"extra": ""}):
            package = metadata.distribution(wanted.name)
            if package.name not in found:
                found[package.name] = package
                waiting += package.requires or []
    return list(found.values())


def python_part(package: metadata.Distribution) -> Part:
    facts = package.metadata.json
    classes = [each.split(" :: ")[-1] for each in facts.get("classifier", []) if "License ::" in each]
    licence = str(facts.get("license_expression") or " AND ".join(classes) or facts.get("license", "unknown"))
    texts = {
        re.sub(r"^[^/]*\.dist-info/(licenses/)?", "", str(file)): Path(str(file.locate()))
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc", ".pyi")
    }
    if "LGPL-3.0" in licence:
        texts |= _LGPL
    return Part(package.name, package.version, licence.splitlines()[0], texts)


def objections(parts: Iterable[Part]) -> Iterator[str]:
    for part in parts:
        if not is_allowed(part.licence):
            yield f'{part.name} is under "{part.licence}", which is GPL-only or unknown.'
        elif not part.texts:
            yield f"{part.name} comes without the text of its licence."


def write(folder: Path, modules: Iterable[str], files: Iterable[contents.Entry]) -> None:
    """``modules`` and ``files`` are what PyInstaller is about to pack."""
    files = [entry for entry in files if entry[2] != "SYMLINK"]
    # By what is packed and not only by what is required: an optional import brings in whatever happens to be installed.
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name in (*modules, *(place for place, _, _ in files))}
    names = {owner for top in tops for owner in owners.get(top, ())} | {each.name for each in needed(["tdapp"])}
    packages = {package.name: package for package in map(metadata.distribution, names)}
    parts = [python_part(package) for name, package in packages.items() if not name.lower().startswith("pyinstaller")]
    parts.append(_python())
    for source in sorted(Path(source) for _, source, _ in files if contents.is_from_the_system(source)):
        if not source.name.startswith("libpython"):
            parts.append(_debian_part(source, contents.system_licence(str(source)) or "unknown"))
    parts += [_debian_part(font, _FONT_LICENCES[font.name]) for font in contents.fonts()]
    if not all(text.is_file() for text in _LGPL.values()):
        sys.exit(f"Put the texts of the LGPL 3 and the GPL 3 into {_OWN_TEXTS}, named LGPL-3 and GPL-3.")
    if problems := list(objections(parts)):
        sys.exit("\n".join(problems))
    launcher = python_part(metadata.distribution("pyinstaller"))
    parts.append(Part(launcher.name, launcher.version, "GPL-2.0-or-later WITH Bootloader-exception", launcher.texts))
    shutil.rmtree(folder, ignore_errors=True)
    for part in parts:
        for name, text in part.texts.items():
            (folder / part.name / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / part.name / name)
    lines = sorted((f"{part.name} {part.version}: {part.licence}\n" for part in parts), key=str.lower)
    (folder / "README.txt").write_text(_PREFACE + "".join(lines), encoding="utf-8")


def _python() -> Part:
    places = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    return Part("Python", sys.version.split()[0], "PSF-2.0", {path.name: path for path in places if path.is_file()})


def _debian_part(source: Path, licence: str) -> Part:
    def ask(*words: str) -> str:
        return subprocess.run(["dpkg-query", *words], capture_output=True, text=True, check=False).stdout

    if not shutil.which("dpkg-query"):
        sys.exit("Build the Linux app on Debian or Ubuntu, whose packages tell the licences of their files.")
    package = ask("--search", f"*/{source.resolve().name}").partition(": ")[0]
    notice = Path("/usr/share/doc", package.partition(":")[0], "copyright")
    if not notice.is_file():
        return Part(source.name, "", licence, {})
    texts = {"copyright.txt": notice}
    if licence == "Apache-2.0":
        texts["Apache-2.0.txt"] = Path("/usr/share/common-licenses/Apache-2.0")
    return Part(source.name, ask("--show", "--showformat=${Version}", package), licence, texts)
