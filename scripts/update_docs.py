"""Write the generated parts of the manual again: python scripts/update_docs.py"""

import os
import tempfile
from pathlib import Path

from tdapp.director.presets import presets
from tdapp.engine.chess import criteria as chess_criteria
from tdapp.engine.go.criteria import CRITERIA
from tdapp.engine.profiles import PROFILES
from tdapp.engine.scheduled import pool_settings
from tdapp.engine.settings import Section, Setting
from tdapp.engine.systems.table import SYSTEMS

DOCS = Path(__file__).resolve().parent.parent / "docs"

_INTRODUCTION = """# Settings

Change them under **Settings**, or with `--set KEY=VALUE` on `tdapp new`, `tdapp import` and `tdapp settings`.
Published rounds stay as they are. The standings and later draws follow the change.

The defaults are those of `--system`, and a dash means that the system does not offer the setting.
`scripts/update_docs.py` writes this page from the settings' own descriptions.
"""


def settings_page() -> str:
    offered = {
        name: {about.key: about for profile in PROFILES.values() for about in system.defaults.offered(profile)}
        for name, system in SYSTEMS.items()
    }
    everything: dict[str, Setting] = {key: about for abouts in offered.values() for key, about in abouts.items()}
    lines = [_INTRODUCTION, "## Presets\n", "| In the window | `--preset` | System | Changes |", "|---|---|---|---|"]
    for key, preset in presets().items():
        changes = ", ".join(f"`{setting}={value}`" for setting, value in preset.settings.items())
        lines.append(f"| {preset.name} | `{key}` | `{preset.system}` | {changes} |")
    for section in Section:
        lines += [f"\n## {section.value}\n", f"| Key | Meaning | Values | {' | '.join(SYSTEMS)} |"]
        lines.append("|---" * (3 + len(SYSTEMS)) + "|")
        for about in (about for about in everything.values() if about.section is section):
            defaults = (
                SYSTEMS[name].defaults.as_text()[about.key] if about.key in offered[name] else "–" for name in SYSTEMS
            )
            values = "the codes below, with commas" if about.key in ("placement", "tie_breaks") else about.kind.expected
            lines.append(f"| `{about.key}` | **{about.label}.** {about.help} | {values} | {' | '.join(defaults)} |")
    for heading, criteria in (
        ("Placement criteria", CRITERIA),
        ("Criteria in pools", pool_settings.CRITERIA | pool_settings.FIDE_SUMS),
        ("Criteria in the Dutch system", chess_criteria.SWISS),
    ):
        lines += [f"\n## {heading}\n", "| Code | Meaning |", "|---|---|"]
        lines += (f"| `{criterion.code}` | {criterion.meaning} |" for criterion in criteria.values())
    return "\n".join(lines) + "\n"


def take_picture(target: Path) -> None:
    """The sample event, as `tdapp demo` shows it."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from tdapp.ui import theme
    from tdapp.ui.main_window import MainWindow

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TDAPP_HOME"] = home
        app = QApplication([])
        theme.apply("light")
        window = MainWindow()
        window.resize(1200, 640)
        window.show()
        window.opener.open_sample()
        while window.view is None:
            QTest.qWait(50)
        window.view.pairings.results.enter("1-0")
        QTest.qWait(100)
        window.grab().save(str(target))
        window.close()
        app.quit()


if __name__ == "__main__":
    (DOCS / "settings.md").write_text(settings_page(), encoding="utf-8")
    take_picture(DOCS / "window.png")
