"""Write an OpenGotha tournament file."""

import datetime
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from tdapp.engine.game.countries import go_code
from tdapp.engine.game.ranks import rank_name, rank_number, rating_of_rank
from tdapp.engine.game.results import Result
from tdapp.engine.game.seating import seat
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import system_named
from tdapp.engine.words import count, listing
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.base.outgoing import Outgoing, Remarks
from tdapp.exchange.opengotha import parameters, reader
from tdapp.exchange.opengotha.pairgoth_limits import for_pairgoth

_MOST_ROUNDS, _MOST_PLAYERS, _MOST_TABLES, _MOST_CRITERIA = 20, 2000, 1000, 6
_OUTCOMES = {code: outcome for outcome, code in reader.RESULTS.items()}
_SETS = {"hd": "HandicapParameterSet", "pa": "PairingParameterSet"}
# These differ when the file is read back, without a director having chosen anything that is lost.
_UNREMARKED = {"seed", "bar", "floor", "exempt_rank", "opengotha_clubs", "list_no_shows", "bye_order", "club_groups"}
_UNREMARKED |= {"club_gap", "country_gap", "large_handicap", "categories", "rating_scale"}


def write_opengotha(outgoing: Outgoing, remarks: Remarks) -> bytes:
    _remark(outgoing, remarks)
    record = outgoing.record
    # Without a dataVersion, OpenGotha drops the games of players with accented names.
    root = Element("Tournament", dataVersion="201")
    if record.settings["list_no_shows"] == "no":
        root.set(reader.OWN_NO_SHOWS, "false")
    given_names = _given_names(outgoing)
    players = SubElement(root, "Players")
    for position, given_name in enumerate(given_names):
        SubElement(players, "Player", _player(outgoing, position, given_name))
    keys = [
        "".join(f"{p.family_name}{given}".split()).upper() for p, given in zip(record.players, given_names, strict=True)
    ]
    games, byes = SubElement(root, "Games"), SubElement(root, "ByePlayers")
    for number, round_ in enumerate(record.rounds, 1):
        # OpenGotha keys games on their table, so each needs one of its own.
        wishes = [[game.table] if 0 < game.table <= _MOST_TABLES else [] for game in round_.games]
        for game, table in zip(round_.games, seat(wishes, (), {game.table for game in round_.games}), strict=True):
            sides = {"whitePlayer": keys[game.first], "blackPlayer": keys[game.second], "knownColor": "true"}
            outcome = {"handicap": str(min(9, game.handicap)), "result": _result(game.result)}
            SubElement(games, "Game", sides | outcome, roundNumber=str(number), tableNumber=str(table))
        for player in round_.byes:
            SubElement(byes, "ByePlayer", roundNumber=str(number), player=keys[player])
    groups = SubElement(root, "ClubsGroups")
    for number, clubs in enumerate(filter(str.strip, record.settings["club_groups"].split(";")), 1):
        group = SubElement(groups, "ClubsGroup", name=f"Group {number}")
        group.extend(Element("Club", name=club.strip()) for club in clubs.split(",") if club.strip())
    root.append(_parameters(outgoing, root, remarks))
    teams = SubElement(root, "TeamTournamentParameterSet")
    SubElement(teams, "TeamGeneralParameterSet", teamSize="4")
    _criteria(SubElement(teams, "TeamPlacementParameterSet"), ["TEAMP", "BDW"])
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n{tostring(root, "unicode")}\n'.encode()


def _given_names(outgoing: Outgoing) -> list[str]:
    """OpenGotha knows players by name alone, so each needs a first name, and a whole name that nobody else has."""
    players = outgoing.record.players
    own = {reader.reference_key(player.family_name + player.given_name) for player in players}
    names, taken = [], set[str]()
    for player in players:
        name, number = player.given_name or "-", 1
        while (key := reader.reference_key(player.family_name + name)) in taken or (
            name != player.given_name and key in own
        ):
            number += 1
            name = f"{player.given_name} {number}".strip()
        taken.add(key)
        names.append(name)
    return names


