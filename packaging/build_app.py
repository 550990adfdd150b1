"""Build the self-contained app for this system into dist/: python packaging/build_app.py

Run it with the Python of an environment that holds tdapp and PyInstaller: pip install ".[app]"
The download is made only once the app has passed its smoke test. Only the Linux build has been tried.
"""

import os
import platform
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import smoke
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tdapp import paths

HERE = Path(__file__).resolve().parent
WORK, DIST = HERE.parent / "build", HERE.parent / "dist"
APP = DIST / "tdapp"
ICON = paths.RESOURCES / "icons" / "tdapp.svg"


def main() -> None:
    WORK.mkdir(exist_ok=True)
    draw_icons(WORK)
    places = ("--workpath", WORK, "--distpath", DIST)
    run(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, HERE / "tdapp.spec")
    name = f"tdapp-{metadata.version('tdapp')}-{platform.system().replace('Darwin', 'macOS')}-{platform.machine()}"
    {"linux": for_linux, "win32": for_windows, "darwin": for_macos}[sys.platform](name.lower())
    print(*DIST.glob(f"{name.lower()}*"), sep="\n")


def draw_icons(folder: Path) -> None:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(folder / "tdapp.png"))
    with Image.open(folder / "tdapp.png") as picture:
        for ending in (".ico", ".icns"):
            picture.save(folder / f"tdapp{ending}")


def for_linux(name: str) -> None:
    shutil.copytree(WORK / "licences", APP / "licences")
    shutil.copy(HERE / "linux" / "install.sh", APP)
    shutil.copytree(HERE / "linux", APP / "desktop", ignore=shutil.ignore_patterns("install.sh"))
    shutil.copy(ICON, APP / "desktop")
    smoke.check(APP / "tdapp", own_fonts=True)
    shutil.make_archive(str(DIST / name), "gztar", DIST, APP.name)


def for_windows(name: str) -> None:
    shutil.copytree(WORK / "licences", APP / "licences")
    smoke.check(APP / "tdapp-cli.exe")
    shutil.make_archive(str(DIST / name), "zip", DIST, APP.name)
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6")
    if (compiler := shutil.which("iscc") or shutil.which("iscc", path=usual)) is None:
        sys.exit("The zip file is made. The installer also needs Inno Setup 6.")
    run(compiler, f"/DVersion={metadata.version('tdapp')}", f"/F{name}-setup", HERE / "windows" / "tdapp.iss")


def for_macos(name: str) -> None:
    bundle, disk = DIST / "tdapp.app", WORK / "disk"
    shutil.copytree(WORK / "licences", bundle / "Contents" / "Resources" / "licences")
    # Adding files has broken the seal. This signature names nobody, but Apple's processors run nothing without one.
    run("codesign", "--force", "--deep", "--sign", "-", bundle)
    smoke.check(bundle / "Contents" / "MacOS" / "tdapp")
    shutil.rmtree(disk, ignore_errors=True)
    run("ditto", bundle, disk / bundle.name)
    (disk / "Applications").symlink_to("/Applications")
    run("hdiutil", "create", "-ov", "-volname", "tdapp", "-srcfolder", disk, "-format", "UDZO", DIST / f"{name}.dmg")


def run(*command: str | Path) -> None:
    if subprocess.call(command):
        sys.exit(f"This failed, as told above: {' '.join(map(str, command))}")


if __name__ == "__main__":
    main()
