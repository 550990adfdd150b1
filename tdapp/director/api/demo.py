"""The sample events: invented players, in the middle of play."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from tdapp import paths
from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.play import attendance, results
from tdapp.director.play.asked_byes import give_asked_bye
from tdapp.director.programs import library, presence
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.setup import event, stages
from tdapp.director.transfer import importing
from tdapp.engine.game.addresses import BUILT_IN
from tdapp.engine.lots import lot
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Match
from tdapp.exchange.base.records import PlayerList, PlayerRecord
from tdapp.samples import SAMPLES

_PROGRAMS = ("Coin Toss", "Dice Cup", "Lucky Dip", "Pot Luck", "Short Straw", "Wild Guess")


def create_demo(path: Path, sample: str = "go") -> Desk:
    preset, settings, play = _KINDS[sample]
    with ExitStack() as opened:
        name, settings = SAMPLES[sample].title, {"seed": "1", **settings}
        desk = opened.enter_context(create_event(path, preset_named(preset), name=name, settings=settings))
        play(desk, event.find_stage(desk))
        opened.pop_all()
    return desk


def _go(desk: Desk, stage_id: int) -> None:
    _enter(desk, stage_id, _people())
    entries = list(read_stage(desk, stage_id).snapshot.by_id)
    attendance.set_skip(desk, stage_id, entries[20:21], 3, skip=True)
    attendance.set_skip(desk, stage_id, entries[30:33], 5, skip=True)
    for still_playing in (0, 0, 7):
        _play_round(desk, stage_id, still_playing)


def _chess(desk: Desk, stage_id: int) -> None:
    rated = [replace(p, rank="", country="", rating=Fraction(2240 - 43 * n)) for n, p in enumerate(_people()[:21])]
    _enter(desk, stage_id, rated)
    give_asked_bye(desk, stage_id, list(read_stage(desk, stage_id).snapshot.by_id)[5:6], 2, Fraction(1, 2))
    for still_playing in (0, 0, 4):
        _play_round(desk, stage_id, still_playing)


def _pools(desk: Desk, stage_id: int) -> None:
    _enter(desk, stage_id, [replace(p, rank="") for p in _people()[:16]])
    for still_playing in (0, 0, 0, 2):
        _play_round(desk, stage_id, still_playing)


def _doubles(desk: Desk, stage_id: int) -> None:
    names = list(dict.fromkeys(person.given_name for person in _people() if person.given_name.isascii()))
    _enter(desk, stage_id, [PlayerRecord(name) for name in names[:21]])
    for number in range(3):
        if number == 2:
            _enter(desk, stage_id, [PlayerRecord(names[21])])
        _play_round(desk, stage_id, 0)
    pair_next(desk, stage_id)


def _ladder(desk: Desk, stage_id: int) -> None:
    _enter(desk, stage_id, [replace(person, rank="") for person in _people()[:14]])
    for still_playing in (0, 0, 4):
        _play_round(desk, stage_id, still_playing)


def _programs(desk: Desk, first: int) -> None:
    """All are the built-in player, so it plays with no network."""
    stages.rename(desk, first, "Round robin")
    for name in _PROGRAMS:
        presence.add_program(desk, first, name, BUILT_IN)
    library.choose_game(desk, first, "thin-ice", 1)
    system, everyone = preset_named("programs-rotation").system, Qualifying(len(_PROGRAMS))
    final = stages.add_stage(desk, first, system, everyone, name="Final", settings={"rounds": "2", "pace": "1"})
    library.choose_game(desk, final, "lanterns", 1)
    library.choose_game(desk, final, "orchard", 2)


_KINDS: dict[str, tuple[str, dict[str, str], Callable[[Desk, int], None]]] = {
    "go": ("go-mcmahon", {}, _go),
    "chess": ("chess-swiss", {}, _chess),
    "pools": ("pools-knockout", {"pool_size": "4"}, _pools),
    "doubles": ("monster-dyp", {"tables": "3"}, _doubles),
    "ladder": ("ladder", {}, _ladder),
    "programs": ("programs-round-robin", {"cycles": "1", "pace": "0.5"}, _programs),
}


def _people() -> Sequence[PlayerRecord]:
    """The strongest first."""
    sheet = paths.RESOURCES / "samples" / "lakeside-open.csv"
    return importing.read_player_list(sheet.read_text("utf-8"), sheet.name).players


def _enter(desk: Desk, stage_id: int, people: Sequence[PlayerRecord]) -> None:
    importing.import_players(desk, stage_id, PlayerList(tuple(people)), "the sample players")


def _play_round(desk: Desk, stage_id: int, still_playing: int) -> None:
    snapshot = read_stage(desk, pair_next(desk, stage_id)[0]).snapshot
    games = sorted((m for m in snapshot.all_matches if not m.is_over), key=lambda match: lot(0, "slow", match.id))

    def outcome(match: Match) -> str:
        """Those who were entered earlier are stronger, and win more often."""
        first, second = map(sum, match.sides)
        chance, margin = lot(0, "result", match.id) % 100, lot(0, "goals", match.id) % 7
        if snapshot.profile.fide_rules and chance % 4 == 0:
            return "="
        scores = (7, margin) if snapshot.profile.counts_goals else (1, 0)
        return "{}-{}".format(*(scores if chance < 50 + 2 * (second - first) else scores[::-1]))

    results.enter_results(desk, {match.id: outcome(match) for match in games[still_playing:]})
