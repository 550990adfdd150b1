"""The shape of the code. import-linter holds the order of the rooms, and these hold what it cannot."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import tdapp

PACKAGE = Path(tdapp.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))
FOLDERS = sorted({source.parent for source in SOURCES})
FLAGS = {"in_rounds", "is_scheduled", "has_numbers", "rotates", "any_sides", "waits_for_entries", "finds_rounds"}


def flags_read(package):
    """The file of each read of a flag of `System`, or of its view."""
    return [
        source.relative_to(PACKAGE).as_posix()
        for source in (PACKAGE / package).rglob("*.py")
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Attribute)
        and (node.attr in FLAGS or (node.attr == "view" and ast.unparse(node.value).endswith("system")))
    ]


def test_there_is_no_circle_of_imports_even_inside_functions():
    graph = grimp.build_graph("tdapp", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(SOURCES)


def test_no_folder_has_more_than_20_modules():
    assert [folder for folder in FOLDERS if len(list(folder.glob("*.py"))) > 20] == []


def test_every_room_says_what_belongs_in_it_and_the_architecture_names_it():
    architecture = (PACKAGE.parent / "docs" / "architecture.md").read_text("utf-8")
    assert [f for f in FOLDERS if not ast.get_docstring(ast.parse((f / "__init__.py").read_bytes()))] == []
    assert [f for f in FOLDERS[1:] if not re.search(rf"`([\w./]+[./])?{f.name}`", architecture)] == []


def test_few_flags_of_a_system_are_read_outside_the_engine():
    assert sum(len(flags_read(package)) for package in ("director", "exchange", "reports", "ui", "cli")) < 60
    # These choose the screen of a stage, and the charts of its standings.
    assert {*flags_read("ui"), *flags_read("cli")} == {"ui/shell/event_view.py", "ui/standings/tab.py"}


@pytest.mark.parametrize("front_end", ["ui", "cli"])
def test_a_front_end_opens_no_transaction(front_end):
    opening = re.compile(r"desk\.(command|logged|recording)\(")
    assert [s.name for s in (PACKAGE / front_end).rglob("*.py") if opening.search(s.read_text("utf-8"))] == []
