"""The manual keeps up with the product."""

import re
from pathlib import Path

import pytest

from scripts.update_docs import DOCS, settings_page
from tdapp.cli.commands import COMMANDS

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def test_the_settings_page_is_current():
    assert (DOCS / "settings.md").read_text(encoding="utf-8") == settings_page(), "Run scripts/update_docs.py"


def test_every_command_is_in_the_manual():
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"tdapp {name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"({Path('docs', page.name).as_posix()})" in PAGES[0].read_text(encoding="utf-8")
