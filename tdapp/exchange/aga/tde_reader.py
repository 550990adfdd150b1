"""Read an AGA tournament: register.tde, and the round files 1.tde, 2.tde... beside it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tdapp.engine.errors import BadFile, Refusal
from tdapp.engine.game.ranks import rating_of_aga
from tdapp.engine.game.rating_scales import RatingScale
from tdapp.engine.game.results import BY_CODE
from tdapp.engine.words import listing, tidy
from tdapp.exchange.aga import notation
from tdapp.exchange.aga.tde_lines import RegisterPlayer, bye_named_in, mark_of, read_game_line, read_register_line
from tdapp.exchange.aga.tde_register import FILE_NAME, RegisterText
from tdapp.exchange.base.days import read_days
from tdapp.exchange.base.problems import MOST_ROUNDS, Problems
from tdapp.exchange.base.records import GameRecord, PlayerRecord, RoundRecord, TournamentRecord
from tdapp.exchange.base.text import decode, read_bytes

WINNERS = {"w": BY_CODE["1-0"], "b": BY_CODE["0-1"], "?": None}
_HANDICAPS = {
    "MAX": {"handicap_ceiling": "9", "handicap_basis": "rank", "handicap_reduction": "0", "handicap_threshold": "9d"},
    "MIN": {"handicap_ceiling": "0"},
}
# A rank's gap weighs less than any gap in score, and more than a club, a colour or a draw up.
_LIKE_MEETS_LIKE = {
    "first_seeding": "adjacent",
    "later_seeding": "adjacent",
    "later_extra_key": "rating",
    "floor": "none",
    "draw_down_from": "bottom",
    "draw_up_from": "top",
    "handicap_weight": str(10**10),
    "draw_up_weight": str(10**7),
    "geography_weight": str(10**6),
}
_TELLING = re.compile(r"(?im)^[ \t]*##[ \t]*(TOURNEY|ROUNDS|RULES|HANDICAPS|BANDS?|BAND_BREAKS)\b")


def is_register(text: str) -> bool:
    """By a directive, or else by lines that start with an id and parse as players, where a list has a header."""
    if _TELLING.search(text):
        return True
    lines = [line for line in text[:20_000].split("\n") if line.strip() and not line.lstrip().startswith("#")][:20]
    return 2 * sum(map(_is_player, lines)) > len(lines) and _is_player(lines[0])


def starts_as_register(text: str) -> bool:
    """With a comment or an id, however faulty the rest."""
    return bool(re.match(r"\s*(#|\w*\d\w*[ \t]|\Z)", text))


def _is_player(line: str) -> bool:
    if not re.match(r"(?i)\s*((USA|TMP)\d+\s|[a-z]*\d+ +[^\t;,]+, [^\t;,]+(#|$))", line):
        return False
    try:
        read_register_line(line)
    except Refusal:
        return False
    return True


def files_in(folder: Path) -> tuple[Path | None, dict[int, Path]]:
    """The register, and the round files by number. DOS programs write their names in upper case."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".tde" and path.is_file())
    except OSError as error:
        raise Refusal(f"{folder} cannot be read: {error.strerror}.") from None
    found: dict[str | int, Path] = {}
    for path in paths:
        key = int(path.stem) if re.fullmatch("[0-9]{1,4}", path.stem) else path.name.lower()
        if found.setdefault(key, path) is not path and (isinstance(key, int) or key == FILE_NAME):
            raise BadFile(folder.name, [f"It has both {found[key].name} and {path.name}. Move one of them away."])
    return found.get(FILE_NAME), {key: path for key, path in found.items() if isinstance(key, int) and key}


def read_text(path: Path) -> tuple[str, tuple[str, ...]]:
    return decode(read_bytes(path), path.name)


def register_in(folder: Path) -> Path:
    path = files_in(folder)[0]
    if path is None:
        raise BadFile(folder.resolve().name, [f"The folder has no {FILE_NAME}."])
    return path


