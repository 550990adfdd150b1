"""What a chess report holds beyond players and games: pairing numbers, forbidden pairs and penalties."""

from collections.abc import Sequence

from tdapp.director.desk import Work, now
from tdapp.engine.words import listing, points
from tdapp.exchange.records import TournamentRecord
from tdapp.models.rulings import Ruling, RulingKind
from tdapp.models.tournament import ApartGroup, ApartMember, Placement, Stage


def import_facts(work: Work, record: TournamentRecord, stage: Stage, ids: Sequence[int]) -> None:
    """``ids`` are the entries of the record's players."""
    session = work.session
    for entry, player in zip(ids, record.players, strict=True):
        if player.number:
            # The numbers must outlast a start before round 1.
            stage.arranged = True
            session.add(Placement(stage_id=stage.id, entry_id=entry, pool=0, number=player.number))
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
