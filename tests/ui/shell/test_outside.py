import sys

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from tdapp.ui.shell.outside import OutsideOpener


@pytest.mark.skipif(sys.platform != "linux", reason="It is about the Linux app.")
def test_a_folder_opens_without_the_apps_own_libraries(qtbot, tmp_path, monkeypatch):
    heard, opener = tmp_path / "heard", tmp_path / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$LD_LIBRARY_PATH|$1" > "{heard}"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LD_LIBRARY_PATH", "/app/_internal:/mine")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", "/mine")
    outside = OutsideOpener()
    outside.take_over()
    try:
        assert QDesktopServices.openUrl(QUrl.fromLocalFile("/events/my backups"))
    finally:
        outside.hand_back()
    qtbot.waitUntil(lambda: heard.exists() and heard.read_text() == "/mine|/events/my backups\n")
