"""Ways for the file of an open event to fail, each with what the director should then read."""

import os
import shutil

import psutil


def fill(desk):
    """SQLite's own limit gives the error of a full disk, and leaves the real one alone."""
    desk._file._raw.execute("PRAGMA max_page_count = 1")


def delete_folder(desk):
    shutil.rmtree(desk.path.parent)


def pull_out(desk):
    """A deleted file can still be read through its open handle. One on a pulled stick cannot."""
    unreadable = os.open(os.devnull, os.O_WRONLY)
    [handle] = (each.fd for each in psutil.Process().open_files() if each.path == str(desk.path))
    os.dup2(unreadable, handle)
    os.close(unreadable)
    delete_folder(desk)


def replace(desk):
    """As a program that synchronises folders does."""
    shutil.copyfile(desk.path, other := desk.path.with_suffix(".new"))
    other.replace(desk.path)


FAILURES = {"full": (fill, "is full"), "read-only": (lambda desk: desk.path.chmod(0o444), "is read-only")}
if os.name == "posix":
    FAILURES |= {
        "read-only folder": (lambda desk: desk.path.parent.chmod(0o555), "is read-only"),
        "deleted": (delete_folder, "is gone"),
        "pulled out": (pull_out, "is gone"),
        "replaced": (replace, "is gone"),
    }
