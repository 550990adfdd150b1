"""Every declared command is offered, and a call pays only for its own."""

import argparse
import importlib
import pkgutil
import subprocess
import sys

import pytest

import tdapp.cli
from tdapp.cli.arguments import parse
from tdapp.cli.kit.command import Command
from tdapp.cli.registry import COMMANDS


def test_every_declared_command_is_in_the_registry_under_a_name_of_its_own():
    modules = [importlib.import_module(found.name) for found in pkgutil.walk_packages(tdapp.cli.__path__, "tdapp.cli.")]
    declared = [each.name for module in modules for each in vars(module).values() if isinstance(each, Command)]
    assert sorted(declared) == sorted(COMMANDS)


def test_a_call_builds_the_parser_of_no_other_command(monkeypatch):
    built, build = [], argparse.ArgumentParser.__init__

    def note(parser, **options):
        built.append(options["prog"])
        build(parser, **options)

    monkeypatch.setattr(argparse.ArgumentParser, "__init__", note)
    parse(["pairings", "e.tdapp"])
    assert built == ["tdapp", "tdapp pairings"]


@pytest.mark.parametrize(("word", "status"), [("--help", 0), ("--he", 0), ("pairing", 2)])
def test_the_overview_and_a_mistyped_command_name_every_command(capsys, word, status):
    with pytest.raises(SystemExit) as ended:
        parse([word])
    said = {each.strip("',()") for each in "".join(capsys.readouterr()).split()}
    assert ended.value.code == status and said >= set(COMMANDS)


def test_help_loads_neither_the_database_nor_qt():
    line = [sys.executable, "-X", "importtime", "-m", "tdapp", "--help"]
    report = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    loaded = {row.rpartition("|")[2].strip() for row in report.splitlines()}
    assert "tdapp.cli.registry" in loaded and loaded & {"sqlalchemy", "PySide6"} == set()
