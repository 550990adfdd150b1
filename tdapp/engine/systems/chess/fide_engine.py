"""The one door to gacrux, FIDE's pairing engine. Import it only to draw, since it and NetworkX are slow to load."""

import gc
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

_Game = dict[str, Any]


class _Reader(trf2json):  # type: ignore[misc]
    """The engine's own reader searches all games for the other side of each, which is a fifth of a large draw."""

    def __init__(self) -> None:
        super().__init__()
        self._by_white: dict[tuple[int, int], list[_Game]] = defaultdict(list)

    def append_result(self, results: list[_Game], result: _Game) -> Any:
        same = self._by_white[result["round"], self.get_result_cid(result, "white")]
        if not same:
            results.append(result)
        return super().append_result(same, result)


def pair(lines: Sequence[str], round_number: int) -> list[tuple[int, int]] | None:
    """White and Black by number, with 0 as Black for the pairing bye. None if the round has no legal pairing."""
    # The engine makes a dictionary for every two players, and the collector would walk them again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _pair(lines, round_number)
    except GacruxNoLegalPairing:
        return None
    finally:
        if collecting:
            gc.enable()


def _pair(lines: Sequence[str], round_number: int) -> list[tuple[int, int]]:
    reader = _Reader()
    reader.parse_file("\n".join(lines), True)
    # Some errors of reading only set a status.
    if reader.get_status():
        raise RuntimeError(f"The pairing engine refused its input: {reader.chessjson['status']}")
    engine = pairing_dutch(reader.get_tournament(1), round_number, {"experimental": [], "verbose": 0})
    return [(game["w"], game["b"]) for bracket in engine.compute_pairing(False) for game in bracket["pairs"]]
