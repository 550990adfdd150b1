"""Scores and tie-break values after a round.

Everything here counts in quarter points, which keeps it whole: a jigo against an opponent on a half gives
a quarter. Each value is the sum of its parts, so what is shown as the reason is what was added up.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from tdapp.engine.game.ranks import WEAKEST
from tdapp.engine.stage.history import Status, Turn, history
from tdapp.engine.stage.snapshot import Entrant, Snapshot
from tdapp.engine.systems.go.settings import GoSettings

POINT = 4

_SOS = {"SOSM": "MMS", "SOSW": "NBW", "SOSTS": "STS"}
_SOS_LESS = {"SOSM-1": ("SOSM", 1), "SOSM-2": ("SOSM", 2), "SOSW-1": ("SOSW", 1), "SOSW-2": ("SOSW", 2)}
_SODOS = {"SODOSM": "SOSM", "SODOSW": "SOSW"}
_SOSOS = {"SOSOSM": "SOSM", "SOSOSW": "SOSW"}
_CUSS = {"CUSSM": "MMS", "CUSSW": "NBW"}


def quarters(value: Fraction) -> int:
    return value.numerator * POINT // value.denominator


def start_score(entrant: Entrant, settings: GoSettings) -> int:
    """In whole points: 30k starts on 0 and 1d on 30."""
    return max(settings.bottom, min(settings.top, entrant.start_rank)) - WEAKEST + entrant.correction


def category(entrant: Entrant, settings: GoSettings) -> int:
    """0 is the strongest."""
    return sum(entrant.start_rank < weakest for weakest in settings.categories)


class ScoreSheet:
    """Every entrant's values after one round. Each is worked out when it is first asked for."""

    def __init__(self, snapshot: Snapshot[GoSettings], after_round: int) -> None:
        self.snapshot = snapshot
        self.settings = snapshot.settings
        self.after_round = after_round
        self.turns = history(snapshot, after_round)
        self.start = {e.id: POINT * start_score(e, self.settings) for e in snapshot.entrants}
        self._running: dict[str, dict[int, list[int]]] = {}
        self._totals: dict[str, dict[int, int]] = {}

    def value(self, code: str, entrant: int) -> Fraction:
        """In real points. DC and SDC depend on who is tied, so they are 0 here."""
        if code == "Rating":
            return self.snapshot.by_id[entrant].seeding_rating
        return Fraction(self.totals(code)[entrant], POINT)

    def merit(self, code: str, entrant: int) -> Fraction | int:
        """A number that is higher for the better entrant."""
        if code == "Rating":
            return self.value(code, entrant)
        return -self.totals(code)[entrant] if code == "CAT" else self.totals(code)[entrant]

    def running(self, code: str) -> dict[int, list[int]]:
        """MMS, NBW, CPS or HAHN at the start and after each round."""
        if code not in self._running:
            self._running[code] = {entrant: self._run(code, entrant) for entrant in self.turns}
        return self._running[code]

    def totals(self, code: str) -> dict[int, int]:
        if code not in self._totals:
            total = self._total(code)
            self._totals[code] = {entrant.id: total(entrant) for entrant in self.snapshot.entrants}
        return self._totals[code]

    def parts(self, code: str, entrant: int) -> list[int]:
        """What each round adds to a value. Empty for values that no round adds to."""
        turns = self.turns[entrant]
        if code in ("MMS", "NBW", "CPS", "HAHN"):
            run = self.running(code)[entrant]
            return [run[index + 1] - run[index] for index in range(self.after_round)]
        if code in _SOS:
            return [self._opponent_value(_SOS[code], entrant, turn) for turn in turns]
        if code in _SOS_LESS:
            whole, dropped = _SOS_LESS[code]
            parts = self.parts(whole, entrant)
            lowest = sorted(range(len(parts)), key=parts.__getitem__)[:dropped]
            return [0 if index in lowest else part for index, part in enumerate(parts)]
        if code in _SODOS:
            values = self.parts(_SODOS[code], entrant)
            return [value * quarters(turn.score) // POINT for value, turn in zip(values, turns, strict=True)]
        if code in _SOSOS:
            sos = self.totals(_SOSOS[code])
            alone = self.start[entrant] * self.after_round if code == "SOSOSM" else 0
            return [alone if turn.opponent is None else sos[turn.opponent] for turn in turns]
        if code in _CUSS:
            return self.running(_CUSS[code])[entrant][1:]
        if code in ("EXT", "EXR"):
            return [self._exploit(entrant, turn) if code == "EXT" or turn.score == 1 else 0 for turn in turns]
        if code in ("TEAMP", "SOST"):
            return [2 * part for part in self.parts("NBW" if code == "TEAMP" else "SOSW", entrant)]
        if code.startswith("BDW"):
            return [self._board_points(turn, int(code[3:4] or self.settings.boards)) for turn in turns]
        return []

    def _total(self, code: str) -> Callable[[Entrant], int]:
        special: dict[str, Callable[[Entrant], int]] = {
            "MMS": lambda e: self.running("MMS")[e.id][-1],
            "SMMS": lambda e: self.start[e.id],
            "STS": lambda e: self.totals("MMS")[e.id] + self._finalist_bonus(e.id),
            "CAT": lambda e: POINT * (category(e, self.settings) + 1),
            "Rank": lambda e: POINT * e.rank,
        }
        return special.get(code, lambda e: sum(self.parts(code, e.id)))

    def _run(self, code: str, entrant: int) -> list[int]:
        settings = self.settings
        if code == "CPS":
            return list(accumulate(self.parts("NBW", entrant), lambda cup, won: 2 * cup + won, initial=0))
        if code == "HAHN":
            return list(accumulate(map(self._hahn_points, self.turns[entrant]), initial=0))
        earned, absent, bye = 0, quarters(settings.wins_absent), quarters(settings.wins_bye)
        if code == "MMS":
            earned, absent, bye = (self.start[entrant], quarters(settings.mms_absent), quarters(settings.mms_bye))
        run, given = [earned], 0
        for turn in self.turns[entrant]:
            earned += quarters(turn.score)
            given += absent if turn.status is Status.ABSENT else bye if turn.status is Status.BYE else 0
            # Only what was given is rounded, so half a point from a jigo stays.
            run.append(earned + (given - given % POINT if settings.round_down else given))
        return run

    def _hahn_points(self, turn: Turn) -> int:
        settings = self.settings
        given = {Status.BYE: settings.wins_bye, Status.ABSENT: settings.wins_absent}.get(turn.status, Fraction(0))
        earned = sum(settings.hahn_points(result, self.snapshot.profile) for result in turn.results if result)
        return quarters(given * settings.hahn_maximum * settings.boards) + POINT * earned

    def _board_points(self, turn: Turn, boards: int) -> int:
        if turn.status is Status.BYE:
            return quarters(self.settings.wins_bye) * min(boards, self.settings.boards)
        return sum(quarters(self.snapshot.profile.outcome(result)[0]) for result in turn.results[:boards] if result)

    def _opponent_value(self, score: str, entrant: int, turn: Turn) -> int:
        on_wins = score == "NBW"
        if turn.opponent is None:
            # EGF Tournament System Rules: a round without a game counts the player's own start score.
            return 0 if on_wins else self.start[entrant]
        if self.settings.unplayed_as_half and score != "STS":
            value = self._with_unplayed_halves[turn.opponent] + (0 if on_wins else self.start[turn.opponent])
        else:
            value = self.totals(score)[turn.opponent]
        return value if on_wins else value + POINT * turn.stones_given

    @cached_property
    def _with_unplayed_halves(self) -> dict[int, int]:
        return {
            entrant: sum(quarters(t.score) if t.status is Status.PLAYED else POINT // 2 for t in turns)
            for entrant, turns in self.turns.items()
        }

    def _exploit(self, entrant: int, turn: Turn) -> int:
        if turn.opponent is None:
            return 0
        lead = self.snapshot.by_id[entrant].rank - self.snapshot.by_id[turn.opponent].rank
        return self.totals("NBW")[turn.opponent] * max(0, min(3, turn.stones_given - lead + 1))

    def _finalist_bonus(self, entrant: int) -> int:
        if self.start[entrant] < POINT * (self.settings.top - WEAKEST):
            return 0
        wins = self.running("NBW")[entrant]
        checks = (self.settings.rounds - 2, self.settings.rounds - 1)
        return sum(2 * POINT for check in checks if 0 < check < len(wins) and wins[check] == POINT * check)
