"""Write the results report that the AGA takes by e-mail."""

from itertools import count

from tdapp.engine.game.results import BY_CODE
from tdapp.engine.words import filed_name
from tdapp.exchange.aga import notation
from tdapp.exchange.base.outgoing import Outgoing, Remarks

_WINNERS = {BY_CODE["1-0"]: "W", BY_CODE["0-1"]: "B"}
_FIRST_TEMPORARY = 99999


def write_aga(outgoing: Outgoing, remarks: Remarks) -> bytes:
    """Only games that were played and won count for ratings, so only they and their players are listed."""
    record = outgoing.record
    rated = [
        (n, game, _WINNERS[game.result]) for n, game in outgoing.games if game.result in _WINNERS and not game.unrated
    ]
    remarks.lost += outgoing.games_with("Unrated games are left out", ((n, g) for n, g in outgoing.games if g.unrated))
    if not rated:
        remarks.obstacles.append("No game has been played to a win yet, so there is nothing to report.")
    others = ((number, game) for number, game in outgoing.games if game.result and game.result not in _WINNERS)
    remarks.lost += outgoing.games_with("Jigos, forfeits and double results are left out", others)
    playing = {player for _, game, _ in rated for player in (game.first, game.second)}
    players = [player for player in outgoing.standings if player in playing]

    ids = {player: notation.member_number(record.players[player].federation_ids.get("aga", "")) for player in players}
    remarks.obstacles += outgoing.sharing_an_id("AGA id", ids)
    without = [player for player in players if not ids[player]]
    remarks.missing += outgoing.players_with(f"No AGA id, so numbered from {_FIRST_TEMPORARY} down", without)
    taken = set(ids.values())
    ids.update(
        zip(without, (text for text in map(str, count(_FIRST_TEMPORARY, -1)) if text not in taken), strict=False)
    )

    names = {player: outgoing.latin_name(player, "ascii") for player in players}
    remarks.missing += outgoing.players_with("No Latin name", (player for player in players if not names[player]))
    remarks.missing += outgoing.without_strength(players)
    rules, start = record.game_rules.get("rules", ""), record.start_date
    for value, what in (
        (start, "The event has no dates. They are among the settings."),
        (record.venue, "The event has no venue. It is among the settings."),
        (rules, "No rule set is given."),
    ):
        remarks.missing += [] if value else [what]

    header = {"start": start, "finish": record.end_date or start, "rules": rules}
    lines = [f"TOURNEY {', '.join(filter(None, (record.name, record.venue)))}"]
    lines += [*(f"\t{key}={value}" for key, value in header.items() if value), "PLAYERS"]
    for player in players:
        name = filed_name(*spelt) if (spelt := names[player]) else record.players[player].name
        lines.append(f"{ids[player]}\t{name}\t{outgoing.rank(player).upper()}")
    lines.append("GAMES")
    for _, game, winner in rated:
        # The report has whole komi, and one stone is an even game without komi.
        stones = 0 if game.handicap == 1 else game.handicap
        lines.append(f"{ids[game.first]}\t{ids[game.second]}\t{winner}\t{stones}\t{int(game.komi or 0)}")
    return "".join(f"{line}\n" for line in [*lines, "END"]).encode()
