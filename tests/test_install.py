"""tdapp works away from its checkout, and the app's recipe lets in nothing that it must not."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import contents
import licences
import pytest
import smoke

from tdapp import paths
from tdapp.cli import self_test
from tdapp.cli.main import main
from tdapp.reports.html import TEMPLATES
from tests.sweeps import only_in_the_whole_sweep

ROOT = Path(__file__).resolve().parents[1]
QT = "/env/site-packages/PySide6/"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It is about the Linux app.")


def python(*words, cwd=None):
    return subprocess.run([sys.executable, *words], cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@only_in_the_whole_sweep
def test_the_wheel_runs_an_event_and_prints_outside_the_checkout(tmp_path):
    # Through the source archive, as a release is made.
    python("-m", "hatchling", "build", "--target", "sdist", "--directory", tmp_path, cwd=ROOT)
    shutil.unpack_archive(next(tmp_path.glob("*.tar.gz")), tmp_path / "source")
    python("-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path, cwd=next(tmp_path.glob("source/*")))
    wheel, home = next(tmp_path.glob("*.whl")), tmp_path / "venv"
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    shipped = [file for folder in (paths.MANUAL, paths.MIGRATIONS, paths.RESOURCES) for file in folder.rglob("*.*")]
    assert {f"tdapp/_data/{f.relative_to(ROOT).as_posix()}" for f in shipped if f.suffix != ".pyc"} <= packed
    assert {file.relative_to(ROOT).as_posix() for file in TEMPLATES.iterdir()} <= packed

    venv.create(home, symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python("-m", "pip", "--python", home, "install", "-q", "--no-deps", "--no-index", "--no-compile", "-I", wheel)
    # The libraries are borrowed. A folder named here has its own .pth files ignored, so the checkout stays unseen.
    Path(places["purelib"], "libraries.pth").write_text("\n".join(site.getsitepackages()))
    said = smoke.run(Path(places["scripts"], "tdapp"), tmp_path, "self-test", QT_QPA_PLATFORM="offscreen")
    assert Path(said.splitlines()[0].partition(" in ")[2]).samefile(Path(places["purelib"], "tdapp"))
    assert [line.split()[0] for line in said.splitlines()[1:]] == ["ok"] * 7


def test_the_self_test_names_what_is_broken_and_goes_on(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(paths, "MANUAL", tmp_path)
    steps = {"Load": self_test._load_everything, "Divide": lambda _: 1 / 0, "Rest": lambda _: None}
    monkeypatch.setattr(self_test, "_STEPS", steps)
    monkeypatch.setattr("importlib.metadata.version", lambda _: "1")
    assert main(["self-test"]) == 1
    said = capsys.readouterr()
    assert f"FAILED  Load: {tmp_path / 'first-event.md'} is missing." in said.out
    assert "FAILED  Divide: ZeroDivisionError" in said.out and "ok      Rest" in said.out
    assert "2 of 3 steps failed" in said.err


def test_the_start_screen_waits_for_nothing_heavy():
    probe = (
        "import sys; from PySide6.QtWidgets import QApplication; from tdapp.cli.main import main\n"
        "QApplication.exec = lambda _: print(*sys.modules) or 0\n"
        "sys.exit(main([]))"
    )
    loaded = set(python("-c", probe, cwd=ROOT).split())
    assert "tdapp.ui.shell.start_screen" in loaded
    heavy = {
        "sqlalchemy",
        "alembic",
        "reportlab",
        "numpy",
        "jinja2",
        "chardet",
        "email",
        "tdapp.cli.arguments",
        "tdapp.engine.systems.registry",
    }
    assert loaded & heavy == set()


def test_the_app_holds_the_locales_in_which_a_country_is_looked_up_and_no_others():
    probe = (
        "import sys; from tdapp.engine.game.countries import country_named\n"
        "sys.addaudithook(lambda event, args: event == 'open' and 'locale-data' in str(args[0]) and print(args[0]))\n"
        "country_named('Atlantis')"
    )
    read = {Path(line) for line in python("-c", probe, cwd=ROOT).splitlines()}
    every = next(iter(read)).parent.glob("*.dat")
    assert {file for file in every if contents.is_wanted(f"babel/locale-data/{file.name}", str(file))} == read


def test_no_library_is_gpl_only_and_each_has_its_licence():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    parts = [licences.python_part(package) for package in licences.needed(wanted)]
    assert {"networkx", "shiboken6"} <= {part.name for part in parts}
    assert list(licences.objections(parts)) == []


@pytest.mark.parametrize(
    ("licence", "allowed"),
    [
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", True),
        ("BSD-3-Clause AND (GPL-2.0-only OR MIT)", True),
        ("GPL-3.0-only AND (MIT OR Apache-2.0)", False),
        ("MIT AND GPL-2.0-or-later", False),
        ("GNU General Public License v3 (GPLv3)", False),
        ("AGPL-3.0", False),
        ("unknown", False),
    ],
)
def test_which_licences_are_allowed(licence, allowed):
    assert licences.is_allowed(licence) is allowed


@on_linux
def test_the_gpl_parts_of_qt_reportlab_and_the_system_stay_out():
    def of_qt(place):
        return (f"PySide6/{place}", QT + place, "BINARY")

    kept = [
        of_qt("Qt/lib/libQt6Widgets.so.6"),
        ("libQt6Widgets.so.6", "PySide6/Qt/lib/libQt6Widgets.so.6", "SYMLINK"),
        of_qt("Qt/plugins/platforms/libqxcb.so"),
        of_qt("Qt/plugins/printsupport/libcupsprintersupport.so"),
        of_qt("plugins/platforms/qwindows.dll"),
        of_qt("Qt6Core.dll"),
        ("libxcb-cursor.so.0", "/lib/x86_64-linux-gnu/libxcb-cursor.so.0", "BINARY"),
    ]
    left_out = [
        of_qt("Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so"),
        of_qt("Qt/lib/libQt6VirtualKeyboard.so.6"),
        ("libQt6VirtualKeyboard.so.6", "PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", "SYMLINK"),
        of_qt("Qt6VirtualKeyboard.dll"),
        of_qt("Qt/lib/QtVirtualKeyboard.framework/Versions/A/QtVirtualKeyboard"),
        ("libreadline.so.8", "/lib/x86_64-linux-gnu/libreadline.so.8", "BINARY"),
        ("reportlab/fonts/DarkGardenMK.pfb", "/env/site-packages/reportlab/fonts/DarkGardenMK.pfb", "DATA"),
    ]
    assert contents.chosen([*kept, *left_out]) == kept


@on_linux
def test_the_menu_entry_quotes_its_folder_and_can_be_removed(tmp_path):
    app, data = tmp_path / "100% $mine", tmp_path / "data"
    shutil.copytree(ROOT / "packaging" / "linux", app / "desktop")
    shutil.move(app / "desktop" / "install.sh", app)
    shutil.copy(paths.RESOURCES / "icons" / "tdapp.svg", app / "desktop")

    def install(*words):
        subprocess.run([app / "install.sh", *words], env=os.environ | {"XDG_DATA_HOME": str(data)}, check=True)
        return {file.name: file for file in data.rglob("tdapp.*")}

    files = install()
    assert files.keys() == {"tdapp.desktop", "tdapp.svg", "tdapp.xml"}
    assert rf'Exec="{tmp_path}/100%% \\$mine/tdapp" %f' in files["tdapp.desktop"].read_text().splitlines()
    assert install("--remove") == {}
