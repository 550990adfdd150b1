"""Change a round by hand. Each is one undo step, and leaves every other table alone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tdapp.director.core.desk import Desk
from tdapp.director.core.work import Work
from tdapp.director.play import arranging
from tdapp.director.play.attendance import set_attendance, set_skip
from tdapp.director.play.results import enter_result
from tdapp.director.reading.stage import StageData, read_rules, read_stage
from tdapp.director.rounds import drawing, matches
from tdapp.director.rounds.clashes import refuse_clashes
from tdapp.engine.errors import Refusal
from tdapp.engine.game.ranks import MOST_STONES
from tdapp.engine.stage import snapshot as snap
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.proposal import Ban, Bye, Flag, Pairing
from tdapp.engine.text import say, say_n
from tdapp.engine.words import at_table, listing, round_and_table
from tdapp.models.play import Match, SitOutKind

_BY_HAND = say("The director made this game.")


@dataclass(frozen=True)
class Swap:
    """What exchanging two players would give."""

    games: tuple[tuple[snap.Match, Pairing], ...]
    bye: Bye | None
    left_waiting: tuple[int, ...]

    @property
    def flags(self) -> list[Flag]:
        return [*(flag for _, pairing in self.games for flag in pairing.flags), *(self.bye.flags if self.bye else ())]


def plan_swap(desk: Desk, stage_id: int, round_number: int, one: int, other: int) -> Swap:
    """Either player may have a game, have the bye, or be waiting. Two opponents exchange colours."""
    data = read_stage(desk, stage_id)
    if Action.ARRANGE in data.rules.actions:
        return Swap((), None, ())
    round_ = data.drawn_round(round_number)
    exchange = {one: other, other: one}
    # Of a substitute's two matches, it is the one still to be played that changes.
    on = exchange.keys() & {entry for match in round_.matches if not match.is_over for entry in match.entrants}
    touched = [
        match for match in round_.matches if (exchange.keys() - on if match.is_over else on) & set(match.entrants)
    ]
    if one == other or not (touched or (one in round_.byes) != (other in round_.byes)):
        raise Refusal(say("Choose two different players, at least one of whom has a game or the bye."))
    refuse_the_absent(data, round_, exchange.keys() - round_.placed)
    _refuse_finished(touched)
    joining = tuple(sorted(exchange.keys() - round_.placed))
    review = desk.remember(
        ("review", stage_id, round_number, joining),
        lambda _: data.round_system.review(data.snapshot, round_number, joining),
    )
    games = []
    for match in touched:
        if Action.CHANGE_OPPONENTS not in data.rules.actions:
            sides = [[exchange.get(entry, entry) for entry in side] for side in match.sides]
            games.append((match, by_hand(review.explain_match(sides, 0))))
            continue
        first, second = (exchange.get(entry, entry) for entry in match.entrants)
        opponents = {first, second} == exchange.keys()
        pairing = review.explain(first, second, match.games[0].handicap) if opponents else review.arrange(first, second)
        games.append((match, pairing if opponents else by_hand(pairing)))
    # Whoever gives way because they have left gets neither the bye nor a place among those who wait.
    staying = {entry: out for entry, out in exchange.items() if data.entrant(out).is_due(round_number)}
    bye = next((review.explain_bye(out) for entry, out in staying.items() if entry in round_.byes), None)
    return Swap(tuple(games), bye, tuple(staying[entry] for entry in joining if entry in staying))


def swap_players(desk: Desk, stage_id: int, round_number: int, one: int, other: int, *, override: bool = False) -> None:
    if Action.ARRANGE in read_rules(desk, stage_id).actions:
        arranging.swap(desk, stage_id, one, other, override=override)
        return
    with desk.command() as work:
        data, swap = read_stage(desk, stage_id), plan_swap(desk, stage_id, round_number, one, other)
        _weigh(work, swap.flags, override)
        round_ = matches.round_row(work.session, stage_id, round_number)
        matches.clear_sit_outs(work.session, round_, [one, other])
        for match, pairing in swap.games:
            matches.rewrite(data, work.get(Match, match.id), pairing)
        if swap.bye:
            matches.add_bye(work.session, round_, swap.bye, SitOutKind.PAIRING_BYE)
        matches.leave_waiting(work.session, round_, swap.left_waiting)
        matches.fix_placements(desk, stage_id)
        if round_.published:
            refuse_clashes(desk, stage_id, round_number)
        work.label = say(
            "Round {round}: swap {one} and {other}", round=round_number, one=data.name(one), other=data.name(other)
        )


def plan_game(desk: Desk, stage_id: int, round_number: int, one: int, other: int) -> Pairing:
    data = read_stage(desk, stage_id)
    round_ = _open_round(desk, stage_id, round_number)
    if one == other:
        raise Refusal(say("A game needs two different players."))
    if busy := [data.name(entry) for entry in (one, other) if entry in round_.playing]:
        raise Refusal(
            say_n(
                "{names} already has a game in round {round}. Unpair it first.",
                "{names} already have a game in round {round}. Unpair them first.",
                len(busy),
                names=listing(busy),
                round=round_number,
            )
        )
    refuse_the_absent(data, round_, {one, other} - round_.placed)
    return by_hand(data.round_system.review(data.snapshot, round_number, (one, other)).arrange(one, other))


def pair_by_hand(desk: Desk, stage_id: int, round_number: int, one: int, other: int, *, override: bool = False) -> None:
    """Before a draw, this fixes a game and the rest is drawn around it. Either player may hold the bye."""
    with desk.command() as work:
        data, pairing = read_stage(desk, stage_id), plan_game(desk, stage_id, round_number, one, other)
        _weigh(work, pairing.flags, override)
        matches.add_matches(work, data, matches.round_row(work.session, stage_id, round_number), [pairing])
        matches.fix_placements(desk, stage_id)
        if data.snapshot.round(round_number).published:
            refuse_clashes(desk, stage_id, round_number)
        work.label = say(
            "Round {round}: pair {one} with {other}", round=round_number, one=data.name(one), other=data.name(other)
        )


def give_bye(desk: Desk, stage_id: int, round_number: int, entry: int, *, override: bool = False) -> None:
    """Give a player a bye by hand. If they have a game, the opponent is left waiting."""
    with desk.command() as work:
        data, round_ = read_stage(desk, stage_id), _open_round(desk, stage_id, round_number)
        refuse_the_absent(data, round_, {entry} - round_.placed)
        bye = data.round_system.review(data.snapshot, round_number, (entry,)).explain_bye(entry)
        _weigh(work, bye.flags, override)
        if entry in round_.playing:
            unpair(desk, stage_id, round_number, [entry])
        matches.add_bye(
            work.session, matches.round_row(work.session, stage_id, round_number), bye, SitOutKind.CHOSEN_BYE
        )
        matches.fix_placements(desk, stage_id)
        work.label = say("Round {round}: give {name} a bye", round=round_number, name=data.name(entry))


def unpair(desk: Desk, stage_id: int, round_number: int, entries: Collection[int]) -> None:
    """Take away the games and byes of these players. They and their opponents are left waiting."""
    with desk.command() as work:
        round_ = read_stage(desk, stage_id).drawn_round(round_number)
        games = [match for match in round_.matches if set(match.entrants) & set(entries)]
        byes = [entry for entry in round_.byes if entry in entries]
        _refuse_finished(games)
        matches.delete_matches(work.session, (match.id for match in games))
        freed = [*byes, *(entry for match in games for entry in match.entrants)]
        matches.leave_waiting(work.session, matches.round_row(work.session, stage_id, round_number), freed)
        matches.fix_placements(desk, stage_id)
        undone = [say_n("{n} game", "{n} games", len(games))] if games else []
        if byes:
            undone.append(say("the bye"))
        work.label = say("Round {round}: unpair {games}", round=round_number, games=listing(undone))


def change_game(desk: Desk, match_id: int, *, swap_colours: bool = False, handicap: int | None = None) -> None:
    """Change a game's colours or its handicap. A result stays with the player who earned it."""
    with desk.command() as work:
        row = work.get(Match, match_id)
        assert row.round is not None
        data, number = read_stage(desk, row.stage_id), row.round.number
        match = next(match for match in data.snapshot.round(number).matches if match.id == match_id)
        game = match.games[0]
        stones = game.handicap if handicap is None else handicap
        if not 0 <= stones <= MOST_STONES * data.rules.profile.has_handicap:
            raise Refusal(say("A handicap is from 0 to {most} stones, in a game that has handicaps.", most=MOST_STONES))
        if not swap_colours and stones == game.handicap:
            return
        sides = match.sides[::-1] if swap_colours else match.sides
        matches.rewrite(data, row, data.round_system.review(data.snapshot, number).explain_match(sides, stones))
        if swap_colours:
            turned = [each.result and each.result.reversed() for each in match.games]
            matches.set_results(row, turned, provisional=match.games[-1].provisional)
        changes = [say("exchange colours")] if swap_colours else []
        if stones != game.handicap:
            changes.append(say("handicap {stones}", stones=stones))
        work.label = say("{game}: {changes}", game=round_and_table(number, match.table), changes=listing(changes))


