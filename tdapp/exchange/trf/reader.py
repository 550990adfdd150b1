"""Read a TRF as a whole tournament."""

import datetime
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.countries import federation_code
from tdapp.engine.game.profiles import CHESS
from tdapp.engine.systems.chess.cards import DRAW, WIN, Scale
from tdapp.engine.systems.chess.crosstable import bye_name
from tdapp.engine.systems.chess.settings import DutchSettings, Edition
from tdapp.engine.systems.chess.trf import CODES, columns, read_title
from tdapp.engine.words import decimal, listing, read_number, tidy
from tdapp.exchange.base.birth_dates import AmbiguousDate, DateOrder, date_order, date_parts, read_birth_date
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.base.problems import MOST_ROUNDS
from tdapp.exchange.base.records import ApartRecord, PenaltyRecord, PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.trf import rules
from tdapp.exchange.trf.games import check_games, read_rounds, rounds_paired
from tdapp.exchange.trf.sheet import Record, Row, Sheet

_COUNTED_AGAIN = ("072", "182")
_OF_TEAMS = ("202", "212", "240", "250", "260", "299")
"""In a team tournament their numbers are those of teams."""


def read_trf(text: str, name: str) -> TournamentRecord:
    """Raises `BadFile` with every faulty line."""
    sheet = Sheet(text, name)
    check_games(sheet)
    if sheet.is_of_teams and (lines := sheet.leave_out(*_OF_TEAMS)):
        sheet.notices.append(f"These lines speak of the teams, and are left out: {listing(lines)}.")
    scale, paired, is_round_robin = rules.read_scale(sheet), rounds_paired(sheet), rules.is_round_robin(sheet)
    missed = _missed_rounds(sheet, paired, scale)
    last_missed = max((number for rounds in missed.values() for number in rounds), default=0)
    # Some programs write a cell for the round after the last.
    planned = max(rules.planned_rounds(sheet) or last_missed, paired)
    if beyond := [player for player, rounds in missed.items() if any(rounds[n] for n in rounds if n > planned)]:
        sheet.notices.append(f"Byes after round {planned}, the last, are left out. They are for {listing(beyond)}.")
    if not rules.planned_rounds(sheet) and not paired and not is_round_robin:
        planned = max(planned, DutchSettings.rounds)
        sheet.notices.append(f"The file does not say how many rounds are planned, so {planned} are.")
    rounds, positions = read_rounds(sheet, scale), {number: index for index, number in enumerate(sheet.rows)}
    if is_round_robin:
        settings, missed = rules.round_robin_settings(sheet, scale), defaultdict(dict)
        rounds = tuple(_with_rests(round_, len(positions)) for round_ in rounds)
    else:
        settings = rules.swiss_settings(sheet, scale, planned)
    apart, penalties = _apart(sheet, positions, planned), _penalties(sheet, positions)
    sheet.problems.refuse_if_any()
    first_day, last_day = _days(sheet)
    details = sheet.text("012"), sheet.text("022"), sheet.text("102"), _game_rules(sheet)
    sheet.all(*_COUNTED_AGAIN, "192")
    kept, national = _kept(sheet)
    order = date_order("", (row.fields["born"] for row in sheet.rows.values()))
    teams = _teams(sheet)
    players = tuple(
        _attending(
            replace(_player(row, order, national[row.number]), team=teams.get(row.number, "")),
            row,
            missed[row.number],
            paired,
            planned,
        )
        for row in sheet.rows.values()
    )
    _note_doubts(sheet, players, scale, penalties)
    return TournamentRecord(
        name=details[0],
        system="round-robin" if is_round_robin else "dutch",
        profile=CHESS.name,
        settings=settings,
        players=_leaving_a_pool(players, sheet, planned) if is_round_robin else players,
        rounds=rounds,
        venue=details[1],
        director=details[2],
        start_date=first_day,
        end_date=last_day,
        game_rules=details[3],
        notices=tuple(sheet.notices),
        origin={"trf": {"kept": kept, "rests": _rest_code(sheet) if is_round_robin else ""}},
        apart=apart,
        penalties=penalties,
        by_date={"tiebreak_rules": Edition.BY_DATE.on(first_day).value} if first_day else {},
    )


def _with_rests(round_: RoundRecord, size: int) -> RoundRecord:
    playing = RoundRecord(round_.games).placed
    return RoundRecord(round_.games, tuple(player for player in range(size) if player not in playing))


