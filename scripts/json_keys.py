"""The keys that each command prints with --json: python -m scripts.json_keys > tests/formats/json-keys-N.txt

Run it once for each release that adds keys. A test takes the same tour, and every frozen key must still be there.
"""

import contextlib
import io
import json
import os
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tdapp import paths
from tdapp.cli.main import main

SAVED = Path(__file__).resolve().parent.parent / "tests" / "formats" / "1"
# Commands in turn on a copy of each saved event. They first fill the lists that the event leaves empty.
TOUR = {
    "mcmahon": """
        players; settings; pairings; standings; standings --overall; log; check; status; summary; sections; stages
        entry-rules; entry --new Late --set rating=1000; entries; fees; directors; rulings; incidents; game-rules
        bands; prizes; prizes --list; group-ranking; announce --new Soon --text Now; announce; clock --start 30
        clock; hall; backups --now; backups; save-copy -o copy.tdapp; print players -o list.csv; export egf -o out.h9
        import players.csv --preview; undo; redo; stages --add Final knockout; qualifiers
    """,
    "swiss": "teams; line-up 1; standings",
    "dutch": "players; standings; pairings; print-all pairings -o all.pdf; web-page -o page.html",
    "round-robin": "spots --stage 1; stages; qualifiers; hall",
    "knockout": "queue; spots; hall",
    "monster-dyp": "queue; standings --stage 1; status",
    "ladder": """
        ladder; ladder --targets 5; tonight; challenge 8 7 --override; games; games --open; pairings
        ladder --move 9 1; ladder --reigns; ladder --tell; games --match 1 --date 2001-01-01
        settings --set rematch_wait=1; challenge 6 5 --override; tonight --pair; due; hall
    """,
    "league": "season; season --preview; games; tonight; pair",
    "role-rotation": "programs; programs --test; library; replay; replay 1; play; hall",
    "fresh": """
        new --system swiss --set rounds=1; import players.csv; status; split club --preview; pair; results results.csv
        status --to closed; final-results
    """,
}
ALONE = (
    "rating-lists --load TDListA.txt",
    "rating-lists",
    "rating-lists --find Berg",
    "check-game lanterns.kif",
    "referee lanterns.kif --player random --seed 1",
)
_FILES = {
    "players.csv": "Name,Rank,Club\nBerg,1k,Oslo\nCho,2k,Lyon\n",
    "results.csv": "1,1-0\n",
    "TDListA.txt": "Berg, Ola\t10001\tFull\t2.5\t12/31/2001\tNOVA\tVA\t0.5\t1/2/2001\n",
}


def json_keys() -> set[str]:
    """Lines such as "players [].rank: str". A value that is null has no line, and a key that is null only its name."""
    found = set()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name, text in _FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        shutil.copy(paths.RESOURCES / "games" / "lanterns.kif", scratch)
        for name, tour in TOUR.items():
            with contextlib.suppress(FileNotFoundError):
                shutil.copy(SAVED / f"{name}.tdapp", scratch)
            for command, *words in filter(None, map(shlex.split, tour.replace(";", "\n").splitlines())):
                title = " ".join([command, *(word for word in words[:1] if word.startswith("--"))])
                found |= set(_keys(_printed([command, f"{name}.tdapp", *words]), f"{title} "))
        for line in ALONE:
            title = " ".join(word for word in line.split()[:2] if not word.endswith(".kif"))
            found |= set(_keys(_printed(line.split()), f"{title} "))
    return found


def _printed(words: list[str]) -> object:
    out, errors = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
        try:
            status = main([*words, "--json"])
        except SystemExit:
            status = 2
    if status:
        raise RuntimeError(f"tdapp {' '.join(words)}: {errors.getvalue()}")
    return json.loads(out.getvalue())


def _keys(value: object, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")
    elif value is not None:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TDAPP_HOME"] = home
        print("\n".join(sorted(json_keys())))
