"""Open folders and web pages from the self-contained Linux app.

Its launcher points LD_LIBRARY_PATH at the app's own libraries. A file manager that inherited that would load the
wrong Qt. The variable cannot be put back for good, since the app's worker processes need it.
"""

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QUrl, Slot
from PySide6.QtGui import QDesktopServices

_SCHEMES = ("file", "http", "https")


class OutsideOpener(QObject):
    def take_over(self) -> None:
        for scheme in _SCHEMES:
            QDesktopServices.setUrlHandler(scheme, self, "open")  # type: ignore[arg-type]

    def hand_back(self) -> None:
        for scheme in _SCHEMES:
            QDesktopServices.unsetUrlHandler(scheme)

    @Slot(QUrl)
    def open(self, url: QUrl) -> None:
        environment = QProcessEnvironment.systemEnvironment()
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            environment.remove(name)
        if before := environment.value("LD_LIBRARY_PATH_ORIG"):
            environment.insert("LD_LIBRARY_PATH", before)
        process = QProcess()
        process.setProcessEnvironment(environment)
        process.setProgram("xdg-open")
        process.setArguments([url.toLocalFile() or url.toString()])
        process.startDetached()
