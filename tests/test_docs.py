"""The manual keeps up with the product."""

import re

import pytest

from scripts.update_docs import DOCS, settings_page
from tdapp.cli.registry import COMMANDS
from tdapp.ui.shell.manual import CONTENTS, anchor

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def test_the_settings_page_is_current():
    assert (DOCS / "settings.md").read_text(encoding="utf-8") == settings_page(), "Run python -m scripts.update_docs"


def test_every_command_is_in_the_manual():
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if f"tdapp {name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_contents_list_the_page(page):
    for name, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not heading or heading in map(anchor, re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")))
    assert page.name == CONTENTS or f"({page.name})" in (DOCS / CONTENTS).read_text(encoding="utf-8")
