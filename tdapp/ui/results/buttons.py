"""A game's results as keys and buttons, wherever a match can be selected."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from tdapp.director.reading.stage import Rules
from tdapp.engine.game.profiles import Profile, ResultButton
from tdapp.engine.text import say
from tdapp.ui.kit.theme import WIDE
from tdapp.ui.kit.widgets import action, button, holder, lay_out, literal, menu_button, row, shortened

_WIDEST_NAME = 130


class ResultButtons(QWidget):
    def __init__(self, view: QWidget, enter: Callable[[str | None], object], open_match: Callable[[], object]) -> None:
        """The keys work in ``view``. ``enter`` is given a result's code, or None to clear it."""
        super().__init__()
        self._view, self._enter, self._open_match = view, enter, open_match
        self._profile: Profile | None = None
        self._actions: dict[ResultButton, QAction] = {}
        self.usual: dict[ResultButton, QPushButton] = {}
        self._clear = action(view, say("Clear the result"), partial(enter, None), "Delete")
        self._holder = QWidget()
        self._layout = row(self._holder)
        lay_out(self, self._layout, 0)

    def offer(self, rules: Rules, names: Sequence[str] | None) -> None:
        """Where the buttons go by ``names``, they keep their width, so that none slides under the mouse."""
        if rules.profile is not self._profile:
            self._build(rules.profile)
        short = [shortened(self.fontMetrics(), name, _WIDEST_NAME) for name in names or ()]
        for result, each in self._actions.items():
            each.setText(literal(rules.profile.named(result, short) if len(short) == 2 else result.label))
            if result.usual:
                self.usual[result].setText(f"{each.text()} ({result.key})")
                if names is not None and (blank := rules.profile.named(result, ("", ""))) != result.label:
                    words = self.fontMetrics().horizontalAdvance(f"{blank} (W)")
                    self.usual[result].setFixedWidth(_WIDEST_NAME + words + WIDE)
                self.usual[result].setVisible(result.code != "=" or rules.allows_draws)

    def _build(self, profile: Profile) -> None:
        self._profile = profile
        for old in self._actions.values():
            self._view.removeAction(old)
        self._actions = {b: action(self._view, b.label, partial(self._enter, b.code), b.key) for b in profile.buttons}
        self.usual = {b: button(b.label, each.trigger) for b, each in self._actions.items() if b.usual}
        rare = [each for b, each in self._actions.items() if not b.usual]
        buttons = (
            *self.usual.values(),
            button(say("Score… (Enter)"), self._open_match),
            menu_button(say("&Other result"), [*rare, None, self._clear]),
        )
        for each in buttons:
            # A click must leave the keyboard with the view.
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        old_holder, self._holder = self._holder, holder(row(*buttons))
        self._layout.replaceWidget(old_holder, self._holder)
        old_holder.deleteLater()