def no_shows(
    desk: Desk, stage_id: int, entries: Sequence[int], *, withdraw: bool, waived: Collection[Ban] = ()
) -> None:
    """Mark players absent from the round in play, and find their opponents new games.

    An opponent for whom nobody is free wins by forfeit instead.
    """
    with desk.command() as work:
        data = read_stage(desk, stage_id)
        data.rules.require(Action.CHANGE_OPPONENTS)
        number = data.snapshot.published
        round_ = data.drawn_round(number)
        games = [match for match in round_.matches if set(match.entrants) & set(entries)]
        _refuse_finished(games)
        if not games:
            raise Refusal(say("Choose the players who have a game in round {round} and have not come.", round=number))
        stranded = {entry for match in games for entry in match.entrants} - set(entries)
        partners = data.snapshot.free(number) or drawing.bye_holders(desk, stage_id, number)
        absent = list(entries)
        if len(stranded) == 1 and not partners:
            [match] = [match for match in games if stranded & set(match.entrants)]
            first_came = match.entrants[0] in stranded
            enter_result(desk, match.id, "+-" if first_came else "-+")
            absent.remove(match.entrants[first_came])
            work.warnings.append(
                say("Nobody is free to play {name}, who wins by forfeit.", name=data.name(min(stranded)))
            )
            stranded = set()
        if absent:
            unpair(desk, stage_id, number, absent)
            set_skip(desk, stage_id, absent, number, skip=True)
        if withdraw:
            set_attendance(desk, stage_id, entries, snap.Attendance.WITHDRAWN)
        if stranded and Action.DRAW in data.rules.actions:
            drawing.draw(desk, stage_id, round_number=number, waived=waived)
        names = listing(map(data.name, entries), most=3)
        if withdraw:
            work.label = say("Round {round}: {names} did not come, and withdrew", round=number, names=names)
        else:
            work.label = say("Round {round}: {names} did not come", round=number, names=names)


