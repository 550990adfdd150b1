"""Make a second tournament of a file's teams, with the players and games of the first."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.core.work import Work
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import line_ups, matches
from tdapp.director.setup import event
from tdapp.engine.game.results import BY_CODE
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count
from tdapp.exchange.base.records import GameRecord, RoundRecord, TeamsRecord, TournamentRecord
from tdapp.models.play import Round, SitOut, SitOutKind
from tdapp.models.tournament import Entry, Member, Stage

_SHARED = ("rounds", "komi", "handicap_komi", "handicap_ceiling", "handicap_reduction", "handicap_threshold")


def import_teams(desk: Desk, record: TournamentRecord, individual_id: int, players: Sequence[int]) -> None:
    """``players`` has the id of each of the record's players."""
    assert record.teams is not None
    with desk.command() as work:
        source, individual = record.teams, work.get(Stage, individual_id)
        settings = {key: individual.settings[key] for key in _SHARED}
        settings |= {"boards": str(source.boards), "placement": ",".join(source.placement)}
        name = f"{individual.tournament.name} (teams)"
        stage_id = event.add_tournament(desk, Preset(name, "swiss", record.profile, settings=settings), name=name)
        work.get(Stage, stage_id).tournament.game_rules = dict(record.game_rules)
        entries = [
            Entry(
                tournament_id=read_rules(desk, stage_id).tournament_id,
                name=team.name,
                attendance=Attendance.HERE,
                members=[Member(player_id=players[player], position=n) for n, player in enumerate(team.members)],
            )
            for team in source.teams
        ]
        work.session.add_all(entries)
        work.session.flush()
        found = [_matches(source, number, round_) for number, round_ in enumerate(record.rounds, 1)]
        while found and not found[-1]:
            found.pop()
        for number, meetings in enumerate(found, 1):
            round_ = matches.round_row(work.session, stage_id, number)
            _import_round(work, round_, source, meetings, [entry.id for entry in entries], players)
        matches.fix_placements(desk, stage_id)
        work.warnings.append(
            f"The file's {count(len(entries), 'team')} are ranked in a second tournament, {name}, with the same "
            "players. It has its own copy of the results, so a correction must be made in both."
        )
        sizes = [len(games) for meetings in found for games in meetings.values()]
        if outside := sum(len(round_.games) for round_ in record.rounds) - sum(sizes):
            work.warnings.append(f"Not part of a team match, and left out of {name}: {count(outside, 'game')}.")
        if empty := len(sizes) * source.boards - sum(sizes):
            work.warnings.append(f"With no game in the file, and so with no result in {name}: {count(empty, 'board')}.")


def _matches(source: TeamsRecord, number: int, round_: RoundRecord) -> dict[tuple[int, int], dict[int, GameRecord]]:
    """The games of each two teams that met, by board. The first team has White on the highest of them."""
    seats = {
        player: (team, board)
        for team, each in enumerate(source.teams)
        for board, player in enumerate(each.line_ups[number - 1])
        if player is not None
    }
    met: dict[frozenset[int], dict[int, GameRecord]] = defaultdict(dict)
    for game in round_.games:
        one, other = seats.get(game.first), seats.get(game.second)
        if one and other and one[1] == other[1]:
            met[frozenset((one[0], other[0]))][one[1]] = game
    found, busy = {}, set[int]()
    # A team whose players met those of several teams has its match with the one that it met most.
    for pair, games in sorted(met.items(), key=lambda item: -len(item[1])):
        if not pair & busy:
            busy |= pair
            top = games[min(games)]
            found[seats[top.first][0], seats[top.second][0]] = games
    return found


def _import_round(
    work: Work,
    round_: Round,
    source: TeamsRecord,
    meetings: Mapping[tuple[int, int], Mapping[int, GameRecord]],
    entries: Sequence[int],
    players: Sequence[int],
) -> None:
    round_.published = True
    in_order = sorted(meetings, key=lambda pair: min(game.table for game in meetings[pair].values()))
    for table, pair in enumerate(in_order, 1):
        match = matches.new_match(round_, Pairing(entries[pair[0]], entries[pair[1]], 0), table, source.boards)
        work.session.add(match)
        seated = list(zip(*(source.teams[team].line_ups[round_.number - 1] for team in pair), strict=True))
        line_ups.store(work.session, match, [[None if p is None else players[p] for p in board] for board in seated])
        for board, row in enumerate(match.games):
            if (game := meetings[pair].get(board)) is None:
                matches.set_result(row, BY_CODE["nr"])
                continue
            white = seated[board].index(game.first)
            row.handicap, row.komi = game.handicap, game.komi
            line_ups.give_white(row, white)
            matches.set_result(row, game.result.reversed() if white and game.result else game.result)
    playing = {team for pair in meetings for team in pair}
    work.session.add_all(
        SitOut(round_id=round_.id, entry_id=entry, kind=SitOutKind.UNASSIGNED)
        for team, entry in enumerate(entries)
        if team not in playing
    )
