"""Every command, by its name."""

from tdapp.cli import self_test
from tdapp.cli.events import backups, creating, directors, sections, settings, stages, statuses, undoing, window
from tdapp.cli.kit.command import Command
from tdapp.cli.people import entries, importing, players, rating_lists, teams
from tdapp.cli.play import chess, doubles, ladder, league, programs, referee, rounds, seasons
from tdapp.cli.publishing import files, hall, prizes, standings

# tdapp --help lists the commands module by module in this order, and those of a module as they are declared.
_MODULES = (
    window,
    creating,
    importing,
    settings,
    players,
    rounds,
    standings,
    files,
    prizes,
    sections,
    teams,
    programs,
    referee,
    hall,
    stages,
    doubles,
    seasons,
    ladder,
    league,
    chess,
    rating_lists,
    undoing,
    statuses,
    entries,
    directors,
    backups,
    self_test,
)
COMMANDS = {each.name: each for module in _MODULES for each in vars(module).values() if isinstance(each, Command)}
