"""What the hall display and the published page show.

It is read from a copy of the file from which drafts and private details have been taken, so that no system's
tables can give one away. Short names are put into that copy too.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from sqlalchemy import delete, false, select, update
from sqlalchemy.orm import Session

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import now
from tdapp.director.hall import announcements, clock
from tdapp.director.hall.panels import stage_panels
from tdapp.director.opening.wiring import WIRING
from tdapp.director.papers.printing import write_file
from tdapp.director.papers.prize_documents import occasion
from tdapp.director.setup import event
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.short_names import short_names
from tdapp.engine.systems.seasons.ladder.facts import Kind
from tdapp.engine.words import listing
from tdapp.models.event import Player
from tdapp.models.mirror import Mirror
from tdapp.models.play import Round
from tdapp.models.rulings import Ruling
from tdapp.models.tournament import StageAction
from tdapp.reports.hall import Clock, Hall, Panel, Topic

_LARGE_FILE = 1_000_000
_PRIVATE: dict[str, object] = {"contact": "", "address": "", "birth_date": None, "custom": {}}
_IDENTIFYING = dict.fromkeys(("given_name", "latin_name", "club", "school", "country"), "")


class Onlooker:
    """Follows an event beside the program that writes it."""

    def __init__(self, path: Path) -> None:
        self._mirror = Mirror(path)
        self._desk = Desk(self._mirror, WIRING)
        self.catch_up = self._mirror.catch_up

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._desk.close()

    def hall(self, *, short: bool = False, outside: bool = False) -> Hall:
        """``short`` gives short names only, and ``outside`` leaves out what is meant for the room alone."""
        self.catch_up()
        with self._desk.reading() as session:
            _make_public(session, short=short)
            return _read(self._desk, outside=outside)


def hall(path: Path, *, short: bool = False, outside: bool = False) -> Hall:
    with Onlooker(path) as onlooker:
        return onlooker.hall(short=short, outside=outside)


@dataclass(frozen=True)
class Publishing:
    """Writes the web page. It reads the file itself, so it can run in another process."""

    path: Path
    out: Path
    short: bool = False

    @property
    def is_slow(self) -> bool:
        return self.path.stat().st_size > _LARGE_FILE

    def check(self, *, replacing: bool) -> None:
        if self.out.suffix.lower() not in (".html", ".htm"):
            raise Refusal(f"The name of a web page must end in .html, and {self.out.name} does not.")
        if not replacing and os.path.lexists(self.out):
            raise Objection(f"{self.out} exists, and would be replaced.")

    def __call__(self) -> None:
        from tdapp.reports.hall_page import render_hall

        self.check(replacing=True)
        write_file(self.out, render_hall(hall(self.path, short=self.short, outside=True), now()))


def _make_public(session: Session, *, short: bool) -> None:
    session.execute(delete(Round).where(Round.published == false()))
    session.execute(update(Player).values(_PRIVATE))
    session.execute(update(Ruling).values(reason=""))
    # An excuse's last day would tell anyone for how long a home stands empty.
    session.execute(update(StageAction).filter_by(kind=Kind.EXCUSE.value).values(details={}))
    rows = session.execute(select(Player.id, Player.family_name, Player.given_name)).all()
    if short and rows:
        names = short_names({key: (family_name, given_name) for key, family_name, given_name in rows})
        session.execute(update(Player), [{"id": key, "family_name": n, **_IDENTIFYING} for key, n in names.items()])


def _read(desk: Desk, *, outside: bool) -> Hall:
    panels = [
        Panel(f"announcement-{item.id}", Topic.ANNOUNCEMENTS, item.subject, notice=item.notice)
        for item in announcements.on_show(desk, outside=outside)
    ]
    refs = {ref.id: ref for ref in event.stages(desk)}
    stage_ids, clocks = clock.all_sections(desk), []
    for stage_id in stage_ids:
        name = refs[stage_id].name * (len(refs) > 1)
        panels += (replace(p, key=f"{p.key}-{stage_id}", section=name) for p in stage_panels(desk, stage_id))
        if own := clock.clock(desk, stage_id):
            clocks.append(replace(own, section=name * (len(stage_ids) > 1)))
    details = event.details(desk)
    return Hall(details.name, occasion(details), tuple(panels), _merged(clocks, len(stage_ids)))


def _merged(clocks: list[Clock], sections: int) -> tuple[Clock, ...]:
    """Clocks that were started together are one."""
    alike: dict[Clock, list[str]] = {}
    for each in clocks:
        alike.setdefault(replace(each, section=""), []).append(each.section)
    return tuple(
        replace(each, section=listing(names, most=3) * (len(names) < sections)) for each, names in alike.items()
    )
