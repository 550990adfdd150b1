"""Put another player in one match of rotating partners."""

from tdapp.director.core.desk import Desk
from tdapp.director.play.repairs import by_hand, refuse_the_absent
from tdapp.director.reading.stage import StageData, read_stage
from tdapp.director.rounds import matches
from tdapp.director.rounds.pairings import Seat, round_view
from tdapp.engine.errors import Refusal
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import Pairing
from tdapp.engine.words import at_table
from tdapp.models.play import Match, SitOutKind


def choices(desk: Desk, match_id: int) -> tuple[list[Seat], list[tuple[Seat, str]]]:
    """Those in the match, and those who could come in, with what they are doing. The free and least played lead."""
    data, round_, match = _find(desk, match_id)
    view = round_view(desk, data.rules.stage_id, round_.number)
    everything = [each for earlier in data.snapshot.rounds for each in earlier.matches]
    seats = [seat for row in view.matches for side in row.seats for seat in side.each]
    by_entry = {seat.entry: seat for seat in (*seats, *(bye.seat for bye in view.byes), *view.waiting, *view.absent)}

    def doing(entry: int) -> tuple[int, str]:
        if open_ := [each for each in everything if entry in each.entrants and not each.is_over]:
            return 3 - (open_[0].table is None), at_table(open_[0].table).capitalize()
        return (1, "Has played") if entry in round_.playing else (0, "Bye" if entry in round_.byes else "Free")

    others = [entry for entry, seat in by_entry.items() if entry not in match.entrants and not seat.is_away]
    others.sort(key=lambda entry: (doing(entry)[0], sum(entry in each.entrants for each in everything)))
    return [by_entry[entry] for entry in match.entrants], [(by_entry[entry], doing(entry)[1]) for entry in others]


def plan_substitute(desk: Desk, match_id: int, leaving: int, coming: int) -> tuple[str, Pairing]:
    """The match as it would be, and its sides in words."""
    data, round_, match = _find(desk, match_id)
    if leaving not in match.entrants or coming in match.entrants:
        raise Refusal("Choose one player who is in the match, and one who is not.")
    if data.entrant(coming).id not in data.snapshot.by_id:
        raise Refusal(f"{data.name(coming)} is not in {data.rules.name}.")
    if not match.has_result:
        refuse_the_absent(data, round_, [coming])
    sides = [[coming if entry == leaving else entry for entry in side] for side in match.sides]
    review = data.round_system.review(data.snapshot, round_.number, [coming])
    return data.versus(sides), by_hand(review.explain_match(sides, 0))


def substitute(desk: Desk, match_id: int, leaving: int, coming: int, *, override: bool = False) -> None:
    """One who has a match in the round then has two."""
    with desk.command() as work:
        data, round_, match = _find(desk, match_id)
        _, pairing = plan_substitute(desk, match_id, leaving, coming)
        objections = [f"The match has a result, which would count for {data.name(coming)}."] if match.has_result else []
        work.object(objections, override=override)
        row = work.get(Match, match_id)
        assert row.round is not None
        matches.rewrite(data, row, pairing)
        matches.clear_sit_outs(work.session, row.round, [coming])
        still_plays = any(leaving in other.entrants for other in round_.matches if other is not match)
        if data.entrant(leaving).is_due(round_.number) and not still_plays:
            bye = data.round_system.review(data.snapshot, round_.number).explain_bye(leaving)
            matches.add_bye(work.session, row.round, bye, SitOutKind.CHOSEN_BYE)
        matches.fix_placements(desk, row.stage_id)
        work.label = f"Round {round_.number}: {data.name(coming)} plays in place of {data.name(leaving)}"


def _find(desk: Desk, match_id: int) -> tuple[StageData, snap.Round, snap.Match]:
    with desk.reading() as session:
        row = session.get(Match, match_id)
        if row is None:
            raise Refusal(f"There is no match {match_id}.")
        data = read_stage(desk, row.stage_id)
    data.rules.require(Action.SUBSTITUTE)
    return data, *next((r, match) for r in data.snapshot.rounds for match in r.matches if match.id == match_id)
