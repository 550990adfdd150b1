"""Read the EGF's result table (.h9, .h0, .h1...)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.ranks import rank_number, read_rank
from tdapp.engine.game.results import Result
from tdapp.engine.words import count, decimal, listing, read_number, tidy
from tdapp.exchange.base.days import read_days
from tdapp.exchange.base.problems import MOST_ROUNDS, Problems
from tdapp.exchange.base.records import GameRecord, PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.egf.scoring import POINTS, read_scoring

_TAG = re.compile(r";\s*([A-Za-z]{2})\[(.*)\]")
_CELL = re.compile(r"([0-9]{1,5}|\?|(?=[-?]$))([-+=?])([/!]?)([bw?]?)([0-9]?)", re.IGNORECASE)
_HEAD = re.compile(
    r"(?:\d+\.? )?(\S.*?) (\d\d?(?: ?(?:kyu|dan|[kdp]))?|\?+[kd]?|--?) ([A-Z]{2}|--|\?\??)(?: (.*))?", re.IGNORECASE
)
_EVEN = 9


@dataclass(frozen=True)
class _Cell:
    opponent: int
    """A row number from 1. It is 0 for a round without a game."""
    sign: str
    forfeit: bool
    colour: str
    handicap: int | None


@dataclass(frozen=True)
class _Row:
    player: PlayerRecord
    words: tuple[str, ...]
    """All that follows the club."""
    is_doubtful: bool
    cells: tuple[_Cell, ...] = ()
    scores: tuple[Fraction | None, ...] = ()
    """None is a score that the table gives as unknown."""


def is_table(text: str) -> bool:
    lines = text[:50_000].split("\n")
    if any((tag := _TAG.match(line.strip())) and tag[1].upper() in ("EV", "HA", "DT") for line in lines):
        return True
    rows = [tidy(line)[:400] for line in lines if line.strip() and not line.lstrip().startswith(";")][:20]
    return 2 * sum(
        bool(_HEAD.fullmatch(row) and any(_CELL.fullmatch(word) for word in row.split() if word[0].isdigit()))
        for row in rows
    ) > len(rows)


def read_table(text: str, path: Path) -> TournamentRecord:
    """Raises `BadFile` with every problem and its line."""
    problems, notices, rows = Problems(path.name), list[str](), list[_Row]()
    tags: dict[str, str] = {}
    for number, line in problems.numbered(text):
        if tag := _TAG.match(line.strip()):
            tags[tag[1].upper()] = tidy(tag[2])
        elif body := tidy(line.partition(";")[0]):
            with problems.at(number):
                rows.append(_row(body, number))
            problems.limit_players(len(rows))
    # Opponents go by row number, so nothing more can be checked once a row is unread.
    problems.refuse_if_any()
    if not rows:
        raise BadFile(path.name, ["The table has no players."])
    rows = _with_cells(rows, problems, notices)
    lengths = [len(row.cells) for row in rows]
    usual = max(set(lengths), key=lambda length: (lengths.count(length), length))
    for row in (row for row in rows if len(row.cells) != usual):
        problems.add(row.player.line, f"The row has {count(len(row.cells), 'round')}, and the others have {usual}.")
    problems.refuse_if_any()
    rule = re.fullmatch(r"h(\d)", tags.get("HA", "").lower()) or re.fullmatch(r"\.h(\d)", path.suffix.lower())
    rounds = tuple(_round(rows, index, int(rule[1]) if rule else _EVEN, problems) for index in range(usual))
    problems.refuse_if_any()
    if any(cell.opponent and not cell.colour for row in rows for cell in row.cells):
        notices.append("The table leaves colours out. In those games the higher row, or the giver of stones, is White.")
    signs = [[(cell.opponent, cell.sign) for cell in row.cells] for row in rows]
    scoring = read_scoring([row.player for row in rows], signs, [row.scores for row in rows], notices)
    komi_setting = {}
    if (komi := read_number(tags.get("KM", ""))) is not None and abs(komi) <= 100:
        komi_setting["komi"] = decimal(komi)
    elif tags.get("KM"):
        notices.append(f'The komi "{tags["KM"][:20]}" is not a number, and is left out.')
    country, _, venue = tags.get("PC", "").partition(",") if "," in tags.get("PC", "") else ("", "", tags.get("PC", ""))
    start, end = read_days(tags.get("DT", ""), notices)
    rules = {"country": country.strip().upper(), "egfClass": tags.get("CL", ""), "adjustedTime": tags.get("TM", "")}
    return TournamentRecord(
        name=tags.get("EV", ""),
        system=scoring.system,
        profile="go",
        settings={
            **scoring.settings,
            **komi_setting,
            **_handicaps(rounds, int(rule[1]) if rule else _EVEN),
            "rounds": str(usual),
        },
        players=scoring.players,
        order=scoring.order,
        rounds=rounds,
        venue=venue.strip(),
        start_date=start,
        end_date=end,
        game_rules={key: value for key, value in rules.items() if value},
        notices=tuple(notices),
    )


def _row(text: str, line: int) -> _Row:
    text, _, pin = (part.strip() for part in text.partition("|"))
    head = _HEAD.fullmatch(text) if len(text) < 2000 else None
    if not head:
        raise Refusal("A row is the place, surname, first name, rank, country and club, then scores and rounds.")
    words = (head[4] or "").replace("−", "-").replace("–", "-").split()
    is_club = words and (words[0].strip("?") == "" or not (_CELL.fullmatch(words[0]) or _score(words[0]) is not None))
    club = words.pop(0) if is_club else ""
    for word in words:
        if not _CELL.fullmatch(word) and _score(word) is None:
            raise Refusal(f'"{word}" is neither a score nor a round such as 12+/w0.')
    family_name, _, given_name = (tidy(part.replace("_", " ")) for part in head[1].partition(" "))
    if not family_name + given_name:
        raise Refusal("The player has no name.")
    player = PlayerRecord(
        family_name=family_name or given_name,
        given_name=given_name if family_name else "",
        rank=read_rank(f"{head[2]}k" if head[2].isdigit() else head[2]) if head[2][0].isdigit() else "",
        club="" if re.fullmatch(r"(?i)x{3,4}|-+|\?+", club) else club,
        country="" if head[3].upper() in ("XX", "--", "??", "?") else head[3].upper(),
        federation_ids={"egf": pin} if pin.strip("0-?") else {},
        line=line,
    )
    return _Row(player, tuple(words), is_doubtful="?" in head[2] + head[3] + club + "".join(words))


def _score(word: str) -> Fraction | None:
    """Among scores, 13= is 13½."""
    return read_number(re.sub("=$", ".5", word).replace("¼", ".25").replace("¾", ".75"))


def _with_cells(rows: Sequence[_Row], problems: Problems, notices: list[str]) -> list[_Row]:
    """Part the scores from the rounds. Only its column shows which of the two 13= or ? is, counting from the right."""
    width = max(len(row.words) for row in rows)
    is_score = {back: _holds_scores(rows, back) for back in range(1, width + 1)}
    parted = []
    for row in rows:
        cells, scores = [], []
        for back, word in zip(range(len(row.words), 0, -1), row.words, strict=True):
            cell = _CELL.fullmatch(word)
            if not cell or (is_score[back] and re.fullmatch(r"\d*=|\?+|-", word)):
                scores.append(_score(word))
                continue
            opponent, handicap = int(cell[1].strip("?") or 0), int(cell[5]) if cell[5] else None
            cells.append(_Cell(opponent, cell[2], cell[3] == "!", cell[4].lower().strip("?"), handicap))
        if not 1 <= len(cells) <= MOST_ROUNDS:
            problems.add(row.player.line, f"A row must have 1 to {MOST_ROUNDS} rounds, such as 12+/w0.")
        parted.append(replace(row, cells=tuple(cells), scores=tuple(scores)))
    problems.refuse_if_any()
    if doubtful := [row.player.line for row in rows if row.is_doubtful]:
        notices.append(f"What the table gives as ? is read as unknown, on these lines: {listing(doubtful)}.")
    return _with_both_sides(parted)


def _holds_scores(rows: Sequence[_Row], back: int) -> bool:
    column = [row.words[-back] if back <= len(row.words) else "" for row in rows]
    if any(word and not _CELL.fullmatch(word) for word in column):
        return True
    if not all(re.fullmatch(r"\d+=|\?*", word) for word in column):
        return False
    # In a round of nothing but jigos, each opponent names the row back.
    named = {own: int(word[:-1]) for own, word in enumerate(column, 1) if word.endswith("=")}
    return any(other and named.get(other) != own for own, other in named.items())


def _with_both_sides(rows: Sequence[_Row]) -> list[_Row]:
    """Where one side of a game is a question mark, the other side says what it was."""
    cells = [list(row.cells) for row in rows]
    for own, row in enumerate(rows, 1):
        for index, cell in enumerate(row.cells):
            theirs = cells[cell.opponent - 1] if 0 < cell.opponent <= len(rows) else []
            if index < len(theirs) and theirs[index].sign == "?" and theirs[index].opponent in (0, own):
                sign = {"+": "-", "-": "+"}.get(cell.sign, cell.sign)
                theirs[index] = replace(theirs[index], opponent=own, sign=sign)
    return [replace(row, cells=tuple(own)) for row, own in zip(rows, cells, strict=True)]


def _round(rows: Sequence[_Row], index: int, reduction: int, problems: Problems) -> RoundRecord:
    games, byes = list[GameRecord](), list[int]()
    for at, row in enumerate(rows):
        cell, where = row.cells[index], f"In round {index + 1}"
        if not cell.opponent:
            if cell.sign == "+":
                byes.append(at)
            continue
        with problems.at(row.player.line):
            if cell.opponent > len(rows) or cell.opponent == at + 1:
                raise Refusal(f"{where} the opponent is row {cell.opponent}, but there is no such other row.")
            other = rows[cell.opponent - 1]
            theirs, line = other.cells[index], other.player.line
            if theirs.opponent != at + 1:
                raise Refusal(f"{where} the opponent is row {cell.opponent}, whose line {line} does not say so.")
            if cell.opponent <= at:
                continue
            signs, stones = {cell.sign, theirs.sign}, {cell.handicap, theirs.handicap} - {None}
            for what, differs in (
                ("result", len(signs) > 1 and signs != {"+", "-"}),
                ("colours", bool(cell.colour) and cell.colour == theirs.colour),
                ("handicap", len(stones) > 1),
            ):
                if differs:
                    raise Refusal(f"{where} this line and line {line} disagree on the {what}.")
            ranks = row.player.rank, other.player.rank
            lead = rank_number(ranks[0]) - rank_number(ranks[1]) if all(ranks) else 0
            implied = 0 if reduction == _EVEN else max(0, min(9, abs(lead) - reduction))
            handicap = (stones.pop() or 0) if stones else implied
            result = Result((POINTS[cell.sign], POINTS[theirs.sign]), cell.forfeit or theirs.forfeit)
            game = GameRecord(len(games) + 1, at, cell.opponent - 1, handicap, None if "?" in signs else result)
            stated = cell.colour or theirs.colour
            if (cell.colour == "b" or theirs.colour == "w") if stated else (handicap and lead < 0):
                game = replace(game, first=game.second, second=at, result=game.result and game.result.reversed())
            games.append(game)
    return RoundRecord(tuple(games), tuple(byes))


def _handicaps(rounds: Sequence[RoundRecord], reduction: int) -> dict[str, str]:
    if not any(game.handicap for round_ in rounds for game in round_.games):
        return {"handicap_ceiling": "0"}
    return {"handicap_ceiling": "9"} | ({} if reduction == _EVEN else {"handicap_reduction": str(reduction)})
