"""Write a tournament as TRF26, or as TRF16 with the extensions that older pairing engines read."""

import datetime
import re
from collections.abc import Iterable, Iterator

from tdapp.engine.game.countries import federation_code
from tdapp.engine.systems.chess import trf
from tdapp.engine.words import count, decimal, filed_name, listing
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.base.outgoing import Outgoing, Remarks, spelt_in
from tdapp.exchange.trf import extensions
from tdapp.exchange.trf.cells import Cards

_ABOUT_TEAMS = ("013", "310", "300", "320", "330", "352", "362", "801", "802")
_NAME_WIDTH = trf.FIELDS["name"].stop - trf.FIELDS["name"].start


def write_trf26(outgoing: Outgoing, remarks: Remarks) -> bytes:
    cards = Cards(outgoing, remarks)
    return _content(cards, extensions.new_heading(cards), extensions.new_footing(cards), "utf-8")


def write_trf16(outgoing: Outgoing, remarks: Remarks) -> bytes:
    """In ASCII, since older programs count columns in bytes."""
    cards = Cards(outgoing, remarks)
    return _content(cards, extensions.old_heading(cards), extensions.old_footing(cards), "ascii")


def _content(cards: Cards, rules: Iterable[str], footing: Iterable[str], encoding: str) -> bytes:
    heading, kept = [*_heading(cards), *rules], _kept(cards)
    written = {line[:3] for line in heading}
    heading += (line for line in kept if line[:3] not in (*written, *_ABOUT_TEAMS))
    names = {player: _name(cards.outgoing, player, encoding) for player in cards.numbers}
    national = (
        f"{line[:4]}{number:4}{line[8:]}"
        for player, number in cards.numbers.items()
        for line in cards.record.players[player].origin.get("trf", {}).get("national", ())
    )
    lines = [
        *sorted(heading, key=lambda line: line[:3]),
        *(_player(cards, player, name) for player, name in names.items()),
        *national,
        *footing,
        *(line for line in kept if line[:3] in _ABOUT_TEAMS),
    ]
    if any(spelt_in(encoding, line).count("?") > line.count("?") for line in heading):
        cards.remarks.lost.append("The event's details have letters that are not Latin. They become question marks.")
    _note_gaps(cards, names, {line[:3] for line in heading})
    return "".join(f"{spelt_in(encoding, line)}\r\n" for line in lines).encode(encoding)


def _heading(cards: Cards) -> Iterator[str]:
    record, clock = cards.record, Clock.of(cards.record.game_rules)
    kind = "Swiss-System" if cards.swiss else "Round Robin" if cards.is_round_robin else ""
    for code, text in (
        ("012", record.name),
        ("022", record.venue),
        ("032", federation_code(record.game_rules.get("country", ""))),
        ("042", _day(record.start_date)),
        ("052", _day(record.end_date or record.start_date)),
        ("062", str(len(cards.numbers))),
        ("072", str(sum(bool(record.players[player].rating) for player in cards.numbers))),
        ("092", kind and f"Individual: {kind}"),
        ("102", record.director),
        ("122", clock and _in_words(clock)),
    ):
        yield from [f"{code} {text}"] if text else []


def _in_words(clock: Clock) -> str:
    if clock.overtime == "FISCHER" and not clock.periods:
        return f"{count(clock.minutes, 'minute')} plus {count(clock.seconds, 'second')} a move"
    return clock.in_words


def _name(outgoing: Outgoing, player: int, encoding: str) -> str:
    """FIDE lists everyone in Latin letters. Their accents stay where the encoding has them."""
    record, latin = outgoing.record.players[player], outgoing.latin_name(player, "ascii")
    own = spelt_in("ascii", record.name)
    return filed_name(*latin) if latin and filed_name(*latin) != own else spelt_in(encoding, record.name)


def _player(cards: Cards, player: int, name: str) -> str:
    record = cards.record.players[player]
    born, as_read = record.birth_date, record.origin.get("trf", {}).get("born")
    # A year alone is kept as 1 January, which must not be reported as a birthday.
    is_year = born and (born.month, born.day) == (1, 1) and as_read != _day(born)
    return trf.player_line(
        cards.cells[player],
        number=cards.numbers[player],
        sex={"M": "m", "F": "w", "W": "w"}.get(record.sex[:1].upper()),
        title=record.title,
        name=name,
        rating=round(max(0, record.rating or 0)),
        federation=federation_code(record.country),
        fide_id=record.federation_ids.get("fide"),
        born=f"{_day(born)[:4]}/00/00" if is_year else _day(born),
        points=trf.tenths(cards.points(player)),
        rank=cards.outgoing.places.get(player),
    )


def _kept(cards: Cards) -> list[str]:
    """What an imported file held beyond tdapp's own facts."""
    lines: list[str] = cards.record.origin.get("trf", {}).get("kept", [])
    as_read = {player: cards.record.players[player].origin.get("trf", {}).get("number") for player in cards.numbers}
    if as_read != cards.numbers and any(line[:3] in _ABOUT_TEAMS for line in lines):
        cards.remarks.lost.append("The teams of the imported file are left out, since the numbers have changed.")
        return [line for line in lines if line[:3] not in _ABOUT_TEAMS]
    return lines


def _note_gaps(cards: Cards, names: dict[int, str], stated: set[str]) -> None:
    outgoing, remarks, players = cards.outgoing, cards.remarks, cards.record.players
    ids = {player: players[player].federation_ids.get("fide", "") for player in names}
    if not names:
        remarks.obstacles.append("No player has checked in.")
    remarks.obstacles += outgoing.sharing_an_id("FIDE id", ids)
    odd_ids = (player for player in names if not re.fullmatch("[0-9]{0,11}", ids[player]))
    remarks.obstacles += outgoing.players_with("The FIDE id is not a number", odd_ids)
    values = [*vars(cards.scale).values(), *(penalty.points for penalty in cards.record.penalties)]
    if odd := dict.fromkeys(
        decimal(value) for value in values if (10 * value).denominator != 1 or not 0 <= value <= 10
    ):
        remarks.obstacles.append(f"A TRF holds points from 0 to 10 with one decimal, and so not {listing(odd)}.")
    details = {"022": "venue", "032": "federation", "042": "first day", "102": "director", "122": "clock"}
    if lacking := [what for code, what in details.items() if code not in stated]:
        remarks.missing.append(f"A rating report also states the {listing(lacking)}.")
    for what, lacks in (
        ("No FIDE id", lambda player: not ids[player]),
        (
            "No federation under Country",
            lambda player: not federation_code(players[player].country),
        ),
        ("No Latin name", lambda player: not outgoing.latin_name(player, "ascii")),
    ):
        remarks.missing += outgoing.players_with(what, filter(lacks, names))
    long = (player for player, name in names.items() if len(name) > _NAME_WIDTH)
    remarks.lost += outgoing.players_with(f"The name is cut to {_NAME_WIDTH} letters", long)
    if outgoing.has_play_offs:
        remarks.lost.append("Places from a play-off are written, but not the play-off.")


def _day(day: datetime.date | None) -> str:
    return f"{day.year:04}/{day:%m/%d}" if day else ""
