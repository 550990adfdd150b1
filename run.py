"""Set tdapp up in .venv beside this file, and then use it. It needs only Python 3.11 or later.

python run.py              open the app
python run.py test [...]   run the tests
python run.py lint         run ruff, mypy and import-linter
python run.py ci [...]     run both at once
python run.py ...          any tdapp command, such as: demo

Only the first run, and one after pyproject.toml has changed, needs the network.
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt's wheels expect of a Linux system, and the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libcups.so.2": "libcups2",
}
SCREEN_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
FONTS = {"DejaVuSans.ttf": "fonts-dejavu-core", "wqy-microhei.ttc": "fonts-wqy-microhei"}
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))
EXTRAS = {"test": "[test]", "lint": "[lint]", "ci": "[lint,test]"}


def main(arguments: list[str]) -> int:
    if tuple(sys.version_info) < (3, 11):
        sys.exit("tdapp needs Python 3.11 or later.")
    task = arguments[0] if arguments and arguments[0] in EXTRAS else "app"
    stamp = VENV / f"ready-for-{task}"
    # The set-up holds the checkout's path, so it is done again if the folder has moved.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    ready = PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted
    if sys.platform == "linux":
        provide(missing_parts(screen=task == "app"), may_install=not ready)
    if not ready:
        set_up(EXTRAS.get(task, ""))
        stamp.write_text(wanted)
    if task == "app":
        return subprocess.call([PYTHON, "-m", "tdapp", *arguments])
    # The tests start many processes, each of which would otherwise compile tdapp again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with ThreadPoolExecutor(1) as beside:
        # The linters use one core, so they run beside the tests, and report after them.
        linters = [beside.submit(lint, *linter) for linter in LINTERS if task != "test"]
        statuses = [] if task == "lint" else [test(arguments[1:])]
        for linted in (linter.result() for linter in linters):
            sys.stdout.buffer.write(linted.stdout)
            sys.stdout.flush()
            statuses.append(linted.returncode)
    return next(filter(None, statuses), 0)


def test(options: list[str]) -> int:
    # Work stealing keeps a file's tests together, so that its fixtures are made once.
    spread = ["-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
    return subprocess.call([PYTHON, "-m", "pytest", *spread, *options], cwd=ROOT)


def lint(tool: str, *options: str) -> subprocess.CompletedProcess[bytes]:
    command = [str(PYTHON.with_name(tool)), *options]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


def set_up(extras: str) -> None:
    print(f"Setting tdapp up in {VENV}. This takes a minute or two, once.", file=sys.stderr)
    try:
        if not PYTHON.exists() or subprocess.call([PYTHON, "-m", "pip", "--version"], stdout=subprocess.DEVNULL):
            venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
        # The checks import a small part of the libraries, and compile that as they go.
        install += ["--no-compile"] * bool(extras)
        subprocess.run([PYTHON, *install], cwd=ROOT, check=True, stdout=sys.stderr)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("The set-up failed, as told above. It needs the network once, and a folder that it can write to.")


def missing_parts(*, screen: bool) -> dict[str, str]:
    """The files that this Linux system lacks, each with its Debian package."""
    missing = {}
    for library, package in (QT_LIBRARIES | SCREEN_LIBRARIES if screen else QT_LIBRARIES).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing[library] = package
    fonts = {path.name for path in Path("/usr/share/fonts").rglob("*.tt?")}
    missing |= {font: package for font, package in FONTS.items() if font not in fonts}
    if importlib.util.find_spec("ensurepip") is None:
        missing["Python's ensurepip"] = f"python3.{sys.version_info.minor}-venv"
    return missing


def provide(missing: dict[str, str], *, may_install: bool) -> None:
    """Install the packages if that needs no password, and otherwise say how. tdapp is tried either way."""
    if not missing:
        return
    if not shutil.which("apt-get"):
        print(f"tdapp may need these, from your system's packages: {', '.join(missing)}", file=sys.stderr)
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    allowed = not sudo or (shutil.which("sudo") and not subprocess.call([*sudo, "true"], stderr=subprocess.DEVNULL))
    if may_install and allowed:
        print(f"Installing {' '.join(missing.values())}", file=sys.stderr)
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        if not subprocess.call(
            [*apt, "install", "-y", "--no-install-recommends", *missing.values()], stdout=sys.stderr
        ):
            return
    line = f"sudo apt-get update && sudo apt-get install -y {' '.join(missing.values())}"
    print(f"tdapp needs some system packages. Run this line, and then start it again:\n\n    {line}\n", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