def _leaving_a_pool(players: tuple[PlayerRecord, ...], sheet: Sheet, planned: int) -> tuple[PlayerRecord, ...]:
    """A round without a game is a rest. Only a run of them to the end of the tournament is a withdrawal."""
    is_over = rounds_paired(sheet) >= max(planned, len(players) - 1)
    last_three = range(max(1, planned - 2), planned + 1)
    return tuple(
        replace(player, withdrawn=is_over and not any(row.cell(number).opponent for number in last_three))
        for player, row in zip(players, sheet.rows.values(), strict=True)
    )


def _rest_code(sheet: Sheet) -> str:
    codes = {cell.code for row in sheet.rows.values() for cell in row.cells if not cell.opponent} - {" "}
    return codes.pop() if len(codes) == 1 else ""


def _missed_rounds(sheet: Sheet, paired: int, scale: Scale) -> dict[int, dict[int, Fraction]]:
    """For each player, the rounds without a pairing, and the share of a win that each earns."""
    missed: dict[int, dict[int, Fraction]] = defaultdict(dict)
    for player, row in sheet.rows.items():
        for number in range(1, max(paired, len(row.cells)) + 1):
            cell = row.cell(number)
            if cell.code == "U" and number > paired:
                # tdapp gives the pairing bye when it draws, so one that was entered ahead becomes a requested bye.
                share = missed[player][number] = DRAW if scale.pairing_bye == scale.draw else WIN
                sheet.notices.append(
                    f"Round {number} has no games yet. It will be drawn around the bye of {row.fields['name']}, "
                    f"as a requested {bye_name(share).lower()}."
                )
            elif not cell.opponent and cell.code != "U" and (number <= paired or cell.code != " "):
                missed[player][number] = cell.meaning[1]
    for record in sheet.all("240", "XXZ"):
        with sheet.problems.at(record.line):
            code, number, names = "Z", paired + 1, record.text
            if record.kind == "240":
                code, number = record.whole[4].upper(), rules.read_round(record.whole[columns(7, 9)])
                names = record.whole[9:]
            if code not in "FHZ" or not 1 <= number <= MOST_ROUNDS:
                raise Refusal('A requested bye is written like "240 H   3   12": F, H or Z, the round, the players.')
            for player in sheet.players(names):
                cell = sheet.rows[player].cell(number)
                if cell.code not in (code, " ") or cell.opponent:
                    raise Refusal(f"Player {player} asks for {code} in round {number}, but has {str(cell).strip()}.")
                missed[player][number] = CODES[code][1]
    return missed


def _teams(sheet: Sheet) -> dict[int, str]:
    """The name of each player's team, by their number."""
    places = (("013", columns(5, 36), 36), ("310", columns(9, 40), 72))
    return {
        int(number): tidy(record.whole[name])
        for kind, name, first_player in places
        for record in sheet.of_kind(kind)
        for number in re.findall("[0-9]{1,4}", record.whole[first_player:])
    }


def _player(row: Row, order: DateOrder | None, national: list[str]) -> PlayerRecord:
    fields = row.fields
    family, _, given = fields["name"].partition(",")
    fide_id = fields["fide_id"].lstrip("0")
    return PlayerRecord(
        family_name=family.strip() or fields["name"],
        given_name=given.strip() if family.strip() else "",
        rating=Fraction(int(fields["rating"] or 0)) or None,
        country=fields["federation"].upper(),
        federation_ids={"fide": fide_id} if fide_id else {},
        birth_date=_born(fields["born"], order),
        sex={"m": "M", "w": "F", "f": "F"}.get(fields["sex"].lower(), ""),
        title=read_title(fields["title"]) or "",
        number=row.number,
        line=row.line,
        origin={"trf": {"number": row.number, "born": fields["born"], "national": national}},
    )


def _born(text: str, order: DateOrder | None) -> datetime.date | None:
    """The year alone, where the day is given as 00 or cannot be told."""
    for part in (text, *re.findall(r"(?:19|20)\d\d", text)):
        with suppress(Refusal):
            return read_birth_date(part, order)
    return None


def _attending(
    player: PlayerRecord, row: Row, missed: Mapping[int, Fraction], paired: int, planned: int
) -> PlayerRecord:
    """A row that stops early is a withdrawal, and so is an absence from all the rounds to come."""
    to_come = range(paired + 1, planned + 1)
    has_left = 0 < len(row.cells) < paired or (len(to_come) > 1 and all(missed.get(n) == 0 for n in to_come))
    asked = {number: share for number, share in missed.items() if share}
    return replace(player, skips=frozenset(missed), asked_byes=asked, withdrawn=has_left)


