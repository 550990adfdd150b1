"""A Dutch draw through tdapp against the bare engine: python benchmarks/chess_draw.py [--all-rounds]

It needs the reference data that TDAPP_CORPUS names. The draw goes from the stage's snapshot to the ordered boards with
their reasons, as in large_draw.py. The bare engine reads the same tournament as a TRF, and pairs it. Each runs in a new
process, and loading the libraries counts for neither. Reading the event file and saving the draft are timed apart.
"""

import importlib
import os
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from tdapp.director.core.worker import Worker
from tdapp.director.opening.desks import open_desk
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.director.transfer import exporting, importing

FIELDS = ("p0300_r09_s159381", "p1000_r09_s31_big")
ROUNDS = (2, 5, 9)
MOST_RATIO = 1.25
Games = set[tuple[int, int]]


@dataclass(frozen=True)
class ThroughTdapp:
    path: Path

    def __call__(self) -> tuple[float, float, Games]:
        """The seconds of the draw, and those of reading and saving."""
        importlib.import_module("tdapp.engine.systems.chess.fide_engine")
        with open_desk(self.path, write=True) as desk:
            stage = event.find_stage(desk)
            start = time.process_time()
            job = drawing.plan_draw(desk, stage)
            read = time.process_time()
            proposal = job()
            seconds = time.process_time() - read
            drawing.save_draw(desk, job, proposal)
            storage = time.process_time() - start - seconds
            desk.undo()
        numbers = {entrant.id: entrant.spot.number for entrant in job.snapshot.entrants if entrant.spot}
        return seconds, storage, {(numbers[game.entrants[0]], numbers[game.entrants[1]]) for game in proposal.pairings}


@dataclass(frozen=True)
class BareEngine:
    text: str
    round_number: int

    def __call__(self) -> tuple[float, Games]:
        from gacrux.pairingdutch import pairing_dutch
        from gacrux.trf2json import trf2json

        start = time.process_time()
        reader = trf2json()
        reader.parse_file(self.text, True)
        engine = pairing_dutch(reader.get_tournament(1), self.round_number, {"experimental": [], "verbose": 0})
        games = {
            (game["w"], game["b"]) for part in engine.compute_pairing(False) for game in part["pairs"] if game["b"]
        }
        return time.process_time() - start, games


def measure(record: importing.TournamentRecord, number: int) -> bool:
    numbers = [player.number for player in record.players]
    expected = {(numbers[game.first], numbers[game.second]) for game in record.rounds[number - 1].games}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "e.tdapp")
        with importing.create_from_source(path, importing.prepared(record, before_round=number), "file") as desk:
            content = exporting.prepare(desk, event.find_stage(desk), "trf").content
        assert isinstance(content, bytes)
        # A draw of under a second is at the mercy of other processes, so the best of three counts.
        runs = [
            (Worker(ThroughTdapp(path))(), Worker(BareEngine(content.decode(), number))())
            for _ in range(3 if len(numbers) < 500 else 1)
        ]
    (own, storage, games), (bare, bare_games) = (min(each, key=lambda run: run[0]) for each in zip(*runs, strict=True))
    same = games == bare_games == expected
    print(
        f"{len(numbers)} players, round {number}: {own:.2f} s against {bare:.2f} s, ratio {own / bare:.2f}, "
        f"{'the same' if same else 'OTHER'} games, and {storage:.2f} s to read and save"
    )
    return bool(same and own / bare <= MOST_RATIO)


def main() -> int:
    if not os.environ.get("TDAPP_CORPUS"):
        sys.exit("Set TDAPP_CORPUS to the folder of reference data.")
    met = True
    for name in FIELDS:
        record = importing.read_source(Path(os.environ["TDAPP_CORPUS"], "chess", "data", "generated", f"{name}.trf"))
        assert isinstance(record, importing.TournamentRecord)
        for number in range(1, len(record.rounds) + 1) if "--all-rounds" in sys.argv else ROUNDS:
            met &= measure(record, number)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
