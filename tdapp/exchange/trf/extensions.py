"""The rules of a tournament as a report states them: in the records of TRF26, or in the XX lines of older engines."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby

from tdapp.engine.stage.proposal import AFFILIATIONS
from tdapp.engine.stage.system import View
from tdapp.engine.systems.chess import trf
from tdapp.engine.systems.chess.cards import Scale
from tdapp.engine.systems.chess.criteria import SWISS, trf_spelling
from tdapp.engine.systems.chess.settings import Acceleration, Edition
from tdapp.engine.systems.scheduled.pool_settings import FIDE_SUMS
from tdapp.engine.words import fold, listing
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.trf.cells import Cards
from tdapp.exchange.trf.rules import BBP_RECORDS


def new_heading(cards: Cards) -> Iterator[str]:
    swiss, record, clock = cards.swiss, cards.record, Clock.of(cards.record.game_rules)
    yield from [f"142 {cards.planned}"] if cards.planned else []
    if swiss:
        yield f"152 {'W' if swiss.white_first else 'B'}"
    if unusual := trf.unusual_points(cards.scale):
        yield trf.scale_line(cards.scale, unusual)
    if "A" in unusual:
        cards.remarks.lost.append("bbpPairings does not read the points for an absence in this form. Give it TRF16.")
    yield "182 tdapp"
    if swiss:
        yield "192 FIDE_DUTCH" + ("_BAKU" if swiss.acceleration is Acceleration.BAKU else "")
    elif cards.is_round_robin:
        yield f"192 FIDE_{'DOUBLE' if record.settings['cycles'] == '2' else ''}ROUNDROBIN"
    elif cards.view is not View.POOLS:
        yield f"192 CUSTOM_{'KNOCKOUT' if cards.view is View.BRACKET else 'SWISS'}"
    if swiss or cards.is_round_robin:
        yield from _tie_breaks(cards)
    if clock and clock.for_trf:
        yield f"222 {clock.for_trf}"


def new_footing(cards: Cards) -> Iterator[str]:
    for number in range(cards.paired + 2, cards.planned + 1):
        away = cards.away(number)
        for code in "FHZ":
            players = [cards.numbers[player] for player, cell in away.items() if cell.code == code]
            yield from [trf.bye_line(code, number, players)] if players else []
    yield from trf.bonus_lines(cards.swiss.bonuses if cards.swiss else (), _last_accelerated(cards))
    yield from (trf.apart_line(*ban) for ban in _bans(cards))
    for penalty in (penalty for penalty in cards.record.penalties if penalty.player in cards.numbers):
        yield trf.penalty_line(penalty.points, penalty.round, cards.numbers[penalty.player])


def old_heading(cards: Cards) -> Iterator[str]:
    scale = cards.scale
    yield from [f"XXR {cards.planned}"] if cards.planned else []
    if cards.swiss:
        yield f"XXC {'white1' if cards.swiss.white_first else 'black1'}"
    if scale != Scale():
        values = {"W": scale.win, "D": scale.draw, "WL": scale.loss, "BL": scale.loss}
        values |= {"ZPB": scale.absence, "FL": scale.absence, "PAB": scale.pairing_bye}
        yield "XXS " + " ".join(f"{key}={trf.tenths(value).strip()}" for key, value in values.items())
    unusual = trf.unusual_points(scale)
    yield from (f"{kind} {trf.tenths(unusual[letter])}" for kind, letter in BBP_RECORDS.items() if letter in unusual)


def old_footing(cards: Cards) -> Iterator[str]:
    bonuses = "".join(f" {trf.tenths(bonus)}" for bonus in (cards.swiss.bonuses if cards.swiss else ()))
    last, bans, coming = _last_accelerated(cards), list(_bans(cards)), min(cards.paired + 1, cards.planned)
    yield from (f"XXA {number:4}{bonuses}" for number in cards.numbers.values() if number <= last)
    groups = (players for first, end, players in bans if first <= coming <= end)
    yield from (f"XXP {one} {other}" for players in groups for one, other in combinations(players, 2))
    later = map(cards.away, range(cards.paired + 2, cards.planned + 1))
    for what, is_lost in (
        ("Byes and absences after the next round are left out.", any(later)),
        (
            "A ban has no rounds here, so only those of the next round are written.",
            any(ban[:2] != (1, cards.planned) for ban in bans),
        ),
        ("Penalties count in the points, but have no record of their own.", cards.record.penalties),
    ):
        if is_lost:
            cards.remarks.lost.append(what)


def _tie_breaks(cards: Cards) -> Iterator[str]:
    codes, first_day = cards.record.settings["tie_breaks"].split(","), cards.record.start_date
    if unknown := [code for code in codes if code not in SWISS | FIDE_SUMS]:
        cards.remarks.lost.append(f"The tie-breaks are not stated, since FIDE has no {listing(unknown)}.")
        return
    edition = cards.swiss.tiebreak_rules.on(first_day) if cards.swiss else None
    forced = f"/V{edition.value}" if edition and edition is not Edition.BY_DATE.on(first_day) else ""
    yield "212 " + ",".join(trf_spelling(code) + forced * (code[:2] in ("BH", "SB", "AO", "FB")) for code in codes)


def _last_accelerated(cards: Cards) -> int:
    end = cards.swiss.group_end if cards.swiss and cards.swiss.bonuses else None
    return next((number for player, number in cards.numbers.items() if cards.outgoing.entrants[player].id == end), 0)


def _bans(cards: Cards) -> Iterator[tuple[int, int, list[int]]]:
    """First round, last round and numbers. A ban within clubs becomes a group for each club."""
    groups = [(group.members, group.rounds) for group in cards.record.apart]
    for affiliation in AFFILIATIONS:
        if cards.swiss and getattr(cards.swiss, f"same_{affiliation}"):
            members = defaultdict(list)
            for player, entrant in enumerate(cards.outgoing.entrants):
                members[fold(getattr(entrant, affiliation))].append(player)
            groups += ((tuple(players), cards.swiss.ban_rounds) for name, players in members.items() if name)
    for players, rounds in groups:
        numbers = sorted(cards.numbers[player] for player in players if player in cards.numbers)
        held = [number for number in range(1, cards.planned + 1) if not rounds or number in rounds]
        for _, run in groupby(enumerate(held), key=lambda each: each[1] - each[0]) if numbers[1:] else ():
            span = [number for _, number in run]
            yield span[0], span[-1], numbers