def rounds_beside(register: Path) -> list[tuple[str, str]]:
    """The name and text of each round file. A register under another name is a copy, and has none."""
    paths = files_in(register.parent)[1] if register.name.lower() == FILE_NAME else {}
    last = max(paths, default=0)
    if last > MOST_ROUNDS:
        raise BadFile(paths[last].name, [f"tdapp reads at most {MOST_ROUNDS} rounds."])
    if lacking := [f"{number}.tde" for number in range(1, last) if number not in paths]:
        raise BadFile(paths[last].name, [f"The folder has no {listing(lacking)}, which must come before it."])
    return [(paths[number].name, read_text(paths[number])[0]) for number in sorted(paths)]


def ids_with_games(round_files: Sequence[tuple[str, str]]) -> set[str]:
    ids: set[str] = set()
    for name, text in round_files:
        problems = Problems(name)
        for number, line in problems.numbered(text):
            with problems.at(number):
                ids.update((game.white, game.black) if (game := read_game_line(line)) else ())
        problems.refuse_if_any()
    return ids


def read_tde(text: str, name: str, round_files: Sequence[tuple[str, str]]) -> TournamentRecord:
    """Raises `BadFile` with every problem, and its line, of the first file that has any."""
    register, notices = RegisterText(text, name), list[str]()
    if not register.players and not register.directives:
        raise BadFile(name, ["It has neither players nor directives."])
    marks = register.marks()
    players = [_player(each, marks[each.id], register.line_of(each.id), notices) for each in register.players]
    positions = {player.id: position for position, player in enumerate(register.players)}
    rounds = []
    for number, (round_name, round_text) in enumerate(round_files, 1):
        games = _games(round_text, round_name, positions)
        named = [positions[id_] for id_ in map(bye_named_in, round_text.split("\n")) if id_ in positions]
        rounds.append(_with_sit_outs(number, games, named, players, notices))
    while rounds and not rounds[-1].games:
        notices.append(f"{round_files[len(rounds) - 1][0]} has no games, and is left out.")
        rounds.pop()
    notices += _unused(register, positions)
    start, end = read_days(register.directive("DATE") or "", notices)
    rules = tidy((register.directive("RULES") or "").partition("#")[0])
    return TournamentRecord(
        name=tidy(register.directive("TOURNEY") or ""),
        system="swiss" if register.directive("MCMAHON") is None else "mcmahon",
        profile="go",
        settings=_settings(register, notices),
        players=tuple(players),
        rounds=tuple(rounds),
        start_date=start,
        end_date=end,
        game_rules={"rules": rules} if rules else {},
        notices=tuple(notices),
        band_breaks=register.band_breaks,
        origin={"tde": {"register": text, "rounds": [round_text for _, round_text in round_files]}},
    )


def _player(player: RegisterPlayer, marks: Collection[str], line: int, notices: list[str]) -> PlayerRecord:
    rating = player.rating
    if rating is None:
        notices.append(
            f"Line {line}: {player.name} has the rating 0.0, which means unknown. Enter a rank; 30k suits a beginner."
        )
    elif rating >= 10:
        notices.append(f"Line {line}: {player.name} is entered as 9d, the strongest rank, for {player.strength}.")
    number = notation.member_number(player.id)
    return PlayerRecord(
        family_name=player.family_name,
        given_name=player.given_name,
        rank="" if rating is None else "9d" if rating >= 10 else notation.rank_of(rating),
        rating=None if rating is None or player.rank else rating_of_aga(rating),
        club=player.club,
        federation_ids={"aga": number} if number else {},
        skips=frozenset(int(mark[4:]) for mark in marks if mark[4:]),
        line=line,
        standby="BYE" in marks,
        withdrawn="DROP" in marks,
        origin={"tde": player.id},
    )