def _player(outgoing: Outgoing, position: int, given_name: str) -> dict[str, str]:
    player, entrant = outgoing.record.players[position], outgoing.entrants[position]
    last_due = len(outgoing.record.rounds) if entrant.attendance in (Attendance.PAUSED, Attendance.WITHDRAWN) else 99
    rating = rating_of_rank(entrant.rank) if player.rating is None else round(player.rating)
    extras = {key: str(player.custom[key]) for key in reader.PLAYER_EXTRAS if key in player.custom}
    if player.origin.get("opengotha", {}).get("rank") != player.rank:
        extras.pop("grade", None)
    attributes = {
        "name": player.family_name,
        "firstName": given_name,
        "country": go_code(player.country),
        "club": player.club,
        # Start scores and categories go by this, and the standings by them.
        "rank": rank_name(entrant.start_rank).upper(),
        "grade": (player.rank if player.rank.endswith("p") else _within_scale(outgoing.rank(position))).upper(),
        "rating": str(max(-900, min(2949, rating))),
        "ratingOrigin": "INI" if player.rating is None else "MAN",
        **{attribute: player.federation_ids.get(key, "") for key, attribute in reader.FEDERATION_IDS.items()},
        **extras,
        "smmsCorrection": str(player.correction),
        "participating": "".join("01"[n not in player.skips and n <= last_due] for n in range(1, _MOST_ROUNDS + 1)),
        "registeringStatus": "PRE" if entrant.attendance is Attendance.EXPECTED else "FIN",
    }
    return attributes | ({reader.OWN_GIVEN_NAME: player.given_name} if given_name != player.given_name else {})


def _within_scale(rank: str) -> str:
    return rank_name(rank_number(rank))


def _result(result: Result | None) -> str:
    if result is None:
        return "RESULT_UNKNOWN"
    return f"RESULT_{_OUTCOMES[Result(result.scores).code]}{'_BYDEF' if result.forfeit else ''}"


def _parameters(outgoing: Outgoing, root: Element, remarks: Remarks) -> Element:
    record, settings = outgoing.record, dict(outgoing.record.settings)
    for affiliation in ("club", "country"):
        if settings[f"same_{affiliation}"] == "allow":
            settings[f"{affiliation}_gap"] = "0"
    written = {key: words.write(settings[key]) for key, (_, _, words) in parameters.SETTINGS.items()}
    categories = sorted(filter(None, settings["categories"].split(",")), key=rank_number, reverse=True)
    clock = Clock.of(record.game_rules)
    if clock is None:
        root.set(reader.OWN_NO_CLOCK, "true")
    # Pairgoth needs to be told the kind of overtime, even where there is no clock.
    game_rules = {**record.game_rules, **(clock.as_rules if clock else {"complementaryTimeSystem": "SUDDENDEATH"})}
    # OpenGotha needs both days.
    first_day = record.start_date or record.end_date or datetime.date.today()
    general = {
        "name": record.name,
        "shortName": "".join(filter(str.isalnum, record.name))[:30] or "tournament",
        "location": record.venue,
        "director": record.director,
        "beginDate": first_day.isoformat(),
        "endDate": (record.end_date or first_day).isoformat(),
        "numberOfCategories": str(len(categories) + 1),
        "genMMZero": "30K",
        **{key: game_rules[key] for key in reader.GAME_RULES if key in game_rules},
    }
    placement = settings["placement"].split(",")[:_MOST_CRITERIA]
    if lost := _lost_settings(record.settings, written, placement):
        remarks.lost.append(f"Settings that OpenGotha lacks: {listing(lost, most=20)}.")
    if "MMS" in placement and written["handicap_ceiling"] == "0":
        # Pairgoth takes a ceiling of 0 for a Swiss. With this threshold nobody gets a handicap either.
        root.set(reader.OWN_EVEN_THRESHOLD, settings["handicap_threshold"])
        written |= {"handicap_ceiling": "1", "handicap_threshold": "30K"}
    remarks.lost += for_pairgoth(outgoing, written, placement)
    whole = Element("TournamentParameterSet")
    sets = {tag: SubElement(whole, tag) for tag in ("GeneralParameterSet", *_SETS.values())}
    sets["GeneralParameterSet"].attrib.update(general)
    for key, (attribute, _, _) in parameters.SETTINGS.items():
        sets[_SETS.get(attribute[:2], "GeneralParameterSet")].set(attribute, written[key])
    limits = SubElement(sets["GeneralParameterSet"], "Categories")
    limits.extend(Element("Category", number=str(n), lowerLimit=rank.upper()) for n, rank in enumerate(categories, 1))
    sets["PairingParameterSet"].set("paiSeDefSecCrit", written["category_weight"])
    _criteria(SubElement(whole, "PlacementParameterSet"), placement)
    return whole


