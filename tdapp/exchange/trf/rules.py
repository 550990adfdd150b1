"""The system and the settings that a TRF states or implies."""

import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction

from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import CHESS
from tdapp.engine.systems.chess.cards import Scale
from tdapp.engine.systems.chess.criteria import SWISS, usual_spelling
from tdapp.engine.systems.chess.settings import DutchSettings, baku_points
from tdapp.engine.systems.chess.trf import SCALE_LETTERS, columns
from tdapp.engine.systems.scheduled.pool_settings import criteria_of
from tdapp.engine.words import decimal, fold, listing, read_number
from tdapp.exchange.base.problems import MOST_ROUNDS
from tdapp.exchange.trf.games import meetings, rounds_paired
from tdapp.exchange.trf.sheet import Sheet, whole_number

# JaVaFo's names in the record XXS. It can tell colours apart, and the last value given then holds for both.
_OLD_LETTERS = {
    **dict.fromkeys(("W", "WW", "BW"), "W"),
    **dict.fromkeys(("D", "WD", "BD"), "D"),
    **dict.fromkeys(("L", "WL", "BL"), "L"),
    "ZPB": "A",
    "Z": "A",
    "FL": "A",
    "PAB": "P",
}
BBP_RECORDS = {"BBW": "W", "BBD": "D", "BBL": "L", "BBF": "A", "BBZ": "A", "BBU": "P"}
"""bbpPairings gives each value a record of its own."""
_ALL_PLAY_ALL = re.compile(r"robin|berger|all.play.all|rundenturnier|vollrund|toutes.rondes")


def is_round_robin(sheet: Sheet) -> bool:
    # In a round robin of teams, the players do not all meet.
    if sheet.is_of_teams or sheet.peek("013") or sheet.peek("310") or len(sheet.rows) > MOST_ROUNDS:
        return False
    if stated := fold(sheet.peek("192") or sheet.peek("092")):
        if _ALL_PLAY_ALL.search(stated):
            return True
        if re.search("swiss|dutch|dubov|burstein|schweizer|suisse|suizo|svizzer|knock", stated):
            return False
    met, size = meetings(sheet), len(sheet.rows)
    return size > 1 and len(met) == size * (size - 1) // 2 and set(met.values()) in ({1}, {2})


def read_scale(sheet: Sheet) -> Scale:
    given: dict[str, Fraction] = {}
    records = sheet.all(*BBP_RECORDS, "XXS", "162")
    for record in records:
        with sheet.problems.at(record.line):
            if record.kind in BBP_RECORDS:
                given[BBP_RECORDS[record.kind]] = _points(record.text)
                continue
            pairs = re.findall(r"([A-Z]+)[ =]*([^ A-Z=]*)", record.text.upper())
            for letter, value in pairs or [("", record.text)]:
                given[_OLD_LETTERS.get(letter, letter)] = _points(value)
    if sheet.is_of_teams:
        # The pairing bye goes to a team, and is worth several boards.
        given.pop("P", None)
    values = {key: given[letter] for letter, key in SCALE_LETTERS.items() if letter in given}
    scale = replace(Scale(**values), pairing_bye=given.get("P", given.get("W", Fraction(1))))
    for record in records[-1:]:
        with sheet.problems.at(record.line):
            DutchSettings().changed(_scale_settings(scale))
    return scale


def swiss_settings(sheet: Sheet, scale: Scale, planned: int) -> dict[str, str]:
    code = sheet.peek("192").upper()
    if code and not re.fullmatch("FIDE_DUTCH(_2025|_2026)?(_BAKU)?", code) and rounds_paired(sheet) < planned:
        sheet.notices.append(f"The file's system is {code}. The rounds to come will follow FIDE's Dutch rules of 2026.")
    return {
        "rounds": str(planned),
        "numbering": "kept",
        **_scale_settings(scale),
        **_initial_colour(sheet),
        **_acceleration(sheet, scale, planned, is_baku="BAKU" in code),
        **_tie_breaks(sheet, set(SWISS)),
    }


def round_robin_settings(sheet: Sheet, scale: Scale) -> dict[str, str]:
    stated, size = f"{sheet.text('192')} {sheet.peek('092')}", len(sheet.rows)
    twice = "double" in stated.lower() or 2 in meetings(sheet).values() or planned_rounds(sheet) >= 2 * size - 2 > 2
    rests = [cell for row in sheet.rows.values() for cell in row.cells[: rounds_paired(sheet)] if not cell.opponent]
    values = {
        "win": scale.win,
        "draw": scale.draw,
        "loss": scale.loss,
        "forfeit_win": scale.win,
        "forfeit_loss": scale.absence,
        "bye": min((cell.points(scale) for cell in rests), default=Fraction(0)),
    }
    texts = {key: decimal(value) for key, value in values.items()}
    return {"cycles": "2" if twice else "1", **texts, **_tie_breaks(sheet, set(criteria_of(CHESS)))}


