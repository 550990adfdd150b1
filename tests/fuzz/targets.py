"""Every parser that tdapp has. A target takes a source of lots, and feeds its parser one spoilt input."""

import http.client
import io
from contextlib import contextmanager, suppress
from functools import partial

from tdapp.director.api import records
from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.oversight.check import check
from tdapp.director.people.entry_terms import TERMS, parse_terms
from tdapp.director.people.player_fields import FIELDS
from tdapp.director.programs.game_files import read_game
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.setup import event
from tdapp.director.transfer import exporting, importing
from tdapp.engine.entries.band_scale import scale_of
from tdapp.engine.entries.entry_rules import EntryRules
from tdapp.engine.errors import Refusal
from tdapp.engine.game.addresses import read_address
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.game.ranks import read_rank
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.game.seating import read_tables, write_tables
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.exchange.base.birth_dates import DateOrder, read_birth_date
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.base.days import read_days
from tdapp.exchange.lists.result_list import read_result_list
from tdapp.exchange.ratings.fide_list import FideList
from tdapp.exchange.ratings.go_lists import read_rating_list
from tdapp.referee import boards, kif, protocol, wire
from tdapp.referee.machine import Machine
from tdapp.referee.player import RandomPlayer
from tests.fuzz import samples
from tests.fuzz.mutation import keywords, spoil_file, spoil_text


class Targets:
    """``fed`` is the last input, for the report of a fault. ``imported`` is the share of good files to import too."""

    def __init__(self, folder, *, imported, real=False):
        self._folder, self._imported, self.fed = folder, imported, None
        readers = {"rating lists": _rating_list, "fide list": _fide_list, "games": _game}
        self.by_name = {
            name: partial(self._file, readers.get(name, self._source), source, own + samples.real_files(name) * real)
            for name, (source, own) in samples.files(folder).items()
        }
        self.by_name |= {name: partial(self._text, *about) for name, about in _TEXTS.items()}
        self.by_name["settings"] = self._settings

    def _file(self, read, source, choices, lots):
        sample = dict(lots.choice(choices))
        name = lots.choice(list(sample))
        self.fed = sample[name] = spoil_file(lots, sample[name], keywords(source))
        for name, data in sample.items():
            (self._folder / name).write_bytes(data)
        read(lots, self._folder / next(iter(sample)))

    def _source(self, lots, path):
        source = importing.read_source(path)
        if lots.random() >= self._imported:
            return
        (target := self._folder / "imported.tdapp").unlink(missing_ok=True)
        if isinstance(source, importing.PlayerList):
            desk = create_event(target, preset_named("go-mcmahon"))
        else:
            desk = importing.create_from_source(target, source, path.name)
        with desk:
            if isinstance(source, importing.PlayerList):
                importing.import_players(desk, 1, source, path.name)
            _use(lots, desk)

    def _text(self, read, texts, lots):
        self.fed = spoil_text(lots, lots.choice(texts), texts)
        read(lots, self.fed)

    def _settings(self, lots):
        usual = lots.choice([EntryRules(), *(system.defaults for system in SYSTEMS.values())])
        texts = usual.as_text()
        key = lots.choice(list(texts))
        text = spoil_text(lots, texts[key] or "2030-04-30", usual.described()[key].kind.expected.split())
        self.fed = type(usual).__name__, key, text
        stored = usual.changed({key: text}).as_text()
        with _never_refused():
            usual.changed(stored)


def _use(lots, desk):
    """A value that should have been refused often does its harm only later."""
    stage = event.find_stage(desk)
    assert check(desk) == []
    with _never_refused():
        records.standing_records(desk, stage, None, ())
        records.player_records(desk, stage)
    with suppress(Refusal):
        exporting.prepare(desk, stage, lots.choice(("opengotha", "egf", "ffg", "aga", "tde", "trf")))
    with suppress(Refusal):
        pair_next(desk, stage)