def _open_round(desk: Desk, stage_id: int, number: int) -> snap.Round:
    """A round that games can be added to: a published one, or the next."""
    data = read_stage(desk, stage_id)
    data.rules.require(Action.ADD_GAMES)
    if number > data.snapshot.published and number != drawing.next_round(desk, stage_id):
        raise Refusal(say("Round {next} comes before round {round}.", next=data.snapshot.published + 1, round=number))
    return data.snapshot.round(number) if number > data.snapshot.published else data.drawn_round(number)


def by_hand(pairing: Pairing) -> Pairing:
    return replace(pairing, reasons=(_BY_HAND, *pairing.reasons))


def _weigh(work: Work, flags: Sequence[Flag], override: bool) -> None:
    work.object([flag.text for flag in flags if flag.kind.breaks_rule], override=override)


def _refuse_finished(games: Sequence[snap.Match]) -> None:
    if tables := [at_table(match.table) for match in games if match.has_result]:
        raise Refusal(
            say_n(
                "The game {where} has a result. Clear the result first.",
                "The games {where} each have a result. Clear the result first.",
                len(tables),
                where=listing(tables),
            )
        )


def refuse_the_absent(data: StageData, round_: snap.Round, entries: Collection[int]) -> None:
    if away := [
        data.name(e) for e in entries if not data.entrant(e).is_due(round_.number) and e not in round_.unassigned
    ]:
        raise Refusal(
            say_n(
                "{names} is not checked in, or is skipping round {round}.",
                "{names} are not checked in, or are skipping round {round}.",
                len(away),
                names=listing(away),
                round=round_.number,
            )
        )
