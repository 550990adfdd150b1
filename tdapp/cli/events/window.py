"""The commands that open an event in the window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tdapp.cli.kit.command import Scope, command
from tdapp.cli.kit.screen import open_window
from tdapp.samples import SAMPLES


def _open_options(sub: ArgumentParser) -> None:
    sub.add_argument("event", type=Path, nargs="?", metavar="EVENT")


@command("open", "open the window", _open_options, scope=Scope.NO_EVENT)
def _open(arguments: Namespace) -> int:
    return open_window(arguments.event, demo="")


def _demo_options(sub: ArgumentParser) -> None:
    sub.add_argument("sample", nargs="?", choices=SAMPLES, default="go")


@command("demo", "open the window on a fresh copy of a sample event", _demo_options, scope=Scope.NO_EVENT)
def _demo(arguments: Namespace) -> int:
    return open_window(None, demo=arguments.sample)
