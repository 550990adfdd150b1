"""Whose turn it is on the display."""

from collections.abc import Callable, Sequence

from tdapp.reports.hall import Panel, Topic

_NEWS = (Topic.ANNOUNCEMENTS, Topic.PAIRINGS)


class Rotation:
    def __init__(self) -> None:
        self.panels: Sequence[Panel] = ()
        self.current: Panel | None = None
        self.page = 0
        self._held: tuple[Topic, str] | None = None
        self._interrupted: tuple[str, int] | None = None

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def hold(self, held: bool) -> None:
        """Stay on this kind of list. Round 4's pairings then follow round 3's."""
        self._held, self._interrupted = _kind(self.current) if held and self.current else None, None

    def take(self, panels: Sequence[Panel], *, with_news: bool = True) -> bool:
        """A new announcement, round or call to a table comes first. Says whether a turn begins."""
        before, known = self.current, {panel.key: panel for panel in self.panels}
        self.panels, by_key = panels, {panel.key: panel for panel in panels}
        if self._held not in set(map(_kind, panels)):
            self._held = None
        heard = [p for p in panels if with_news and (p.notice or self._held in (None, _kind(p)))]
        calls = [p for p in heard if p.calls - (known[p.key].calls if p.key in known else frozenset())]
        fresh = [p for p in heard if p.topic in _NEWS and p.key not in known]
        following = list(known)[list(known).index(before.key) :] if before else []
        staying = [by_key[key] for key in following if key in by_key]
        news = [*(p for p in fresh if p.notice), *calls, *fresh]
        self.current = next(iter([*news, *staying, *self._turns()]), None)
        if (before and before.key) == (self.current and self.current.key):
            return False
        # Calls can come so often that the end of a long list would never have its turn, so the list goes on after.
        self._interrupted = (before.key, self.page) if before and calls and not fresh else None
        self.page = 0
        return True

    def turn(self, step: int, pages: Callable[[], int]) -> None:
        """``pages`` counts those of the current panel."""
        self.page = min(self.page, pages() - 1) + step
        if not 0 <= self.page < pages():
            self.current, interrupted, self._interrupted = self.neighbour(step), self._interrupted, None
            self.page = 0 if step > 0 else pages() - 1
            if interrupted and self.current and self.current.key == interrupted[0]:
                self.page = min(interrupted[1], pages() - 1)

    def neighbour(self, step: int) -> Panel | None:
        turns = self._turns()
        keys = [panel.key for panel in turns]
        if self._interrupted and self._interrupted[0] in keys:
            return turns[keys.index(self._interrupted[0])]
        if self.current is None or self.current.key not in keys:
            return next(iter(turns), None)
        return turns[(keys.index(self.current.key) + step) % len(turns)]

    def _turns(self) -> list[Panel]:
        return [panel for panel in self.panels if self._held in (None, _kind(panel))]


def _kind(panel: Panel) -> tuple[Topic, str]:
    return panel.topic, panel.section
