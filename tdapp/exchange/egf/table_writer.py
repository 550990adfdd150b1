"""Write the EGF's result table and the FFG's .tou file. Both have a row for each player and a cell for each round."""

import re
from collections.abc import Sequence
from fractions import Fraction

from tdapp.engine.game.countries import go_code
from tdapp.engine.words import decimal
from tdapp.exchange.base.clock import Clock
from tdapp.exchange.base.outgoing import Outgoing, Remarks, spelt_in

_SIGNS = {Fraction(1): "+", Fraction(1, 2): "=", Fraction(0): "-"}
_NOT_SCORES = ("CAT", "Rank", "Rating", "DC", "SDC")
_FFG_ENCODING = "iso8859_15"
_FFG_NAME_WIDTH = 25


def handicap_rule(outgoing: Outgoing) -> str:
    """The EGF's name for it, which is also the file's ending. Every cell states its handicap all the same."""
    if not any(game.handicap for _, game in outgoing.games):
        return "h9"
    return f"h{max(0, min(8, int(outgoing.record.settings['handicap_reduction'])))}"


def write_egf(outgoing: Outgoing, remarks: Remarks) -> bytes:
    record, players, rules = outgoing.record, outgoing.took_part, outgoing.record.game_rules
    _remark(outgoing, remarks)
    pins = _ids(outgoing, remarks, "egf", "EGF PIN", "[0-9]{8}")
    countries = {player: _country(record.players[player].country) for player in players}
    remarks.missing += outgoing.players_with(
        "No country that tdapp knows, so written as XX", (player for player in players if countries[player] == "XX")
    )
    if _country(rules.get("country", "")) == "XX":
        remarks.missing.append("The country where it is held is not given.")
    clock = Clock.of(rules)
    days = [day.isoformat() for day in (record.start_date, record.end_date or record.start_date) if day]
    tags = {
        "CL": clock.egf_class(online=rules.get("bInternet") == "true") if clock else rules.get("egfClass", ""),
        "EV": record.name,
        "PC": f"{_country(rules.get('country', ''))}, {record.venue}",
        "DT": ",".join(days),
        "HA": handicap_rule(outgoing),
        "KM": record.settings["komi"],
        "TM": _adjusted_time(outgoing),
        "CM": clock.in_words if clock else "",
    }
    if tags["CL"] == "X":
        remarks.lost.append("The clock is too fast for any of the EGF's classes, so the class is X.")
    remarks.lost += _unspelt(outgoing, "ascii")
    lines = [f"; {tag}[{_tag_value(value)}]" for tag, value in tags.items() if value]
    codes = [code for code in record.settings["placement"].split(",") if code not in _NOT_SCORES]
    lines += [";", f"; Pl Name Rk Co Club {' '.join(codes)}".rstrip()]
    names, cells = _names(outgoing, remarks, "ascii"), _cells(outgoing, "/")
    rows = [
        (
            str(number),
            " ".join(names[player]),
            outgoing.rank(player),
            countries[player],
            _club(record.players[player].club, "ascii") or "xxxx",
            *(decimal(outgoing.standings[player][code]) for code in codes),
            *cells[player],
            pins[player] and f"|{pins[player]}",
        )
        for number, player in enumerate(players, 1)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (
            text.ljust(width) if at == 1 else text.rjust(width)
            for at, (text, width) in enumerate(zip(row, widths, strict=True))
        )
        lines.append(" ".join(padded).rstrip())
    return _file(lines, "ascii")


def write_ffg(outgoing: Outgoing, remarks: Remarks) -> bytes:
    record, rules = outgoing.record, outgoing.record.game_rules
    _remark(outgoing, remarks)
    licences = _ids(outgoing, remarks, "ffg", "FFG licence", "[0-9A-Za-z]{7}")
    clock, day = Clock.of(rules), record.start_date
    header = {
        "name": ffg_name(outgoing),
        "date": f"{day:%d/%m/%Y}" if day else "",
        "vill": record.venue,
        "comm": record.name,
        "prog": "tdapp",
        "size": rules.get("size", "19"),
        "time": f"{clock.minutes}{'+b' if clock.seconds else ''}" if clock else "",
        "ta": _adjusted_time(outgoing),
        "komi": record.settings["komi"],
    }
    remarks.lost += _unspelt(outgoing, _FFG_ENCODING)
    lines = [*(f";{key}={value}" for key, value in header.items()), ";Num Nom Prenom               Niv Licence Club"]
    names, cells = _names(outgoing, remarks, _FFG_ENCODING), _cells(outgoing, "")
    cut = []
    for number, player in enumerate(outgoing.took_part, 1):
        person, (family, given) = record.players[player], names[player]
        name = f"{spelt_in(_FFG_ENCODING, family.upper())[: _FFG_NAME_WIDTH - 3]} {given}"
        if len(name) > _FFG_NAME_WIDTH or len(family) > _FFG_NAME_WIDTH - 3:
            cut.append(player)
        abroad = not licences[player] and _country(person.country) not in ("FR", "XX")
        club = _country(person.country) if abroad else _club(person.club, _FFG_ENCODING)
        rank = outgoing.rank(player).upper()
        head = f"{number:>4} {name[:_FFG_NAME_WIDTH]:<25}{rank:>3} {licences[player]:<7} {club:<4}"
        lines.append(head + "".join(f"{cell:>8}" if cell[-1].isdigit() else f"{cell:>5}   " for cell in cells[player]))
    remarks.lost += outgoing.players_with(f"Names are cut to {_FFG_NAME_WIDTH} letters", cut)
    return _file(lines, _FFG_ENCODING)


def ffg_name(outgoing: Outgoing) -> str:
    """The FFG names a tournament by its first day and its town."""
    record = outgoing.record
    town = "-".join(re.findall("[a-z0-9]+", spelt_in("ascii", record.venue or record.name).lower()))[:40]
    day = f"{record.start_date:%y%m%d}" if record.start_date else ""
    return f"{day}-{town}".strip("-") or "tournoi"


def _cells(outgoing: Outgoing, slash: str) -> dict[int, list[str]]:
    settings, players = outgoing.record.settings, outgoing.record.players
    main = next((code for code in settings["placement"].split(",") if code in ("MMS", "NBW", "CPS")), "NBW")
    absence, bye = (_SIGNS[Fraction(settings[f"{'mms' if main == 'MMS' else 'wins'}_{k}"])] for k in ("absent", "bye"))
    rows = {player: number for number, player in enumerate(outgoing.took_part, 1)}
    cells: dict[int, list[str]] = {player: [] for player in rows}
    for number, round_ in enumerate(outgoing.record.rounds[: outgoing.scored], 1):
        for player, own in cells.items():
            own.append(f"0{bye if player in round_.byes else absence if number in players[player].skips else '-'}")
        for game in round_.games:
            for side, (player, opponent) in enumerate(((game.first, game.second), (game.second, game.first))):
                sign = _SIGNS[game.result.scores[side]] if game.result else "?"
                played = f"{rows[opponent]}{sign}{slash}{'wb'[side]}{min(9, game.handicap)}"
                # What must not be rated names no opponent.
                cells[player][-1] = f"0{sign}" if game.result and (game.result.forfeit or game.unrated) else played
    return cells


def _names(outgoing: Outgoing, remarks: Remarks, encoding: str) -> dict[int, tuple[str, str]]:
    """Each part is one word. A semicolon or a bar would end the row."""
    spelt = {player: outgoing.latin_name(player, encoding) for player in outgoing.took_part}
    remarks.missing += outgoing.players_with(
        "No Latin name, so written as Unknown", (player for player, name in spelt.items() if name is None)
    )
    remarks.missing += outgoing.players_with(
        "No given name, so written as X", (player for player, name in spelt.items() if name and not name[1])
    )

    remarks.lost += outgoing.players_with(
        "A semicolon or a bar in the name is left out",
        (player for player, name in spelt.items() if name and re.search("[;|]", "".join(name))),
    )

    def word(text: str) -> str:
        # Only a name typed all in one case is changed, so that McKay stays McKay.
        text = text.title() if text.isupper() else text[:1].upper() + text[1:]
        return spelt_in(encoding, "_".join(re.sub("[;|]", " ", text).split())) or "X"

    parts = {player: name or ("Unknown", f"Player{row}") for row, (player, name) in enumerate(spelt.items(), 1)}
    return {player: (word(family), word(given)) for player, (family, given) in parts.items()}


def _ids(outgoing: Outgoing, remarks: Remarks, federation: str, label: str, form: str) -> dict[int, str]:
    typed = {
        player: outgoing.record.players[player].federation_ids.get(federation, "") for player in outgoing.took_part
    }
    ids = {player: text if re.fullmatch(form, text) else "" for player, text in typed.items()}
    remarks.missing += outgoing.players_with(f"No {label}", (player for player in ids if not typed[player]))
    remarks.missing += outgoing.players_with(
        f"The {label} has the wrong form, and is left out", (player for player in ids if ids[player] != typed[player])
    )
    remarks.missing += outgoing.sharing_an_id(label, ids)
    return ids


def _country(text: str) -> str:
    return go_code(text) or "XX"


def _club(text: str, encoding: str) -> str:
    code = "".join(filter(str.isalnum, spelt_in(encoding, text)))[:4]
    # Digits alone would be read as a score.
    return f"{code[:3]}x" if code.isdigit() else code


def _tag_value(text: str) -> str:
    return text.replace("[", "(").replace("]", ")").strip()


def _adjusted_time(outgoing: Outgoing) -> str:
    clock = Clock.of(outgoing.record.game_rules)
    return decimal(clock.adjusted_minutes) if clock else outgoing.record.game_rules.get("adjustedTime", "")


def _unspelt(outgoing: Outgoing, encoding: str) -> list[str]:
    text = outgoing.record.name + outgoing.record.venue
    fits = spelt_in(encoding, text).count("?") == text.count("?")
    return [] if fits else ["The event's name or venue has letters that are not Latin. They become question marks."]


def _remark(outgoing: Outgoing, remarks: Remarks) -> None:
    record = outgoing.record
    games = [(number, game) for number, game in outgoing.games if number <= outgoing.scored]
    if not outgoing.scored:
        remarks.obstacles.append("No game has a result yet, so there is nothing to report.")
    for absent, what in (
        (not record.start_date, "The event has no dates. They are among the settings."),
        (not record.venue, "The event has no venue. It is among the settings."),
        (not _adjusted_time(outgoing), "No clock is given, and it decides how much the games count."),
    ):
        if absent:
            remarks.missing.append(what)
    remarks.missing += outgoing.without_strength(outgoing.took_part)
    if len(record.rounds) > outgoing.scored > 0:
        remarks.lost.append(f"The table ends with round {outgoing.scored}, the last that has any result.")
    decided = [(number, game, game.result) for number, game in games if game.result]
    for what, affected in (
        ("A forfeit is written as a free win and a missed round", [(n, g) for n, g, r in decided if r.forfeit]),
        ("An unrated game is written without its opponents", [(n, g) for n, g, _ in decided if g.unrated]),
        (
            "Both players win or both lose, which the federation may not accept",
            [(n, g) for n, g, r in decided if not r.forfeit and sum(r.scores) != 1],
        ),
        ("A game's own komi is left out", [(n, g) for n, g in games if g.komi != outgoing.usual_komi(g)]),
        ("Handicaps are cut to 9", [(n, g) for n, g in games if g.handicap > 9]),
    ):
        remarks.lost += outgoing.games_with(what, affected)
    if outgoing.scored:
        idle = sorted(set(outgoing.standings) - set(outgoing.took_part))
        remarks.lost += outgoing.players_with("Left out for having no game or bye", idle)


def _file(lines: Sequence[str], encoding: str) -> bytes:
    return "".join(f"{spelt_in(encoding, line)}\n" for line in lines).encode(encoding)
