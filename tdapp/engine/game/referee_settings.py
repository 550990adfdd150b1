"""How matches between programs are refereed. Every system has these, and only the Programs profile offers them."""

from dataclasses import dataclass
from fractions import Fraction

from tdapp.engine.game.settings import Number, Section, Settings, Whole, YesNo, setting

REFEREE = Section.REFEREE


@dataclass(frozen=True)
class RefereeSettings(Settings):
    # fmt: off
    start_clock: int = setting(30, Whole(1, 999), REFEREE, "Start clock, seconds",
        "The time that a program has to study the rules.")
    play_clock: int = setting(15, Whole(1, 999), REFEREE, "Play clock, seconds", "The time for each move.")
    grace: Fraction = setting(Fraction(1), Number(0, 60), REFEREE, "Grace, seconds",
        "Added to each clock, for the network. Programs are not told of it.")
    scramble: bool = setting(True, YesNo(), REFEREE, "Scramble the words",
        "Programs get the rules in nonsense words, so that none can know a game by name.")
    forfeit_after: int = setting(0, Whole(0, 999), REFEREE, "Faults that forfeit a game",
        "With 0 none do: a late, illegal or missing move is only replaced by a legal one.")
    most_steps: int = setting(1000, Whole(1, 100_000), REFEREE, "Most steps in a game",
        "A game that lasts longer is stopped, and you rule on it.")
    replays: int = setting(2, Whole(0, 20), REFEREE, "Replays of a draw",
        "Where a match needs a winner, a drawn game is played again with the roles exchanged. Then you rule on it.")
    pace: Fraction = setting(Fraction(3, 10), Number(0, 60), REFEREE, "Least seconds for a step",
        "Slows quick programs down, so that spectators can follow.")
    at_once: int = setting(16, Whole(1, 200), REFEREE, "Most matches at once",
        "Each takes a process on this computer. The others wait their turn.")
    rules_seconds: int = setting(30, Whole(1, 999), REFEREE, "Time limit of the rules, seconds",
        "For working out one step. Beyond it the game is stopped, and you rule on it.")
    rules_megabytes: int = setting(1024, Whole(64, 65_536), REFEREE, "Memory limit of the rules, MB",
        "For each game that is being played.")
    # fmt: on


REFEREE_KEYS = tuple(key for key, about in RefereeSettings.described().items() if about.section is REFEREE)
