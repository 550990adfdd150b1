"""Tell the rows of a list that hold no player from those that do."""

import re
from collections.abc import Iterator, Sequence

from tdapp.engine.words import fold, is_east_asian
from tdapp.exchange.base.separated import Row
from tdapp.exchange.lists.columns import NAMES, Column
from tdapp.exchange.lists.headings import bare
from tdapp.exchange.lists.table import Table

_TOTALS = re.compile(
    "(grand|sub)?totals?(players|entries|entrants|paid|fees)?|average(rating)?|numberof(players|entries)"
    "|summe|gesamt|durchschnitt|anzahl|moyenne|totaal|gemiddelde|totale|итого|合计|合計|平均"
)

# A subheading has one of the first words, and no others but the second, numbers and single letters.
_PARTS = (
    "waiting waitlist waitlisted reserve reserves standby substitutes section group division category class band pool "
    "open junior juniors senior seniors adults children kids boys girls women ladies men beginners advanced novices "
    "under over entries entrants entry confirmed unconfirmed pending cancelled withdrawn paid unpaid guests members "
    "newcomers saturday sunday morning afternoon warteliste nachrucker ersatz ersatzspieler gruppe jugend senioren "
    "damen herren kinder abgemeldet nachmeldungen gaste attente groupe categorie jeunes remplacants espera reservas "
    "suplentes grupo categoria attesa riserve gruppo wachtlijst reservelijst groep jeugd rezerwowa rezerwowi grupa "
    "резерв группа 候补 候補 候补名单 候補名單 補欠 キャンセル待ち 대기자 대기"
)
_FILLERS = "list liste lista lijst d de di the of and only late new not players wait main major minor years year school"
_PART_WORDS, _FILLER_WORDS = frozenset(fold(_PARTS).split()), frozenset(_FILLERS.split())


def without_players(table: Table) -> Iterator[Row]:
    """Repeated headings, comments, subheadings, totals, numbered empty rows, and notes among rows of several cells."""
    heading = [bare(cell) for cell in table.heading.cells]
    is_wide = 2 * sum(sum(map(bool, row.cells)) > 1 for row in table.rows) > len(table.rows)
    # Among "Player 1" and "Player 2", a number is no sign of a note.
    numbered = any(re.search(r"[^\W\d] ?\d+$", row.cells[0]) for row in table.rows if len(row.cells) > 1)
    set_off = _set_off(table.rows)
    for row in table.rows:
        filled = [cell for cell in row.cells if cell]
        used = [(column, cell) for column, cell in zip(table.columns, row.cells, strict=False) if column and cell]
        first, alone = filled[0], len(filled) == 1
        if (
            (len(row.cells) == len(heading) and bare(row.cells[0]) == heading[0] and [*map(bare, row.cells)] == heading)
            or re.match(r"#(?![\w/]+[!?]?$)" if len(used) < 2 else "# ", first)
            or not any(letter.isalnum() or letter == "?" for cell in filled for letter in cell)
            or (_TOTALS.fullmatch(bare(first)) and not any(letter.isalpha() for cell in filled[1:] for letter in cell))
            or (NAMES & set(table.columns) and not used and not is_unsplit(first))
            or (used and all(column in NAMES for column, _ in used) and _is_subheading(" ".join(c for _, c in used)))
            or (len(used) == 1 and used[0][0] is Column.CHECKED_IN and len(filled) <= 2 and not first.isalpha())
            or (alone and (_is_subheading(first) or (is_wide and row.line in set_off and not _is_whole_name(first))))
            or (alone and is_wide and _is_note(re.sub(r" ?\d+$", "", first) if numbered else first))
        ):
            yield row


def _is_whole_name(text: str) -> bool:
    """As a late entry below a gap has, with no rating or club yet."""
    words = text.split()
    return (
        "," in text or is_east_asian("".join(words)) or (len(words) > 1 and words[0].istitle() and words[-1].istitle())
    )


def _is_note(text: str) -> bool:
    return not is_unsplit(text) and (len(text.split()) > 5 or bool(re.search(r":|\s\d|\d\s|^[*(]", text)))


def is_unsplit(text: str) -> bool:
    return bool(re.search(r"[;\t|]\S|,\S.*,|,\d|,.*,.*,", text))


def bare_names(table: Table) -> list[Row]:
    """Rows with one cell where nearly all have more. They are taken as players, and may be subheadings."""
    bare_rows = [row for row in table.rows if sum(map(bool, row.cells)) == 1]
    return bare_rows if 2 * len(bare_rows) < len(table.rows) else []


def _is_subheading(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+|\d+", fold(text))
    # Common Japanese family names end in 部, as a division does.
    if re.fullmatch(r"[uo] ?-?\d{1,4}s?|\w{1,3}[组組]|\w+(の|[男女]子|一般|学生|少年)部", fold(text)):
        return True
    if words in (["junior"], ["senior"]):
        return False
    others = [word for word in words if word not in _PART_WORDS]
    return len(others) < len(words) and all(
        word in _FILLER_WORDS or word.isdigit() or len(word) == 1 or word in ("st", "nd", "rd", "th") for word in others
    )


def _set_off(rows: Sequence[Row]) -> set[int]:
    """The lines that have an empty one above and a full row right below, in a list that is not spaced throughout."""
    after_a_gap = [at for at in range(1, len(rows)) if rows[at].line > rows[at - 1].line + 1]
    if 2 * len(after_a_gap) > len(rows) - 1:
        return set()
    return {
        rows[at].line
        for at in after_a_gap
        if at + 1 < len(rows) and at + 1 not in after_a_gap and sum(map(bool, rows[at + 1].cells)) > 1
    }
