"""PyInstaller's recipe for Linux, Windows and macOS. build_app.py runs it."""

import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import licences

from tdapp import paths
from tdapp.reports.html import TEMPLATES

WORK = Path(workpath).parent
VERSION = metadata.version("tdapp")

# As files and not through collect_data_files, which would skip the migrations for being Python.
own = [
    (str(file), f"tdapp/_data/{file.parent.relative_to(folder.parent).as_posix()}")
    for folder in (paths.MANUAL, paths.MIGRATIONS, paths.RESOURCES)
    for file in folder.rglob("*")
    if file.is_file() and "__pycache__" not in file.parts
]
found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    # An editable installation may be one that PyInstaller cannot follow.
    pathex=[str(Path(paths.__file__).parents[1])] * (paths.MIGRATIONS.parent.name != "_data"),
    datas=[
        *own,
        (str(TEMPLATES), "tdapp/reports/templates"),
        *((str(font), "tdapp/_data/fonts") for font in contents.fonts()),
        *collect_data_files("chardet"),
        *collect_data_files("font_source_sans_pro"),
        *copy_metadata("tdapp"),
        *copy_metadata("gacrux"),
    ],
    # Nobody reads the imports of the migrations or of chardet's compiled modules, and tdapp.__getattr__ imports by name.
    hiddenimports=[
        *collect_submodules("tdapp", lambda name: "._data" not in name),
        *collect_submodules("chardet"),
        "alembic.op",
        "alembic.context",
    ],
    # Libraries import these where they find them, and tdapp has no use for them.
    excludes=[
        *("readline", "curses", "_curses", "dbm", "tkinter", "setuptools", "pkg_resources", "yaml"),
        *("hypothesis", "pytest", "mypy", "pygments", "rich", "matplotlib", "pandas", "IPython", "PIL._avif"),
    ],
)
files = contents.chosen([*found.binaries, *found.datas])
licences.write(WORK / "licences", [name for name, _, _ in found.pure], files)

icon = {"win32": str(WORK / "tdapp.ico"), "darwin": str(WORK / "tdapp.icns")}.get(sys.platform)
modules = PYZ(found.pure)
# On Windows a program has a console or has none, so the command line gets a program of its own.
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in [("tdapp", sys.platform == "linux"), *[("tdapp-cli", True)] * (sys.platform == "win32")]
]
folder = COLLECT(*programs, files, name="tdapp", upx=False)

if sys.platform == "darwin":
    kind = "org.tdapp.event"
    BUNDLE(
        folder,
        name="tdapp.app",
        icon=icon,
        bundle_identifier="org.tdapp.tdapp",
        version=VERSION,
        info_plist={
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "tdapp talks to the programs whose games it referees.",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "tdapp event",
                    "CFBundleTypeRole": "Editor",
                    "CFBundleTypeIconFile": "tdapp.icns",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [kind],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeDescription": "tdapp event",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["tdapp"]},
                }
            ],
        },
    )
