"""Whole jobs as a director would do them. Every name and id in inputs/ is invented."""

import shutil
from pathlib import Path

import pytest

from tests.command_line import Script


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    shutil.copytree(Path(__file__).with_name("inputs"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Script(capsys)
