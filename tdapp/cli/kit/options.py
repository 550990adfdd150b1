"""Options and types of argument that several commands take."""

import argparse
import datetime
from argparse import ArgumentTypeError


def takes_settings(sub: argparse.ArgumentParser, about: str = "change a setting; tdapp settings lists them") -> None:
    sub.add_argument("--set", type=_setting, action="append", default=[], metavar="KEY=VALUE", help=about)


def day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f'"{text}" is not a date such as 2031-04-30') from None


def _setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f'"{text}" is not KEY=VALUE')
    return key, value
