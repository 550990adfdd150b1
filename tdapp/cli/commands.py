"""The function of each command, by its name."""

from argparse import Namespace
from collections.abc import Callable

from tdapp.cli import self_test
from tdapp.cli.events import backups, creating, directors, sections, settings, statuses, undoing
from tdapp.cli.events.stages import COMMANDS as STAGE_COMMANDS
from tdapp.cli.people import entries, importing, players, rating_lists, teams
from tdapp.cli.play import chess, doubles, programs, referee, rounds, seasons
from tdapp.cli.publishing import files, hall, prizes, standings

COMMANDS: dict[str, Callable[[Namespace], None]] = {
    **creating.COMMANDS,
    **importing.COMMANDS,
    **settings.COMMANDS,
    **players.COMMANDS,
    **rounds.COMMANDS,
    **standings.COMMANDS,
    **files.COMMANDS,
    "bands": prizes.bands,
    "prizes": prizes.prizes,
    **sections.COMMANDS,
    **teams.COMMANDS,
    **programs.COMMANDS,
    **referee.COMMANDS,
    **hall.COMMANDS,
    **STAGE_COMMANDS,
    **doubles.COMMANDS,
    **seasons.COMMANDS,
    **chess.COMMANDS,
    "rating-lists": rating_lists.run,
    **undoing.COMMANDS,
    **statuses.COMMANDS,
    **entries.COMMANDS,
    **directors.COMMANDS,
    **backups.COMMANDS,
    **self_test.COMMANDS,
}
