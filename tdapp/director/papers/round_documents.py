"""The documents of one round: pairing sheets and slips."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from tdapp.director.papers.document_parts import CENTRE, RIGHT, Columns, Source, table
from tdapp.director.places.charts import slot_titles
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds.line_ups import Board, boards
from tdapp.director.rounds.pairings import MatchRow, RoundView, Seat
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.matchplay import shown
from tdapp.engine.words import both_names, decimal, in_alphabet, listing, points
from tdapp.reports.document import Cell, Column, Document, Number, Slip, SlipSide, Table


def pairings_by_table(source: Source) -> Document:
    view = source.round()
    title, body = _round_title(source, view, "pairings"), _games(source, view.matches)
    return Document(source.heading, title, (body,), _round_notes(source, view), for_wall=True)


def pairings_by_name(source: Source) -> Document:
    view, profile = source.round(), source.profile
    lines: list[tuple[Seat, Cell, str, str, Cell]] = [
        (
            seat,
            match.table or "",
            profile.sides[side] if profile.has_colours else "",
            " / ".join(_player(source, other) for other in match.seats if other is not own),
            _handicap(source, match),
        )
        for match in view.matches
        for side, own in enumerate(match.seats)
        for seat in own.each
    ]
    partners = {
        seat.entry: " / ".join(other.name for other in side.each if other is not seat)
        for match in view.matches
        for side in match.seats
        for seat in side.each
    }
    lines += [(bye.seat, "", "", "Bye", "") for bye in view.byes]
    lines += [(seat, "", "", bye, "") for seat, bye in view.asked_byes]
    lines += [(seat, "", "", "No game", "") for seat in view.waiting]
    lines += [(seat, "", "", "Not playing this round", "") for seat in view.absent]
    lines.sort(key=lambda line: in_alphabet(line[0].name, line[0].latin_name))
    columns: Columns = [
        (Column("Name", wraps=True, bold=True), (_player(source, line[0]) for line in lines)),
        (Column("Table", CENTRE, bold=True), (line[1] for line in lines)),
        (
            Column("Colour", optional=True),
            (line[2] if profile.has_colours and not _has_boards(source) else "" for line in lines),
        ),
        (Column("Partner", wraps=True, optional=True), (partners.get(line[0].entry, "") for line in lines)),
        (Column("Opponent", wraps=True), (line[3] for line in lines)),
        (Column("Hcp", CENTRE, optional=True), (line[4] for line in lines)),
    ]
    body = table(columns)
    return Document(
        source.heading, _round_title(source, view, "pairings by name"), (body,), _komi_note(source, view), for_wall=True
    )


def slips(source: Source, *, only_changed: bool = False) -> Document:
    view, profile, titles = source.round(), source.profile, _titles(source)
    games = [match for match in view.matches if match.amended or not only_changed]
    if not games:
        raise Refusal(f"Round {view.number} has no {'changed ' if only_changed else ''}games, and so no slips.")
    if profile.refereed:
        # Programs sign nothing, and their results enter themselves.
        return pairings_by_table(source)

    def slips_of(match: MatchRow) -> Iterator[Slip]:
        named = f"Round {view.number}{' (draft)' if not view.published else ''}", titles.get(match.slot)
        slip = match_slip(source, match, " · ".join(filter(None, named)))
        if _has_boards(source):
            yield from (board_slip(slip, match, board) for board in _boards(source, match))
        else:
            yield slip

    def board_slip(slip: Slip, match: MatchRow, board: Board) -> Slip:
        first, second = (
            SlipSide(
                label,
                board.names(side) or "Nobody",
                " · ".join(filter(None, (_ranks(source, board, side), match.seats[side].name))),
            )
            for label, side in zip(profile.sides, (board.white, 1 - board.white), strict=True)
        )
        where = f"{slip.table}, board {board.number}"
        return replace(slip, table=where, sides=(first, second), conditions=_conditions(board.handicap, board.komi))

    papers = tuple(slip for match in games for slip in slips_of(match))
    return Document(source.heading, _round_title(source, view, "slips"), (_games(source, games),), slips=papers)


def match_slip(source: Source, match: MatchRow, occasion: str) -> Slip:
    """For a team match, what the slips of its boards have in common."""
    profile = source.profile
    usual = [button for button in profile.buttons if button.usual]
    first, second = (
        SlipSide(
            side,
            both_names(seat.name, seat.latin_name),
            " · ".join(filter(None, (source.rank(seat.rank), seat.club))),
        )
        for side, seat in zip(profile.sides, match.seats, strict=True)
    )
    slip = Slip(
        occasion,
        f"Table {match.table or '____'}",
        (first, second),
        _conditions(match.game.handicap, match.komi),
        tuple(button.label for button in usual),
        ("Score",) * profile.counts_goals,
    )
    if _has_boards(source):
        return slip
    if match.form.needs_winner or (profile.has_sets and not read_rules(source.desk, source.stage_id).settings.draws):
        slip = replace(slip, boxes=tuple(button.label for button in usual if button.code != "="))
    if match.form.most > 1:
        decider = ["Decider"] if match.form.most == 2 and not match.form.wins else []
        scores = (*(f"Game {number + 1}" for number in range(match.form.most)), *decider)
        slip = replace(slip, conditions=" · ".join(filter(None, (str(match.form), slip.conditions))), scores=scores)
    return slip


def _has_boards(source: Source) -> bool:
    return read_rules(source.desk, source.stage_id).settings.boards > 1


def _boards(source: Source, match: MatchRow) -> list[Board]:
    return boards(source.desk, source.stage_id, match.id) if _has_boards(source) else []


def _titles(source: Source) -> dict[str, str]:
    return slot_titles(read_stage(source.desk, source.stage_id))


def _handicap(source: Source, match: MatchRow) -> Cell:
    """Teams have one for each board, and none of their own."""
    return "" if _has_boards(source) else match.game.handicap or ""


def _conditions(handicap: int, komi: Fraction | None) -> str:
    return "" if komi is None else f"{f'Handicap {handicap}' if handicap else 'Even'} · Komi {decimal(komi)}"


def _ranks(source: Source, board: Board, side: int) -> str:
    return " / ".join(filter(None, (source.rank(person.rank) for person in board.sides[side])))


def _player(source: Source, seat: Seat) -> str:
    return f"{both_names(seat.name, seat.latin_name)}  {source.rank(seat.rank)}".rstrip()


def _round_title(source: Source, view: RoundView, what: str) -> str:
    titles = _titles(source)
    named = dict.fromkeys(titles[match.slot].lower() for match in view.matches if match.slot in titles)
    return (
        f"Round {view.number} {what}"
        + (f": {listing(named)}" if named else "")
        + (" (draft)" if not view.published else "")
    )


def _games(source: Source, games: Sequence[MatchRow]) -> Table:
    profile, titles, teams = source.profile, _titles(source), _has_boards(source)
    if any(len(match.seats) != 2 for match in games):
        return table(
            [
                (Column("Table", CENTRE, bold=True), (match.table or "" for match in games)),
                (Column("Programs", wraps=True), (" – ".join(seat.name for seat in match.seats) for match in games)),
                (Column("Goals", CENTRE), (shown(match.results, profile) for match in games)),
            ]
        )
    several_titles = len({titles.get(match.slot) for match in games}) > 1
    lines: list[tuple[Cell, ...]] = []
    for match in games:
        # In a bracket nobody is paired on a score.
        first, second = (
            (
                both_names(s.name, s.latin_name) + (" *" if s.fixed_table else ""),
                source.rank(s.rank),
                "" if titles or s.members else Number(s.score, points(s.score)),
            )
            for s in match.seats
        )
        title, result = titles.get(match.slot, "") * several_titles, shown(match.results, profile)
        lines.append((match.table or "", "", title, *first, result, *second, _handicap(source, match)))
        for board in _boards(source, match):
            first, second = (
                (
                    (board.names(side) or "Nobody")
                    + (f" ({profile.sides[side ^ board.white]})" if profile.has_colours else ""),
                    _ranks(source, board, side),
                    "",
                )
                for side in (0, 1)
            )
            lines.append(("", board.number, "", *first, str(board.result or ""), *second, board.handicap or ""))
    # Where goals are counted, "Score" would be taken for this match's.
    score = "Points" if profile.has_sets else "Score"
    left, right = (
        (
            Column("Team" if teams else side, wraps=True),
            Column(source.strength, RIGHT, optional=True),
            Column(score, RIGHT, optional=True),
        )
        for side in profile.sides
    )
    lead = (
        Column("Table", CENTRE, bold=True),
        Column("Board", CENTRE, optional=True),
        Column("Match", wraps=True, optional=True),
    )
    heads = (*lead, *left, Column("Result", CENTRE), *right, Column("Hcp", CENTRE, bold=True, optional=True))
    columns: Columns = [(head, [line[index] for line in lines]) for index, head in enumerate(heads)]
    of_teams = frozenset(index for index, line in enumerate(lines) if teams and not line[1])
    return replace(table(columns), bold_rows=of_teams)


def _komi_note(source: Source, view: RoundView) -> tuple[str, ...]:
    terms = [(board.handicap, board.komi) for match in view.matches for board in _boards(source, match)]
    terms = terms or [(match.game.handicap, match.komi) for match in view.matches]
    komis = {bool(handicap): komi for handicap, komi in terms if komi is not None}
    parts = [
        f"{decimal(komis[given])} {'with handicap (Hcp)' if given else 'in even games'}" for given in sorted(komis)
    ]
    return (f"Komi is {listing(parts)}.",) if parts else ()


def _round_notes(source: Source, view: RoundView) -> tuple[str, ...]:
    groups = {"Bye": [bye.seat for bye in view.byes], "No game": list(view.waiting)}
    for seat, bye in view.asked_byes:
        groups.setdefault(bye, []).append(seat)
    names = {label: [both_names(seat.name, seat.latin_name) for seat in seats] for label, seats in groups.items()}
    notes = [f"{label}: {listing(own, most=30)}." for label, own in names.items() if own]
    for match in view.matches:
        for seat in (seat for side in match.seats for seat in side.each):
            if seat.fixed_table:
                moved = (
                    f", and plays at table {match.table} this round"
                    if match.table not in (None, seat.fixed_table)
                    else ""
                )
                notes.append(f"* {seat.name} has table {seat.fixed_table} as a fixed table{moved}.")
    titles = _titles(source)
    forms = (f"{titles.get(m.slot, 'Each match')}: {str(m.form).lower()}." for m in view.matches if m.form.most > 1)
    return (*notes, *dict.fromkeys(forms), *_komi_note(source, view))