def _games(text: str, name: str, positions: Mapping[str, int]) -> tuple[GameRecord, ...]:
    problems, games = Problems(name), list[GameRecord]()
    seated: dict[str, int] = {}
    for number, line in problems.numbered(text):
        with problems.at(number):
            if (game := read_game_line(line)) is None:
                continue
            if strangers := [id_ for id_ in (game.white, game.black) if id_ not in positions]:
                raise Refusal(f"The register has no {' and no '.join(strangers)}.")
            if game.white == game.black:
                raise Refusal(f"{game.white} is both White and Black.")
            for id_ in (game.white, game.black):
                if seated.setdefault(id_, number) != number:
                    raise Refusal(f"{id_} already has a game on line {seated[id_]}.")
            white, black = positions[game.white], positions[game.black]
            games.append(GameRecord(len(games) + 1, white, black, game.handicap, WINNERS[game.winner], game.komi))
    problems.refuse_if_any()
    return tuple(games)


def _with_sit_outs(
    number: int, games: tuple[GameRecord, ...], named: Collection[int], players: list[PlayerRecord], notices: list[str]
) -> RoundRecord:
    """A round file says nothing of those who did not play, unless a comment names the bye."""
    if not games:
        return RoundRecord()
    playing = RoundRecord(games).placed
    left = [at for at, player in enumerate(players) if at not in playing and number not in player.skips]
    due = [at for at in left if not players[at].withdrawn and not players[at].standby]
    byes = [at for at in left if at in named] or (due if len(due) == 1 else [])
    if unexplained := [players[at].name for at in due if at not in byes]:
        notices.append(f"Round {number} has no game and no DROP for {listing(unexplained)}, who count as absent.")
    for at in left:
        if at not in byes and (at in due or players[at].withdrawn):
            players[at] = replace(players[at], skips=players[at].skips | {number})
    return RoundRecord(games, tuple(byes))


def _settings(register: RegisterText, notices: list[str]) -> dict[str, str]:
    is_mcmahon = register.directive("MCMAHON") is not None
    settings = {"rating_scale": RatingScale.AGA.value} | ({"bar": "auto"} if is_mcmahon else {})
    first_words = {each.key.upper(): "".join(each.words[:1]) for each in register.directives}
    if "ROUNDS" in first_words:
        settings["rounds"] = first_words["ROUNDS"]
    if (handicaps := first_words.get("HANDICAPS")) is not None:
        settings |= _HANDICAPS.get(handicaps.upper(), {})
        if handicaps.upper() not in _HANDICAPS:
            notices.append(f'HANDICAPS should be MAX or MIN, not "{handicaps}". Check the handicap settings.')
    if any(player.club for player in register.players):
        settings["same_club"] = "avoid"
    has_handicaps = (handicaps or "").upper() == "MAX"
    if has_handicaps or register.band_breaks:
        settings |= _LIKE_MEETS_LIKE
        notices.append(
            f"It is set up as a {'McMahon' if is_mcmahon else 'Swiss'} in which players on the same score meet their "
            f"neighbours in strength, {'with full handicap' if has_handicaps else 'since the register has bands'}. "
            "Ratings are on the AGA's scale. The settings change any of this."
        )
    if "FORCE_ROUND_ROBIN" in first_words or first_words.get("PAIR", "").upper() == "ROUND_ROBIN":
        notices.append("The register asks for a round robin. It is paired as a Swiss, which avoids rematches.")
    return settings


def _unused(register: RegisterText, ids: Collection[str]) -> list[str]:
    notices = [
        f"{directive.key} names {listing(strangers)}, who is not in the register."
        for directive in register.directives
        if directive.mark and (strangers := [word for word in directive.words if notation.normal_id(word) not in ids])
    ]
    # A stray word is often the rest of a club's name, or a mistyped DROP.
    if stray := [
        f"{flag} on line {register.line_of(player.id)}"
        for player in register.players
        for flag in player.flags
        if "=" not in flag and not mark_of(flag)
    ]:
        notices.append(f"These flags are kept, but have no effect: {listing(stray)}.")
    return notices
