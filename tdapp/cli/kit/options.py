"""Options and types of argument that several commands take."""

import datetime
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def takes_settings(sub: ArgumentParser, about: str = "change a setting; tdapp settings lists them") -> None:
    sub.add_argument("--set", type=_setting, action="append", default=[], metavar="KEY=VALUE", help=about)


def takes_json(sub: ArgumentParser) -> None:
    """Adds --json to a command without an event. Every command on an event has it already."""
    sub.add_argument("--json", action="store_true", help="print JSON")


def takes_document_file(sub: ArgumentParser) -> None:
    sub.add_argument("-o", "--out", type=Path, required=True, metavar="OUT", help="ends in .pdf, .html, .csv or .xlsx")
    sub.add_argument("--round", type=int, metavar="N")


def takes_paper(sub: ArgumentParser) -> None:
    sub.add_argument("--paper", type=str.capitalize, choices=("A4", "Letter"), help="by default, the locale's")


def day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f'"{text}" is not a date such as 2031-04-30') from None


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f'"{text}" is not KEY=VALUE')
    return key, value