def planned_rounds(sheet: Sheet) -> int:
    """0 if the file does not say."""
    for record in sheet.all("142", "XXR"):
        with sheet.problems.at(record.line):
            return whole_number(record.text, f"a number of rounds up to {MOST_ROUNDS}", MOST_ROUNDS)
    return 0


def read_round(text: str) -> int:
    return whole_number(text, "the number of a round", 999)


def _points(text: str) -> Fraction:
    if (number := read_number(text)) is None or not 0 <= number <= 10 or (10 * number).denominator != 1:
        raise Refusal(f'"{text.strip()}" is not a number of points from 0 to 10, with at most one decimal.')
    return number


def _scale_settings(scale: Scale) -> dict[str, str]:
    texts = {key: decimal(value) for key, value in vars(scale).items()}
    return texts | {"pairing_bye": {scale.draw: "draw", scale.win: "win"}.get(scale.pairing_bye, texts["pairing_bye"])}


def _initial_colour(sheet: Sheet) -> dict[str, str]:
    for record in sheet.all("152", "XXC"):
        if found := re.search(r"^([wb])$|\b(w)hite1?\b|\b(b)lack1?\b", record.text.lower()):
            return {"initial_colour": "white" if "w" in found.groups() else "black"}
        if record.kind == "152":
            sheet.problems.add(record.line, f'"{record.text}" is not an initial colour. Write W or B.')
    # The first game of round 1 shows how the lot fell.
    paired = [row.cell(1) for row in sheet.rows.values() if row.cell(1).opponent or row.cell(1).code == "U"]
    for index, cell in enumerate(paired):
        if cell.colour != "-":
            return {"initial_colour": "white" if (cell.colour == "w") == (index % 2 == 0) else "black"}
    return {}


def _acceleration(sheet: Sheet, scale: Scale, planned: int, *, is_baku: bool) -> dict[str, str]:
    bonuses: dict[int, list[Fraction]] = defaultdict(lambda: [Fraction(0)] * planned)
    for record in sheet.all("250", "XXA"):
        with sheet.problems.at(record.line):
            whole = record.whole
            if record.kind == "XXA":
                values = [whole[start : start + 4].strip() or "0" for start in range(9, len(whole), 5)][:planned]
                for player in sheet.players(whole[columns(5, 8)]):
                    bonuses[player][: len(values)] = map(_points, values)
                continue
            value = _points(whole[columns(10, 13)].strip() or whole[columns(5, 8)])
            first, last = read_round(whole[columns(15, 17)]) or 1, read_round(whole[columns(19, 21)])
            ends = sheet.players(whole[22:]) or [0]
            for player in (player for player in sheet.rows if ends[0] <= player <= ends[-1]):
                for number in range(first, min(planned, last or first) + 1):
                    bonuses[player][number - 1] = value
    lifted = {player: tuple(each) for player, each in sorted(bonuses.items()) if any(each)}
    allows_baku = scale.win == 2 * scale.draw and not scale.loss
    if not lifted:
        return {"acceleration": "baku"} if is_baku and allows_baku else {}
    if list(lifted) != list(sheet.rows)[: len(lifted)] or len(set(lifted.values())) > 1:
        sheet.notices.append(
            "The file's acceleration is left out, since it does not give the same points to one group from number 1. "
            "Rounds to come are paired without it."
        )
        return {}
    values = list(map(decimal, next(iter(lifted.values()))))
    while values[-1] == "0":
        values.pop()
    if allows_baku and values == list(map(decimal, baku_points(planned, scale.win))):
        return {"acceleration": "baku", "accelerated_group": str(len(lifted))}
    return {"acceleration": "custom", "accelerated_group": str(len(lifted)), "virtual_points": " ".join(values)}


def _tie_breaks(sheet: Sheet, known: set[str]) -> dict[str, str]:
    """212 is the whole order, and 202 what follows the points."""
    records = sheet.all("212", "202")
    if not records:
        return {}
    record, editions = records[0], re.findall(r"/V(2024|2026)", records[0].text.upper())
    codes = [usual_spelling(re.sub(r"/V202[46]", "", code)) for code in re.findall(r"[^,;\s]+", record.text.upper())]
    if unknown := [code for code in codes if code not in known]:
        sheet.problems.add(
            record.line,
            f"tdapp has no tie-break {listing(unknown)} for this system. Take it out of the line, or the line out.",
        )
    order = (["PTS"] if record.kind == "202" and "PTS" not in codes else []) + codes
    return {"tie_breaks": ",".join(order), **({"tiebreak_rules": editions[0]} if editions else {})}
