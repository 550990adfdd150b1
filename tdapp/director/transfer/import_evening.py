"""Fill an imported evening of rotating partners with its matches and its knock-outs."""

from collections.abc import Mapping, Sequence

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import Preset
from tdapp.director.core.work import Work
from tdapp.director.people.registration import new_entry
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds import drawing, matches
from tdapp.director.rounds.progress import is_finished, missing_results
from tdapp.director.setup import event, stages
from tdapp.engine.errors import Refusal
from tdapp.engine.game.results import Result
from tdapp.engine.stage.matchplay import games_of
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.words import count
from tdapp.exchange.kickertool.reader import BracketRecord, DoublesRound, EveningRecord, Team
from tdapp.models.play import Match
from tdapp.models.tournament import Entry, Member, Placement


def import_evening(desk: Desk, record: EveningRecord, stage_id: int, ids: Sequence[int]) -> None:
    """``ids`` are the entries of the record's players. Its rounds are in the stage already, without their matches."""
    with desk.command() as work:
        for number, round_record in enumerate(record.rounds, 1):
            assert isinstance(round_record, DoublesRound)
            round_ = matches.round_row(work.session, stage_id, number)
            for played in round_record.matches:
                row = matches.new_match(round_, Pairing.of([[ids[p] for p in team] for team in played.teams]), None)
                matches.set_results(row, played.sets or [None])
                work.session.add(row)
        matches.fix_placements(desk, stage_id)
        brackets = [bracket for bracket in record.brackets if bracket.after_round == len(record.rounds) > 0]
        if brackets and missing_results(desk, stage_id):
            work.warnings.append("The knock-out is left out, since a match of the rounds before it has no result.")
        elif brackets:
            event.finish_early(desk, stage_id)
            _play(desk, work, brackets[0], *_next_stage(desk, work, stage_id, brackets[0], ids))
            for bracket in brackets[1:]:
                _play(desk, work, bracket, *_side_event(desk, work, record, bracket, ids))
        for players, attendance in ((record.paused, Attendance.PAUSED), (record.removed, Attendance.WITHDRAWN)):
            for player in players:
                work.get(Entry, ids[player]).attendance = attendance


def _next_stage(
    desk: Desk, work: Work, source: int, bracket: BracketRecord, ids: Sequence[int]
) -> tuple[int, dict[int, Team]]:
    """Returns the stage, and its teams by the entries that they go by."""
    going = {ids[player] for team in bracket.seeds.values() for player in team}
    rule = Qualifying(0, added=tuple(sorted(going)))
    stage_id = stages.add_stage(desk, source, bracket.system, rule, name=bracket.name, settings=bracket.settings)
    for seed, (first, second) in bracket.seeds.items():
        work.session.add(Placement(stage_id=stage_id, entry_id=ids[first], seed=seed, pool=0, number=seed))
        work.session.add(Placement(stage_id=stage_id, entry_id=ids[second], seed=seed))
    return stage_id, {ids[team[0]]: team for team in bracket.seeds.values()}


def _side_event(
    desk: Desk, work: Work, record: EveningRecord, bracket: BracketRecord, ids: Sequence[int]
) -> tuple[int, dict[int, Team]]:
    """A tournament has one line of stages, so a second bracket becomes a side event for pairs."""
    name = bracket.name or "Second knock-out"
    stage_id = event.add_tournament(
        desk, Preset(name, bracket.system, record.profile, settings=bracket.settings), name=name
    )
    teams = {}
    for seed, team in bracket.seeds.items():
        first, second = (work.get(Entry, ids[player]).members[0].player for player in team)
        entry = new_entry(read_rules(desk, stage_id).tournament_id, first, checked_in=True)
        entry.members.append(Member(player=second, position=1))
        work.session.add(entry)
        work.session.flush()
        work.session.add(Placement(stage_id=stage_id, entry_id=entry.id, pool=0, number=seed))
        teams[entry.id] = team
    return stage_id, teams


def _play(desk: Desk, work: Work, bracket: BracketRecord, stage_id: int, teams: Mapping[int, Team]) -> None:
    """Draw round after round, and give each match the result that the file has for those two teams."""
    left = [match for match in bracket.matches if match.sets]
    while not (is_finished(desk, stage_id) or missing_results(desk, stage_id)):
        drawing.draw_and_publish(desk, stage_id)
        data = read_stage(desk, stage_id)
        for match in data.snapshot.rounds[-1].matches:
            sides = [set(teams[entry]) for entry in match.entrants]
            played = next((m for m in left if list(map(set, m.teams)) in (sides, sides[::-1])), None)
            if played is not None:
                sets: list[Result] = [r if set(played.teams[0]) == sides[0] else r.reversed() for r in played.sets]
                try:
                    games = games_of(sets, data.system.match_format(data.snapshot, match.slot), data.rules.profile, 1)
                except Refusal as refusal:
                    work.warnings.append(f"{data.versus(match.sides)} has no result. {refusal}")
                else:
                    matches.set_results(work.get(Match, match.id), games)
                    left.remove(played)
    if left:
        name = read_rules(desk, stage_id).name
        work.warnings.append(f"{name} is imported as far as it fits the bracket, without {count(len(left), 'result')}.")
