"""The one door to gacrux, FIDE's pairing engine. It and NetworkX load at the first draw."""

import gc
from collections.abc import Sequence


def pair(lines: Sequence[str], round_number: int) -> list[tuple[int, int]] | None:
    """White and Black by number, with 0 as Black for the pairing bye. None if the round has no legal pairing."""
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch
    from gacrux.trf2json import trf2json

    # The engine makes a dictionary for every two players, and the collector would walk them again and again.
    collecting = gc.isenabled()
    gc.disable()
    try:
        reader = trf2json()
        reader.parse_file("\n".join(lines), True)
        # Some errors of reading only set a status.
        if reader.get_status():
            raise RuntimeError(f"The pairing engine refused its input: {reader.chessjson['status']}")
        engine = pairing_dutch(reader.get_tournament(1), round_number, {"experimental": [], "verbose": 0})
        return [(game["w"], game["b"]) for bracket in engine.compute_pairing(False) for game in bracket["pairs"]]
    except GacruxNoLegalPairing:
        return None
    finally:
        if collecting:
            gc.enable()
