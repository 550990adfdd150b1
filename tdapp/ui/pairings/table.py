"""The games of a round as a table, in which a name can be dragged onto another."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tdapp.director.places.charts import Drawn
from tdapp.director.reading.stage import Rules
from tdapp.director.rounds.pairings import ByeRow, MatchRow, RoundView, Seat
from tdapp.engine.game.profiles import Profile
from tdapp.engine.stage.matchplay import shown
from tdapp.engine.stage.proposal import Flag
from tdapp.engine.words import both_names, points
from tdapp.ui.kit.rowtable import CENTRE, RIGHT, Col, RowTable


@dataclass(frozen=True)
class Line:
    """A game, a bye, or a player who is waiting for either."""

    seats: tuple[Seat, ...]
    match: MatchRow | None = None
    bye: ByeRow | None = None

    @property
    def key(self) -> Hashable:
        return self.match.id if self.match else ("alone", self.seats[0].entry)

    @property
    def players(self) -> list[Seat]:
        return [seat for side in self.seats for seat in side.each]

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.match.reasons if self.match else self.bye.reasons if self.bye else ()

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.match.flags if self.match else self.bye.flags if self.bye else ()

    @property
    def faults(self) -> tuple[str, ...]:
        return self.match.faults if self.match else ()

    @property
    def is_missing(self) -> bool:
        return self.match is not None and not self.match.is_over

    @property
    def is_open(self) -> bool:
        return self.match is not None and (not self.match.is_over or self.match.is_provisional)


def lines_of(view: RoundView) -> list[Line]:
    return [
        *(Line(match.seats, match) for match in view.matches),
        *(Line((bye.seat,), bye=bye) for bye in view.byes),
        *(Line((seat,)) for seat in view.waiting),
    ]


class PairingsTable(RowTable[Line]):
    letter_typed = Signal(str)
    """One that is no command, and so the start of a name."""
    dragging = Signal(int, int)
    """The entries that a drop would swap. Both are 0 where it would swap nobody."""
    dropped = Signal(int, int)

    def __init__(self) -> None:
        super().__init__(self.tr("Pairings"), lambda line: line.key, quiet=lambda line: line.match is None)
        self._seat_of: dict[int, tuple[int, int]] = {}
        """For each column of names, the side and the player's position in it."""
        self._held: tuple[int, QPoint] | None = None
        self._over: int | None = None
        self._round = 0

    def show_round(self, lines: list[Line], rules: Rules, view: RoundView) -> None:
        profile, rotates, self._round = rules.profile, view.has_drawn_partners, view.number
        sides = view.side_names(profile)
        team_size = max((len(seat.each) for line in lines for seat in line.seats), default=1)
        names = {
            # Headings tell the columns apart, so equal ones differ in their spaces.
            self.tr("with") + " " * (2 * n + side) if n else name: (side, n)
            for side, name in enumerate(sides)
            for n in range(team_size)
        }

        def player(heading: str) -> Col[Line]:
            index, position = names[heading]

            def text(line: Line) -> str:
                team = line.seats[index].each if index < len(line.seats) else ()
                if position < len(team):
                    return both_names(team[position].name, team[position].latin_name)
                return "" if position or index > 1 else self._alone(line)

            return Col(heading, text, stretch=True, widest="M" * 9, bold=lambda line: _won(line, index, rules))

        def side(index: int) -> list[Col[Line]]:
            def seat(line: Line) -> Seat | None:
                return line.seats[index] if index < len(line.seats) else None

            if rotates:
                lives = Col[Line](
                    self.tr("Lives") + " " * index,
                    lambda line: (s := seat(line)) and " + ".join(str(each.lives) for each in s.each),
                    CENTRE,
                    tip=self.tr("The lives that each had before this round"),
                )
                counts = any(each.lives is not None for line in lines for each in line.players)
                return [
                    *(player(heading) for heading in names if names[heading][0] == index),
                    *([lives] if counts else []),
                ]
            score = Col[Line](
                (self.tr("Points") if profile.has_sets else self.tr("Score")) + " " * index,
                lambda line: (s := seat(line)) and points(s.score),
                RIGHT,
                lambda line: -(seat(line) or line.seats[0]).score,
                tip=self.tr("The score before this round"),
            )
            strength = Col[Line](
                profile.strength_heading + " " * index, lambda line: (s := seat(line)) and s.rank, RIGHT
            )
            return [
                replace(player(profile.sides[index]), widest="M" * 16),
                *([strength] if profile.strength_heading else []),
                # A zero on each side of the result would read as 0 – 0.
                *([score] if any(each.score for line in lines for each in line.seats) else []),
            ]

        table = Col[Line](
            self.tr("Table"),
            lambda line: line.match and (line.match.table or (self.tr("queue") if not line.match.is_over else "")),
            CENTRE,
            lambda line: (line.match and line.match.table) or 10**6,
            bold=lambda _: True,
        )
        result = Col[Line](
            self.tr("Result"),
            lambda line: _result(line, profile),
            CENTRE,
            widest="½ – ½ F ?",
            tip=self.tr("F is a forfeit, and ? a provisional result."),
            bold=lambda _: True,
        )
        handicap = Col[Line](
            self.tr("Hcp"),
            lambda line: (line.match and line.match.game.handicap) or None,
            CENTRE,
            tip=self.tr("Handicap"),
        )
        flags = Col[Line](
            self.tr("Flags"),
            self._first_flag,
            stretch=True,
            most=190,
            widest="M" * 5,
            least=190,
            in_full=self.flags_text,
        )
        where = Col[Line](self.tr("In"), lambda line: line.match and line.match.where)
        placed = any(line.match and line.match.where for line in lines)
        middle = [*side(0), result, *side(1)] if len(sides) == 2 else [*map(player, sides), result]
        columns = [table, *[where] * placed, *middle, *([handicap] if profile.has_handicap else []), flags]
        self._seat_of = {number: names[c.heading] for number, c in enumerate(columns) if c.heading in names}
        self.show_rows(columns, lines)

    def match(self) -> Drawn | None:
        line = self.current()
        return self._drawn(line.match) if line and line.match else None

    def matches(self) -> list[Drawn]:
        return [self._drawn(line.match) for line in self.rows if line.match]

    def selected_frame(self) -> QRect:
        return self.visualRect(self.currentIndex())

    def select_match(self, match_id: int | None) -> None:
        self.select(next((line for line in self.rows if line.match and line.match.id == match_id), None))

    def _drawn(self, match: MatchRow) -> Drawn:
        return Drawn(match.id, self._round, match.table, (), "", match.is_over, match.seen)

    def flags_text(self, line: Line) -> str:
        return ", ".join(self._flags(line))

    def _first_flag(self, line: Line) -> str:
        """Several would not fit, so the rest are in the tooltip."""
        first, *others = self._flags(line) or [""]
        return f"{first}, …" if others else first

    def _flags(self, line: Line) -> list[str]:
        """What needs the director most comes first."""
        words = [f"⚠ {flag.kind.value}" for flag in line.flags if flag.kind.breaks_rule]
        if line.faults:
            words.append(self.tr("⚠ faults"))
        if line.is_missing and any(seat.is_away for seat in line.players):
            words.append(self.tr("player away"))
        if line.match and line.match.amended:
            words.append(self.tr("changed"))
        words += [flag.kind.value for flag in line.flags if not flag.kind.breaks_rule]
        if any(seat.fixed_table for seat in line.seats):
            words.append(self.tr("fixed table"))
        return list(dict.fromkeys(words))

    def chosen_entries(self) -> list[int]:
        """The selected players. In a game, the one under the cursor comes first."""
        lines = self.selected()
        first = self._entry_in(lines[0], self.currentIndex().column()) if len(lines) == 1 else 0
        return sorted((seat.entry for line in lines for seat in line.players), key=lambda entry: entry != first)

    def keyboardSearch(self, search: str) -> None:
        if search.isalpha():
            self.letter_typed.emit(search)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        entry = self._entry_at(event.position().toPoint())
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._held = (entry, event.position().toPoint()) if entry and plain else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            super().mouseMoveEvent(event)
            return
        entry, start = self._held
        if (
            self._over is None
            and (event.position().toPoint() - start).manhattanLength() < QApplication.startDragDistance()
        ):
            return
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        over = self._entry_at(event.position().toPoint())
        if (over := 0 if over == entry else over) != self._over:
            self._over = over
            self.dragging.emit(entry if over else 0, over)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, over, self._held, self._over = self._held, self._over, None, None
        self.viewport().unsetCursor()
        super().mouseReleaseEvent(event)
        if held is not None and over is not None:
            self.dragging.emit(0, 0)
            if over:
                self.dropped.emit(held[0], over)

    def _entry_at(self, point: QPoint) -> int:
        index = self.indexAt(point)
        return self._entry_in(self.rows[index.row()], index.column()) if index.isValid() else 0

    def _entry_in(self, line: Line, column: int) -> int:
        if column not in self._seat_of:
            return 0
        side, position = self._seat_of[column]
        team = line.seats[min(side, len(line.seats) - 1)].each
        return team[min(position, len(team) - 1)].entry

    def _alone(self, line: Line) -> str:
        return self.tr("Bye") if line.bye else self.tr("Standby") if line.seats[0].standby else self.tr("No game")


def _result(line: Line, profile: Profile) -> str:
    match = line.match
    return "" if match is None else f"{shown(match.results, profile) or '·'}{' ?' if match.is_provisional else ''}"


def _won(line: Line, side: int, rules: Rules) -> bool:
    return line.match is not None and line.match.is_won_by(side, rules)
