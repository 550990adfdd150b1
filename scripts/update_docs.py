"""Write the generated parts of the manual again: python -m scripts.update_docs"""

from pathlib import Path

from scripts.pictures import take_pictures
from tdapp.director.core.presets import presets
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.settings import Section
from tdapp.engine.systems.chess import criteria as chess_criteria
from tdapp.engine.systems.doubles import settings as doubles_settings
from tdapp.engine.systems.go.criteria import CRITERIA
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.systems.scheduled import pool_settings

DOCS = Path(__file__).resolve().parent.parent / "docs"

_INTRODUCTION = """# Settings

Change them under **Settings**, or with `--set KEY=VALUE` on `tdapp new`, `tdapp import` and `tdapp settings`.
Published rounds stay as they are. The standings and later draws follow the change.

The defaults are those of `--system`, and a system that is not named does not offer the setting. Handicap is offered
in Go, sets and goals in table football, and the referee's settings for programs.
`python -m scripts.update_docs` writes this page from the settings' own descriptions.
"""


def settings_page() -> str:
    lines = [_INTRODUCTION, "## Presets\n", "| In the window | `--preset` | System | Changes |", "|---|---|---|---|"]
    for key, preset in presets().items():
        changes = ", ".join(f"`{setting}={value}`" for setting, value in preset.settings.items())
        lines.append(f"| {preset.name} | `{key}` | `{preset.system}` | {changes} |")
    rows = _settings_by_system()
    for section in Section:
        lines += [f"\n## {section.value}\n", "| Key | Meaning | Values | Default |", "|---|---|---|---|"]
        for (own, key, meaning, values), defaults in rows.items():
            if own is section:
                said = (f"{f'`{value}`' if value else 'empty'} in {_some(names)}" for value, names in defaults.items())
                lines.append(f"| `{key}` | {meaning} | {values} | {'; '.join(said)} |")
    for heading, criteria in (
        ("Placement criteria", CRITERIA),
        ("Criteria in pools", pool_settings.CRITERIA | pool_settings.FIDE_SUMS),
        ("Criteria in the Dutch system", chess_criteria.SWISS),
        ("Criteria with rotating partners", doubles_settings.CRITERIA),
    ):
        lines += [f"\n## {heading}\n", "| Code | Meaning |", "|---|---|"]
        lines += (f"| `{criterion.code}` | {criterion.meaning} |" for criterion in criteria.values())
    return "\n".join(lines) + "\n"


def _settings_by_system() -> dict[tuple[Section, str, str, str], dict[str, list[str]]]:
    """For each setting that some game offers, the systems by their default."""
    rows: dict[tuple[Section, str, str, str], dict[str, list[str]]] = {}
    for name, system in SYSTEMS.items():
        offered = {about.key: about for profile in PROFILES.values() for about in system.defaults.offered(profile)}
        for key, about in offered.items():
            is_order = key in ("placement", "tie_breaks", "order")
            values = "the codes below, with commas" if is_order else about.kind.expected
            row = rows.setdefault((about.section, key, f"**{about.label}.** {about.help}", values), {})
            row.setdefault(system.defaults.as_text()[key], []).append(name)
    return rows


def _some(names: list[str]) -> str:
    others = [name for name in SYSTEMS if name not in names]
    if len(others) < len(names):
        return f"all but {', '.join(others)}" if others else "all"
    return ", ".join(names)


if __name__ == "__main__":
    (DOCS / "settings.md").write_text(settings_page(), encoding="utf-8")
    take_pictures(DOCS / "pictures")