def _apart(sheet: Sheet, positions: Mapping[int, int], planned: int) -> tuple[ApartRecord, ...]:
    groups = []
    for record in sheet.all("260", "XXP"):
        with sheet.problems.at(record.line):
            first, last, names = 1, planned, record.text
            if record.kind == "260":
                first, last = (rules.read_round(record.whole[place]) for place in (columns(5, 7), columns(9, 11)))
                first, last, names = first or 1, last or first or planned, record.whole[11:]
            members = tuple(dict.fromkeys(positions[player] for player in sheet.players(names)))
            if len(members) < 2 or last < first:
                raise Refusal("A forbidden pairing needs a first round, a last round and at least two players.")
            always = first == 1 and last >= planned
            groups.append(ApartRecord(members, frozenset(() if always else range(first, min(last, MOST_ROUNDS) + 1))))
    return tuple(groups)


def _penalties(sheet: Sheet, positions: Mapping[int, int]) -> tuple[PenaltyRecord, ...]:
    penalties: list[PenaltyRecord] = []
    for record in sheet.all("299"):
        with sheet.problems.at(record.line):
            amount, players = read_number(record.whole[columns(14, 17)]), sheet.players(record.whole[22:])
            if record.whole[4] != " " or not players or not amount or amount > 0:
                sheet.notices.append(f"The special points of line {record.line} are left out. Only penalties are read.")
                continue
            number = rules.read_round(record.whole[columns(20, 22)])
            penalties += (PenaltyRecord(positions[player], -amount, number) for player in players)
    return tuple(penalties)


def _days(sheet: Sheet) -> tuple[datetime.date | None, datetime.date | None]:
    texts = sheet.text("042"), sheet.text("052")
    order = date_order("", texts)

    def day(text: str) -> datetime.date | None:
        try:
            try:
                year, month, day = date_parts(text, order)
            except AmbiguousDate:
                year, month, day = date_parts(text, DateOrder.DAY_FIRST)
                sheet.notices.append(f'The date "{text}" is read with the day first. Check it in the settings.')
            return datetime.date(year + 2000 * (year < 100), month, day)
        except (ValueError, OverflowError):
            sheet.notices.append(
                f'The date "{text[:60]}" is not like 2026/04/11, and is left out. Enter it in the settings, '
                "since the tie-break rules go by it."
            )
            return None

    first, last = (day(text) if text else None for text in texts)
    return first, last


def _game_rules(sheet: Sheet) -> dict[str, str]:
    game_rules = {"country": federation} if (federation := federation_code(sheet.peek("032"))) else {}
    with suppress(Refusal):
        game_rules |= Clock.of_trf(sheet.peek("222")).as_rules
    return game_rules


def _kept(sheet: Sheet) -> tuple[list[str], dict[int, list[str]]]:
    """The records that an export gives back: those of the tournament, and each player's national ratings."""

    def player_of(record: Record) -> int:
        number = record.whole[columns(5, 8)].strip()
        is_national = record.kind.isalpha() and not record.kind.startswith(("XX", "BB")) and number.isdecimal()
        return int(number) if is_national and int(number) in sheet.rows else 0

    lines = defaultdict(list)
    for record in sheet.rest():
        lines[player_of(record)].append(record.whole)
    if any(line[:3] in ("013", "310") for line in lines[0]):
        sheet.notices.append("The file has teams. Its games are taken as those of single players.")
    return lines[0], lines


def _note_doubts(
    sheet: Sheet, players: tuple[PlayerRecord, ...], scale: Scale, penalties: tuple[PenaltyRecord, ...]
) -> None:
    paired, differing, titles, births = rounds_paired(sheet), [], [], []
    for position, (row, player) in enumerate(zip(sheet.rows.values(), players, strict=True)):
        lost = sum(penalty.points for penalty in penalties if penalty.player == position)
        # Programs differ on whether the column counts byes entered in advance, and penalties.
        sums = [
            sum(row.cell(n + 1).points(scale) for n in range(last)) for last in (paired, paired + 1, len(row.cells))
        ]
        stated = read_number(row.fields["points"])
        if stated and stated not in sums and stated + lost not in sums:
            differing.append(f"line {row.line} ({decimal(stated)} for {decimal(sums[0])})")
        if read_title(row.fields["title"]) is None:
            titles.append(row.fields["title"])
        if player.birth_date is None and bool(row.fields["born"].strip("0/.- ")):
            births.append(row.line)
    for what, items in (
        ("The points column differs from the sum of the results, which is what counts", differing),
        ("These are not FIDE's titles, and are left out", list(dict.fromkeys(titles))),
        ("The date of birth cannot be read, and is left out, in line", births),
    ):
        if items:
            sheet.notices.append(f"{what}: {listing(items, most=5)}.")
