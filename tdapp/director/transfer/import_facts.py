"""What a file holds beyond players and games: pairing numbers, start scores, places, forbidden pairs and penalties."""

from collections import defaultdict
from collections.abc import Sequence

from tdapp.director.core.work import Work, now
from tdapp.director.reading.stage_rows import PLAY_OFF
from tdapp.engine.words import listing, points
from tdapp.exchange.base.records import TournamentRecord
from tdapp.models.rulings import Ruling, RulingKind
from tdapp.models.tournament import ActionEntry, ApartGroup, ApartMember, Placement, Stage, StageAction


def import_facts(work: Work, record: TournamentRecord, stage: Stage, ids: Sequence[int]) -> None:
    """``ids`` are the entries of the record's players."""
    session = work.session
    for entry, player in zip(ids, record.players, strict=True):
        if player.number:
            # The numbers must outlast a start before round 1.
            stage.arranged = True
            session.add(Placement(stage_id=stage.id, entry_id=entry, pool=0, number=player.number))
        elif player.start_rank is not None and record.rounds:
            session.add(Placement(stage_id=stage.id, entry_id=entry, start_rank=player.start_rank))
    if record.order:
        entries, details = [ActionEntry(entry_id=ids[at]) for at in record.order], {"how": "the imported table"}
        session.add(StageAction(stage_id=stage.id, at=now(), kind=PLAY_OFF, details=details, entries=entries))
    for apart in record.apart:
        name = listing(dict.fromkeys(record.players[member].family_name for member in apart.members), most=3)
        group = ApartGroup(tournament_id=stage.tournament_id, name=name, never=True, rounds=sorted(apart.rounds))
        session.add(group)
        session.flush()
        session.add_all(ApartMember(group_id=group.id, entry_id=ids[member]) for member in apart.members)
    session.add_all(
        Ruling(
            stage_id=stage.id,
            entry_id=ids[penalty.player],
            kind=RulingKind.PENALTY,
            at=now(),
            text=f"Penalty of {points(penalty.points)} for {record.players[penalty.player].name}",
            reason="as the imported file says",
            amount=penalty.points,
            round_number=penalty.round,
        )
        for penalty in record.penalties
    )


def irregularities(record: TournamentRecord) -> list[str]:
    """Rematches and second byes, which a Swiss does not have. They are kept, since they were played."""
    met: dict[tuple[int, ...], list[int]] = defaultdict(list)
    byes: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for number, round_ in enumerate(record.rounds, 1):
        for game in (game for game in round_.games if not (game.result and game.result.forfeit)):
            met[tuple(sorted((game.first, game.second)))].append(number)
        for player in round_.byes:
            byes[player,].append(number)
    notices = []
    for what, found in (("The file has a rematch", met), ("The file gives a second pairing bye", byes)):
        cases = [
            f"{' against '.join(record.players[player].name for player in players)} in rounds {listing(rounds)}"
            for players, rounds in found.items()
            if rounds[1:]
        ]
        notices += [f"{what}: {listing(cases, most=12)}."] if cases else []
    return notices