def _criteria(parent: Element, codes: list[str]) -> None:
    criteria = SubElement(parent, "PlacementCriteria")
    for number, code in enumerate([*codes, *["NULL"] * (_MOST_CRITERIA - len(codes))], 1):
        SubElement(criteria, "PlacementCriterion", number=str(number), name=code)


def _lost_settings(settings: Mapping[str, str], written: Mapping[str, str], placement: list[str]) -> list[str]:
    """The labels of those that would not come back from the file."""
    read = {key: words.read(written[key]) for key, (_, _, words) in parameters.SETTINGS.items()}
    system, read = parameters.complete(read, placement)
    back = system_named(system).defaults.changed(read)
    same = _UNREMARKED | ({"handicap_komi"} if settings["handicap_ceiling"] == "0" else set())
    return [
        back.described()[key].label.lower()
        for key, text in back.as_text().items()
        if text != settings[key] and key not in same
    ]


def _remark(outgoing: Outgoing, remarks: Remarks) -> None:
    record, entrants = outgoing.record, list(enumerate(outgoing.entrants))
    if int(record.settings["rounds"]) > _MOST_ROUNDS:
        remarks.obstacles.append(
            f"OpenGotha holds {_MOST_ROUNDS} rounds, and the plan has {record.settings['rounds']}."
        )
    if len(record.players) > _MOST_PLAYERS:
        remarks.obstacles.append(f"OpenGotha holds {_MOST_PLAYERS} players, and there are {len(record.players)}.")
    remarks.obstacles += (
        f"Round {number} has {count(len(round_.byes), 'bye')}, and OpenGotha holds one: "
        f"{listing(outgoing.names[player] for player in round_.byes)}. Pair them, or mark all but one as absent."
        for number, round_ in enumerate(record.rounds, 1)
        if round_.byes[1:]
    )
    if not (record.start_date or record.end_date):
        remarks.missing.append("The event has no dates, so today is written. They are among the settings.")
    if Clock.of(record.game_rules) is None:
        remarks.missing.append("No clock is given, so OpenGotha will fill in one of its own.")
    remarks.missing += outgoing.without_strength(range(len(entrants)))
    without = (at for at, player in enumerate(record.players) if not player.federation_ids)
    remarks.missing += outgoing.players_with("No federation id", without)
    given_names = _given_names(outgoing)
    for what, players in (
        (
            "A number or a dash is added to the name, as OpenGotha needs a first name and no two alike",
            [at for at, e in entrants if given_names[at] != e.given_name],
        ),
        (
            "OpenGotha has one rank a player, so the one that gave the start score is written",
            [at for at, e in entrants if e.rank != e.start_rank],
        ),
        (
            "tdapp does not know the country, and leaves it out",
            [at for at, e in entrants if e.country and not go_code(e.country)],
        ),
        ("Standby and fixed tables are left out", [at for at, e in entrants if e.standby or e.fixed_table]),
    ):
        remarks.lost += outgoing.players_with(what, players)
    remarks.lost += outgoing.games_with(
        "A game's own komi is left out", ((n, g) for n, g in outgoing.games if g.komi != outgoing.usual_komi(g))
    )
    remarks.lost += outgoing.games_with("Handicaps are cut to 9", ((n, g) for n, g in outgoing.games if g.handicap > 9))
    clubs = {entrant.club.casefold() for entrant in outgoing.entrants}
    for applies, text in (
        (len({club[:4] for club in clubs}) < len(clubs), "OpenGotha reads four letters of a club, so some will merge."),
        (outgoing.has_play_offs, "Play-offs are left out, so their players go back to the order of their scores."),
        (outgoing.has_apart_groups, "The groups of players who are kept apart are left out."),
        (record.band_breaks, "Prize bands are left out."),
    ):
        if applies:
            remarks.lost.append(text)
