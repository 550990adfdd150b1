"""The event's library of games, and choosing the game of a round."""

import hashlib
import itertools
from collections.abc import Sequence

from sqlalchemy import delete, select

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.programs.game_files import GameFile, built_in_game, built_in_games
from tdapp.director.reading.chosen_games import GameRow, game_of_round, games_by_round
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.engine.errors import Refusal
from tdapp.engine.game.referee_settings import REFEREE_KEYS
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.words import count, fold, listing, tidy
from tdapp.models.programs import ChosenGame, LibraryGame
from tdapp.models.tournament import Placement, Stage


def games(desk: Desk) -> list[GameRow]:
    with desk.reading() as session:
        return sorted(map(GameRow.of, session.scalars(select(LibraryGame))), key=lambda game: fold(game.name))


def on_offer(desk: Desk) -> dict[str, int]:
    """The games that can be chosen, with their numbers of roles: the library's, and then the other built-in ones."""
    own = {game.name: game.seats for game in games(desk)}
    return own | {name: len(built_in_game(name).description.seats) for name in built_in_games() if name not in own}


def rules_text(desk: Desk, name: str) -> str:
    with desk.reading() as session:
        return session.get_one(LibraryGame, _named(desk, name).id).text


def chosen_game(desk: Desk, stage_id: int, round_number: int) -> GameRow | None:
    with desk.reading() as session:
        return game_of_round(session, stage_id, round_number)


def rounds_of(desk: Desk, stage_id: int, game: GameRow) -> list[int]:
    rounds = range(1, read_stage(desk, stage_id).snapshot.settings.rounds + 1)
    return [number for number in rounds if chosen_game(desk, stage_id, number) == game]


def add_game(desk: Desk, file: GameFile) -> str:
    """Returns its name in the library. Other rules under a name that is taken get a number, and replace nothing."""
    with desk.command() as work:
        known, described = games(desk), file.description
        digest = hashlib.blake2b(described.sentences.encode(), digest_size=16).hexdigest()
        if same := next((game for game in known if game.digest == digest), None):
            work.warnings.append(f"The library has these rules already, as {same.name}.")
            return same.name
        stem, taken = tidy(file.name)[:60] or "game", {fold(game.name) for game in known}
        names = (f"{stem} ({n})" if n > 1 else stem for n in itertools.count(1))
        name = next(name for name in names if fold(name) not in taken)
        work.session.add(
            LibraryGame(
                name=name,
                text=file.text,
                digest=digest,
                roles=list(described.roles),
                seats=len(described.seats),
                warnings=list(described.warnings),
                extents=dict(file.extents),
            )
        )
        if name != stem:
            work.warnings.append(f"The library has another {stem}, so this one is {name}.")
        work.label = f"Add the game {name}"
        return name


def add_games(desk: Desk, files: Sequence[GameFile]) -> list[str]:
    with desk.command() as work:
        known, names = {game.name for game in games(desk)}, [add_game(desk, file) for file in files]
        work.label = f"Add to the library: {listing(name for name in dict.fromkeys(names) if name not in known)}"
        return names


def remove_game(desk: Desk, name: str) -> None:
    """The records of its matches keep their own copy of the rules."""
    with desk.command() as work:
        game, stages = _named(desk, name), {ref.id: ref.name for ref in event.stages(desk)}
        if use := work.session.scalar(select(ChosenGame).filter_by(game_id=game.id)):
            raise Refusal(
                f"{game.name} is the game of round {use.round_number} in {stages[use.stage_id]}, so it stays."
            )
        work.session.execute(delete(LibraryGame).filter_by(id=game.id))
        work.label = f"Remove the game {game.name}"


def choose_game(desk: Desk, stage_id: int, name: str, round_number: int, *, override: bool = False) -> None:
    """For that round, and for the rounds to come that have no game of their own. A built-in game joins the library."""
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        refuse_unless_programs(data)
        if not 1 <= round_number <= max(data.snapshot.settings.rounds, 1):
            raise Refusal(f"There is no round {round_number}.")
        if name in built_in_games() and name not in (game.name for game in games(desk)):
            name = add_game(desk, built_in_game(name))
        game, old = _named(desk, name), game_of_round(work.session, stage_id, round_number)
        if game == old:
            return
        _make_way(desk, work, data, game, round_number, override)
        # Later rounds that are drawn keep the game that they were drawn for.
        if round_number < len(data.snapshot.rounds) and (kept := chosen_game(desk, stage_id, round_number + 1)):
            _store(work, stage_id, round_number + 1, kept)
        _store(work, stage_id, round_number, game)
        is_last = len(games_by_round(work.session, stage_id)) == round_number
        work.label = f"Play {game.name} {'from' if is_last else 'in'} round {round_number}"


def refuse_unless_programs(data: StageData) -> None:
    if not data.rules.profile.refereed:
        raise Refusal("This is not a tournament of programs. Create one with a Programs preset, or --game programs.")
    if not data.system.suits(data.rules.profile):
        raise Refusal(f"tdapp referees rounds of single programs, and the system {data.system.label} has none.")


def _named(desk: Desk, name: str) -> GameRow:
    if found := next((game for game in games(desk) if fold(game.name) == fold(name)), None):
        return found
    raise Refusal(f'The library has no game "{name}". These can be chosen: {listing(on_offer(desk), most=30)}.')


def _store(work: Work, stage_id: int, number: int, game: GameRow) -> None:
    work.session.execute(delete(ChosenGame).filter_by(stage_id=stage_id, round_number=number))
    work.session.add(ChosenGame(stage_id=stage_id, round_number=number, game_id=game.id))
    work.session.flush()


def _make_way(desk: Desk, work: Work, data: StageData, game: GameRow, number: int, override: bool) -> None:
    round_, roles = data.snapshot.round(number), f"{game.name} is for {count(game.seats, 'program')}"
    if round_.matches and all(match.is_over for match in round_.matches):
        raise Refusal(f"Round {number} has been played. Choose the game for a later round, or clear its results.")
    if not data.system.seats(game.seats):
        _change_system(desk, work, data, game.seats, roles, override)
    elif any(len(match.sides) != game.seats for match in round_.matches):
        if round_.published:
            raise Refusal(f"{roles}, which does not fit the matches of round {number}. Withdraw the round first.")
        drawing.discard_draft(desk, data.rules.stage_id)
        work.warnings.append(f"{roles}, so the draft of round {number} has been discarded.")
    elif any(match.has_result for match in round_.matches):
        work.object([f"Round {number} has results from another game, and they will stand."], override=override)


def _change_system(desk: Desk, work: Work, data: StageData, seats: int, roles: str, override: bool) -> None:
    system, stage_id = next(system for system in SYSTEMS.values() if system.seats(seats)), data.rules.stage_id
    cause = f"{roles}, and {data.system.label} has matches of two."
    if data.snapshot.published:
        raise Refusal(f"{cause} Add a stage or a section with the system {system.label} for it.")
    work.object([f"{cause} This stage will change to the system {system.label}."], override=override)
    if data.snapshot.rounds:
        drawing.discard_draft(desk, stage_id)
    work.session.execute(delete(Placement).filter_by(stage_id=stage_id))
    stage = work.get(Stage, stage_id)
    kept = {key: stage.settings[key] for key in ("seed", *REFEREE_KEYS) if key in stage.settings}
    stage.system, stage.settings, stage.arranged = system.name, system.defaults.changed(kept).as_text(), False