@contextmanager
def _never_refused():
    try:
        yield
    except Refusal as refusal:
        raise AssertionError(f"It was taken, but cannot be read back: {refusal}") from refusal


def _rating_list(_, path):
    read_rating_list(path.read_bytes(), path.name)


def _fide_list(_, path):
    list(FideList(path).players())


def _game(lots, path):
    machine = Machine(read_game(path), path.name)
    position = machine.start()
    boards.draw(position.state, None, boards.widened(machine.extents(), position.state), boards.BoardChoice())
    if position.legal and all(position.legal):
        machine.advance([lots.choice(moves) for moves in position.legal])


def _results(lots, text):
    for result in filter(None, lots.choice(list(PROFILES.values())).read_results(text)):
        assert result.code and str(result)


def _tables(_, text):
    tables = read_tables(text)
    assert read_tables(write_tables(tables)) == tables


def _clock(_, text):
    clock = Clock.read(text)
    assert Clock.of(clock.as_rules) == clock and clock.egf_class(online=False)


def _bands(lots, text):
    scale = scale_of(lots.random() < 0.5)
    scale.ranges(scale.read_breaks(text))


def _reply(lots, text):
    protocol.Dialect("(mark 1 2) (noop) ?x", 1, scramble=lots.random() < 0.5).hear(text)
    protocol._presence(wire.Reply(text))
    if (term := kif.read_one(text)) is not None:
        assert kif.read_one(kif.write(term)) == term


def _http(_, text):
    # These are how it refuses. Both callers turn them into words.
    with suppress(EOFError, OverflowError, ValueError, http.client.HTTPException):
        wire.read_body(io.BytesIO(text.encode()), wire.LARGEST_REPLY)


_DETAILS = ("3d", "2105", "WFM", "2011-04-30", "1999", "1500001", "localhost:9147", "12", "yes", "12.50")
_TEXTS = {
    "results": (_results, ("1-0", "½-½", "W+6.5", "0-1/T", "7-5 5:7 ?", "100-0-50", "+-", "nr")),
    "result lists": (lambda _, text: read_result_list(text, "r.csv"), ("1,1-0\n2,=\n# note", 'sep=;\n"3";"0,5-0,5"')),
    "tables": (_tables, ("4, 9-12", "1 – 20; 31")),
    "clocks": (_clock, ("45", "45+15", "45+3x30", "45+15/300")),
    "ranks": (lambda _, text: read_rank(text), ("12k", "3 Dan", "1st kyu", "5級")),
    "bands": (_bands, ("5k 2d", "2000,1600", "1800.5; 3 kyu")),
    "addresses": (lambda _, text: read_address(text), ("localhost:9147", "http://127.0.0.1:80/", "[::1]:9147")),
    "days": (lambda _, text: read_days(text, []), ("2031-05-17,2031/5/18",)),
    "birth dates": (
        lambda lots, text: read_birth_date(text, lots.choice((None, *DateOrder))),
        ("30.04.2011", "2011-04-30", "4/5/11", "30 Apr 2011", "40663", "1999"),
    ),
    "player fields": (lambda lots, text: lots.choice(list(FIELDS.values())).read(text), _DETAILS),
    "entry terms": (lambda lots, text: parse_terms({lots.choice(list(TERMS)): text}, RatingScale.AGA), _DETAILS),
    "replies": (_reply, ("(mark 1 2)", "NOOP", "( ( name Bo ) ( status busy ) )", "((noop)) ; done")),
    "messages": (
        lambda _, text: RandomPlayer().answer(text),
        ("( INFO )", "( PLAY m1 ( ( mark 1 2 ) noop ) )", "( STOP m1 NIL )", "( ABORT m1 )"),
    ),
    "http": (
        _http,
        (
            "HTTP/1.0 200 OK\r\nContent-Type: text/acl\r\nContent-Length: 4\r\n\r\nnoop",
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4;x\r\nnoop\r\n0\r\n\r\n",
        ),
    ),
}
