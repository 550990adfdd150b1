"""A result that is more than one key: a score, the games of a series, or the boards of a team match."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from tdapp.director.play import results
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import line_ups
from tdapp.director.rounds.line_ups import Board, Person
from tdapp.director.rounds.pairings import Seen
from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import BY_CODE, Result, usual_code
from tdapp.engine.stage.matchplay import shown, tally, white_in_series
from tdapp.engine.stage.snapshot import Round
from tdapp.engine.text import joined, say
from tdapp.engine.words import decimal, points, round_and_table
from tdapp.ui.event.workspace import Workspace
from tdapp.ui.kit.dialog import Dialog
from tdapp.ui.kit.theme import GAP
from tdapp.ui.kit.widgets import STRETCH, ShortLabel, column, holder, label, shortened

_WIDEST_NAME = 260
_ROWS_IN_VIEW = 10
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Space: 1}


class MatchDialog(Dialog):
    """One field for each game. The side on the left is the match's first, and its score comes first."""

    def __init__(self, workspace: Workspace, match_id: int, *, provisional: bool = False) -> None:
        data = read_stage(*workspace.at)
        rounds = (*data.snapshot.rounds, Round(0, True, tuple(game.match for game in data.snapshot.dated)))
        round_, match = next((r, m) for r in rounds for m in r.matches if m.id == match_id)
        title = round_and_table(round_.number, match.table)
        super().__init__(workspace.window, title, say("Save"))
        self._workspace, self._match, self._profile = workspace, match, data.rules.profile
        self._provisional = provisional
        self._names = [" / ".join(map(data.name, side)) for side in match.sides]
        self._boards = line_ups.boards(*workspace.at, match_id)
        self._is_team = data.rules.settings.boards > 1
        self._form = form = data.system.match_format(data.snapshot, match.slot)
        self._is_series = not self._is_team and form.most > 1
        self.fields: list[QLineEdit] = []
        self.seats: list[list[QComboBox]] = [[], []]
        """For each side of a team match, the choice of player on each board."""
        self.total = ShortLabel(scale=1.15)
        self._terms = []

        grid = QGridLayout()
        grid.setSpacing(GAP)
        for side, name in enumerate(self._names):
            head = label(scale=1.15)
            head.setText(shortened(head.fontMetrics(), name, _WIDEST_NAME, lines=2))
            grid.addWidget(head, 0, 1 + 2 * side)
            grid.setColumnStretch(1 + 2 * side, 1)
        rows = len(self._boards) if self._is_team else max(3, form.most) if self._is_series else 1
        squads = line_ups.squads(*workspace.at, match_id)
        for index in range(rows):
            heading = self._heading(index + 1)
            self._terms.append(label(quiet=True))
            grid.addWidget(label(heading), index + 1, 0)
            grid.addWidget(self._field(heading), index + 1, 2)
            grid.addWidget(self._terms[-1], index + 1, 4)
            for side in (0, 1) if self._is_team else ():
                grid.addWidget(self._seat(self._boards[index], side, squads[side]), index + 1, 1 + 2 * side)
        body: QWidget = holder(column(grid, STRETCH))
        if rows > _ROWS_IN_VIEW:
            scroller = QScrollArea(widgetResizable=True)
            scroller.setWidget(body)
            scroller.setMinimumSize(body.sizeHint().width() + 30, 380)
            scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            body = scroller
        intro = [label(form.text, quiet=True)] if self._is_series else []
        self.set_body(*intro, body, self.total, label(self._help(), wrap=True, quiet=True))
        chain = [*self.fields, *self.seats[0], *self.seats[1]]
        for earlier, later in pairwise(chain):
            self.setTabOrder(earlier, later)
        self._fill()
        self.setMinimumWidth(max(600, body.sizeHint().width() + 4 * GAP))

    def submit(self) -> None:
        results.enter_score_sheet(
            self._workspace.desk,
            self._match.id,
            {self._match.sides[side][0]: order for side, order in self._changed_line_ups()},
            self._results(),
            expected=Seen.of(self._match),
            provisional=self._provisional,
            override=self.override,
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and isinstance(watched, QLineEdit):
            index = self.fields.index(watched)
            if event.key() in _STEPS and len(self.fields) > 1:
                self._go_to(max(0, min(len(self.fields) - 1, index + _STEPS[event.key()])))
                return True
        return super().eventFilter(watched, event)

    def _heading(self, number: int) -> str:
        if self._is_team:
            return say("Board {board}", board=number)
        return say("Game {game}", game=number) if self._is_series else say("Result")

    def _field(self, heading: str) -> QLineEdit:
        field = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter)
        field.setAccessibleName(say("{game}, the score of {name} first", game=heading, name=self._names[0]))
        field.setFixedWidth(90 if self._is_team or self._is_series else 200)
        field.textChanged.connect(self._sum_up)
        field.installEventFilter(self)
        self.fields.append(field)
        return field

    def _seat(self, board: Board, side: int, squad: tuple[Person, ...]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(say("Board {board} of {team}", board=board.number, team=self._names[side]))
        box.setSizeAdjustPolicy(box.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(18)
        for each in dict.fromkeys((*squad, *board.sides[side])):
            box.addItem(f"{each.name}  {each.rank}".strip(), each.id)
        box.addItem(say("Nobody"), None)
        box.setCurrentIndex(box.findData(board.sides[side][0].id) if len(board.sides[side]) == 1 else box.count() - 1)
        box.currentIndexChanged.connect(lambda: self._seat_chosen(side, box))
        box.setProperty("was", box.currentIndex())
        self.seats[side].append(box)
        return box

    def _seat_chosen(self, side: int, box: QComboBox) -> None:
        """Taking a player from another board exchanges the two."""
        was, taken = box.property("was"), box.currentData()
        box.setProperty("was", box.currentIndex())
        for other in self.seats[side]:
            if other is not box and taken is not None and other.currentData() == taken:
                other.setCurrentIndex(min(was, other.count() - 1))
        self._show_terms()

    def _order(self, side: int) -> list[int | None]:
        return [board.sides[side][0].id if len(board.sides[side]) == 1 else None for board in self._boards]

    def _changed_line_ups(self) -> list[tuple[int, list[int | None]]]:
        chosen = [[box.currentData() for box in boxes] for boxes in self.seats]
        return [(side, order) for side, order in enumerate(chosen) if order and order != self._order(side)]

    def _fill(self) -> None:
        codes = [board.result.code if board.result else "" for board in self._boards]
        for field, code in zip(self.fields, codes if len(self.fields) > 1 else [" ".join(codes)], strict=False):
            field.setText(code.strip())
        self._show_terms()
        self._sum_up()
        self._go_to(next((index for index, field in enumerate(self.fields) if not field.text()), 0))

    def _go_to(self, index: int) -> None:
        self.fields[index].setFocus(Qt.FocusReason.TabFocusReason)
        self.fields[index].selectAll()

    def _white(self, index: int) -> int:
        if index < len(self._boards):
            return self._boards[index].white
        return white_in_series(index, self._boards[0].handicap)

    def _is_reseated(self, index: int) -> bool:
        return any(order[index] != self._order(side)[index] for side, order in self._changed_line_ups())

    def _show_terms(self) -> None:
        if not self._profile.has_colours:
            return
        for index, text in enumerate(self._terms):
            board = self._boards[min(index, len(self._boards) - 1)]
            is_unknown = self._is_reseated(index) and not board.result
            text.setText(say("Set when saved") if is_unknown else _terms(board, self._white(index)))

    def _results(self) -> list[Result | None]:
        if len(self.fields) == 1:
            text = self.fields[0].text()
            return self._profile.read_results(text) if len(text.split()) > 1 else [self._read(0)]
        return [self._read(index) for index in range(len(self.fields))]

    def _read(self, index: int) -> Result | None:
        code = usual_code(self.fields[index].text())
        if code in ("", "?"):
            return None
        if code in ("1", "0"):
            return BY_CODE["1-0" if code == "1" else "0-1"]
        if not (self._profile.has_colours and code[0] in "wb"):
            return self._profile.read_result(self.fields[index].text())
        if self._is_reseated(index) and not self._boards[index].result:
            raise Refusal(say("Board {board} gets its colours when saved. Type 1-0 or 0-1.", board=index + 1))
        result = BY_CODE["1-0" if code == "w" else "0-1"] if len(code) == 1 else self._profile.read_result(code)
        # W and B name a colour, and White is not always on the left.
        return result.reversed() if self._white(index) else result

    def _sum_up(self) -> None:
        try:
            typed = self._results()
        except Refusal:
            return
        score = shown([result for result in typed if result or self._is_team], self._profile)
        note = ""
        if self._is_series and (played := [result for result in typed if result]):
            score = " – ".join(map(points, tally(played, self._profile)))
            over = played[-1].forfeit or self._form.is_over([self._profile.outcome(result) for result in played])
            note = "" if over else say("(in games, and still on)")
        first, second = (shortened(self.total.fontMetrics(), name, _WIDEST_NAME * 2 // 3) for name in self._names)
        self.total.setText(joined([first, score or "–", second, note], "   "))

    def _help(self) -> str:
        parts = [say("The score of {name} comes first.", name=self._names[0])]
        if self._profile.has_sets:
            parts.append(say("Type the goals, such as 7-5, or 1-0 to say only who won."))
        elif self._profile.counts_goals and len(self.fields) == 1:
            parts.append(say("Type a score such as 7-5, or sets such as 11-9 8-11 11-4."))
        else:
            parts.append(say("Type 1 if they won, 0 if they lost, or = for a draw."))
            score, margin = say("A score is like 7-5."), say("W+6.5 or B+R is a win for that colour.")
            parts += ([score] if self._profile.counts_goals else []) + ([margin] if self._profile.has_margins else [])
        keys = [say("+- and -+ are forfeits.")]
        if len(self.fields) > 1:
            keys.append(say("Space moves on, and a blank is still to be played."))
        return joined([joined(parts), joined(keys)], "\n")


def _terms(board: Board, white: int) -> str:
    """A game's colours, handicap and komi. ``white`` is the side that has White."""
    parts = [say("White on the right") if white else say("White on the left")]
    if board.handicap:
        parts.append(say("handicap {stones}", stones=board.handicap))
    if board.komi is not None:
        parts.append(say("komi {komi}", komi=decimal(board.komi)))
    return joined(parts, ", ")
