"""A whole draw against rustworkx on the complete graph: python benchmarks/large_draw.py

It needs the reference data that TDAPP_CORPUS names. Each draw runs in a new process, as it does for the
window, and its memory is that of the whole process. Loading the libraries is timed apart, and counts for neither.
"""

import importlib
import os
import resource
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from tdapp.director.core.worker import Worker
from tdapp.engine.stage.jobs import DrawJob
from tdapp.engine.stage.proposal import Proposal

FIELDS = (
    ("bench/synthetic-mcmahon-1000.xml", 5),
    ("bench/synthetic-swiss-1000.xml", 5),
    ("opengotha/egc2024-main.xml", 1),
)
LEAST_RATIO, MOST_MEGABYTES = 5, 500


@dataclass(frozen=True)
class Timed:
    job: DrawJob

    def __call__(self) -> tuple[Proposal, float, float, float]:
        for module in ("tdapp.engine.systems.go.draw", "tdapp.engine.pairing.bounds"):
            importlib.import_module(module)
        start = time.process_time()
        proposal = self.job()
        seconds = time.process_time() - start
        # The usual high-water mark is inherited from the parent, and Linux's own is not.
        if (status := Path("/proc/self/status")).exists():
            return proposal, start, seconds, int(status.read_text().partition("VmHWM:")[2].split()[0]) / 2**10
        return proposal, start, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def plan(source: Path, round_number: int) -> DrawJob:
    from tdapp.director.rounds import drawing
    from tdapp.director.setup import event
    from tdapp.director.transfer import importing

    record = importing.read_source(source)
    assert isinstance(record, importing.TournamentRecord)
    record = importing.prepared(record, before_round=round_number)
    with (
        tempfile.TemporaryDirectory() as folder,
        importing.create_from_source(Path(folder, "e.tdapp"), record, source.name) as desk,
    ):
        return drawing.plan_draw(desk, event.find_stage(desk))


def against_complete_graph(job: DrawJob, proposal: Proposal) -> tuple[float, bool]:
    """The seconds of the matching call alone, and whether it reaches the same total weight."""
    import rustworkx

    from tdapp.engine.systems.go.draw import field_of
    from tdapp.engine.systems.go.scales import WeightedScale

    field = field_of(job.snapshot, job.request.round_number)
    weights = WeightedScale(field).table.tolist()
    pairs = [(field.index[game.first], field.index[game.second]) for game in proposal.pairings]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(len(weights)))
    graph.add_edges_from([(a, b, weights[a][b]) for a, b in combinations(sorted(p for pair in pairs for p in pair), 2)])
    start = time.process_time()
    best = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    seconds = time.process_time() - start
    return seconds, sum(weights[a][b] for a, b in best) == sum(weights[a][b] for a, b in pairs)


def main() -> int:
    if not os.environ.get("TDAPP_CORPUS"):
        sys.exit("Set TDAPP_CORPUS to the folder of reference data.")
    met = True
    for name, round_number in FIELDS:
        job = plan(Path(os.environ["TDAPP_CORPUS"], "go", "data", name), round_number)
        proposal, loading, seconds, megabytes = Worker(Timed(job))()
        plain, same = against_complete_graph(job, proposal)
        print(
            f"{Path(name).stem}, round {round_number}, {len(job.request.among)} players: {seconds:.2f} s against "
            f"{plain:.2f} s, {plain / seconds:.1f} times faster, {megabytes:.0f} MB, "
            f"{'the same' if same else 'ANOTHER'} total, after {loading:.2f} s to start the process"
        )
        met &= same and plain / seconds >= LEAST_RATIO and megabytes < MOST_MEGABYTES
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
