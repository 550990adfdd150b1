"""Every system with every game and kind of entry that it allows, through everything that reads its results.

The table comes from the registry, so a new system or game joins it unasked. What is expected is worked out here from
the results that were typed.
"""

import random
import re
from collections import Counter
from dataclasses import astuple, dataclass, field
from fractions import Fraction

import pytest

from tdapp.director.core.presets import Preset
from tdapp.director.hall.content import hall
from tdapp.director.opening.desks import create_event
from tdapp.director.oversight.check import check
from tdapp.director.papers import documents, printing
from tdapp.director.people import teams
from tdapp.director.places import prizes
from tdapp.director.places.final_ranking import all_turns
from tdapp.director.places.standings import standings
from tdapp.director.play import attendance, repairs, results
from tdapp.director.programs import library
from tdapp.director.reading.stage import read_rules, read_stage
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.pairings import round_view
from tdapp.director.rounds.progress import is_finished
from tdapp.director.seasons import games as dated
from tdapp.director.setup import event, stages
from tdapp.director.transfer import exporting, importing
from tdapp.engine.entries.prizes import Basis, Plan, Prize
from tdapp.engine.errors import Refusal
from tdapp.engine.game.profiles import PROFILES
from tdapp.engine.stage.actions import Action
from tdapp.engine.stage.qualifying import Qualifying
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.words import letter_of
from tests.events import Running
from tests.sweeps import sweep

WIN, DRAW, LOSS = Fraction(1), Fraction(1, 2), Fraction(0)
SIZES = {"player": 1, "pair": 2, "team": 3}
ENTRANTS, ROUNDS = 9, 3
# Words that belong to some games only.
OWN_WORDS = {
    r"komi|handicap|hcp|jigo|stones?|\d+[kd]": {"go"},
    r"elo": {"chess"},
    r"white|black|colours?": {"go", "chess"},
    r"goals?": {"table-football", "general", "programs"},
    r"sets?(?! up| out| to| as)": {"table-football", "general", "programs"},
}


def kinds_of(system, profile):
    offered = {about.key for about in system.defaults.offered(profile)}
    together = not (system.rotates or profile.refereed)
    return ["player", *["pair"] * together, *["team"] * (together and "boards" in offered)]


TABLE = [
    (name, game, kind)
    for name, system in SYSTEMS.items()
    for game, profile in PROFILES.items()
    if system.suits(profile)
    for kind in kinds_of(system, profile)
]


@dataclass
class Job:
    running: Running
    game: str
    boards: int
    chance: random.Random
    earned: Counter = field(default_factory=Counter)
    played: set = field(default_factory=set)
    games: Counter = field(default_factory=Counter)
    """White's family name, Black's and White's score, of each game that was played out."""
    endings: set = field(default_factory=set)
    withdrawn: int | None = None

    @property
    def at(self):
        return self.running.at

    @property
    def data(self):
        return read_stage(*self.at)

    def open_matches(self):
        if not self.data.system.in_rounds:
            return [row for row in dated.games(*self.at) if row.is_on]
        views = (round_view(*self.at, round_.number) for round_ in self.data.snapshot.rounds)
        return [match for view in views for match in view.matches if not match.is_over]

    def row_of(self, match):
        if not self.data.system.in_rounds:
            return dated.game(*self.at, match.id)
        number = next(r.number for r in self.data.snapshot.rounds if match.id in [m.id for m in r.matches])
        return next(row for row in round_view(*self.at, number).matches if row.id == match.id)

    def typed(self, match, ending):
        """A result, and what it is worth to each side."""
        turned = self.chance.random() < 0.5
        won = {"table-football": "7-4", "general": "3-1", "programs": "100-0"}.get(self.game, "1-0")
        lost, drawn = (
            "-".join(reversed(won.split("-"))),
            {"table-football": "6-6", "programs": "50-50"}.get(self.game, "="),
        )
        if turned:
            won, lost = lost, won
        decided = (LOSS, WIN) if turned else (WIN, LOSS)
        if ending == "forfeit":
            return " ".join(["-+" if turned else "+-"] * (1 + match.form.every_role)), decided
        if match.form.every_role:
            return f"{won} {won}" if ending == "win" else f"{won} {lost}", decided if ending == "win" else (DRAW, DRAW)
        if self.boards == 1:
            return (drawn, (DRAW, DRAW)) if ending == "draw" else (won, decided)
        if ending == "draw":
            return f"{won} {lost} {drawn}", decided if match.form.needs_winner else (DRAW, DRAW)
        return f"{lost} {won} {won}", decided

    def enter(self, match, ending):
        """The winner in the log, the bold name and the points agree with what was typed."""
        text, worth = self.typed(match, ending)
        rules, before = read_rules(*self.at), self.scores()
        results.enter_result(self.running.desk, match.id, text)
        logged, row, after = event.log(self.running.desk)[-1].text, self.row_of(match), self.scores()
        assert [row.is_won_by(side, rules) for side in (0, 1)] == [score == WIN for score in worth], text
        if not rules.system.any_sides:
            winner = f"{match.seats[worth.index(WIN)].name} win" if WIN in worth else "a draw"
            assert logged.rpartition(": ")[2].startswith(winner), (text, logged)
        gains = [{after[seat.entry] - before[seat.entry] for seat in side.each} for side in match.seats]
        if not (rules.system.any_sides or rules.system.rotates):
            [first], [second] = gains
            assert (first > second, first < second) == (worth[0] > worth[1], worth[0] < worth[1]), (text, gains)
        for side, score in zip(match.seats, worth, strict=True):
            self.earned.update({seat.entry: score for seat in side.each})
            self.played.update(seat.entry for seat in side.each if ending != "forfeit")
        if ending != "forfeit":
            self.games[(*(seat.name.partition(",")[0] for seat in match.seats), worth[0])] += 1
        self.endings.add(ending)

    def scores(self):
        return self.data.system.scores(self.data.snapshot, self.data.snapshot.published)


def start(path, name, game, kind):
    system, profile, size = SYSTEMS[name], PROFILES[game], SIZES[kind]
    offered = {about.key for about in system.defaults.offered(profile)}
    wishes = {"rounds": ROUNDS, "draws": "yes", "lives": 2, "seed": 7}
    settings = {key: str(value) for key, value in wishes.items() if key in offered}
    desk = create_event(path, Preset("Seams", name, game), name="Seams", settings=settings)
    running = Running(desk, event.find_stage(desk))
    countries = ("DE", "Germany", "NED", "Norway")
    rows = (
        f"Name{letter_of(n).lower()},Pat,{1 + n // 6}k,{2000 - 9 * n},Club {letter_of(n % 5)},{countries[n % 4]}"
        for n in range(ENTRANTS * size)
    )
    sheet = importing.Content("sheet.csv", "\n".join(["Last name,First name,Rank,Rating,Club,Country", *rows]))
    importing.import_players(*running.at, importing.read_list(sheet, importing.for_stage(*running.at)), sheet.name)
    for first in range(1, ENTRANTS * size, size) if size > 1 else ():
        teams.form_team(*running.at, range(first, first + size), f"Squad {letter_of(first // size)}" * (kind == "team"))
    if kind == "team":
        teams.set_boards(*running.at, size)
    if profile.refereed:
        library.choose_game(*running.at, "thin-ice", 1)
    return Job(running, game, size if kind == "team" else 1, random.Random(f"{name} {game} {kind}"))


def draw(job):
    if job.data.system.in_rounds and Action.DRAW not in job.data.rules.actions:
        number = job.data.snapshot.published + 1
        free = [entrant.id for entrant in job.data.snapshot.free(number)]
        job.chance.shuffle(free)
        for one, other in zip(free[::2], free[1::2], strict=False):
            repairs.pair_by_hand(*job.at, number, one, other, override=True)
        for entry in free[len(free) // 2 * 2 :]:
            repairs.give_bye(*job.at, number, entry, override=True)
    pair_next(*job.at)


def play(job):
    """To the end, or for a few nights. It has a draw, a forfeit, a bye or a rest, and a withdrawal."""
    system = job.data.system
    for number in range(1, 99):
        if is_finished(*job.at) if system.in_rounds else number > ROUNDS:
            break
        draw(job)
        for match in job.open_matches():
            can_draw = job.boards > 1 or (read_rules(*job.at).allows_draws and not match.form.needs_winner)
            wanted = [
                ending for ending in ("draw", "forfeit") if ending not in job.endings and (can_draw or ending != "draw")
            ]
            job.enter(match, wanted[0] if wanted else "win")
        if number == 2:
            job.withdrawn = standings(*job.at).rows[1].entry
            attendance.set_attendance(*job.at, [job.withdrawn], Attendance.WITHDRAWN)
    assert job.endings >= {"win", "forfeit"} and job.withdrawn


def check_wins_and_prizes(job):
    turns = all_turns(*job.at)
    assert {entry: sum(turn.score for turn in turns[entry]) for entry in job.earned} == dict(job.earned)
    rows = [row for row in standings(*job.at).rows if row.entry in job.played]
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    won = prizes.winners(*job.at, plan=Plan((Prize(Basis.OVERALL, 3),))).rows
    assert [row.winner.entry for row in won] == [row.entry for row in rows if row.place <= rows[2].place]


def check_the_hall(job):
    shown = hall(job.running.desk.path)
    check_words(
        job, "the hall", [(panel.title, panel.notes, panel.legend, texts_of(panel.tables)) for panel in shown.panels]
    )
    assert shown.panels
    last = next((panel for panel in shown.panels if panel.key.startswith("round-")), None)
    if last and not job.data.system.any_sides:
        [table] = last.tables
        told = {str(row[0]): str(row[-1]).partition(" ")[0] for row in table.rows}
        for match in round_view(*job.at, job.data.snapshot.published).matches:
            for side, seats in enumerate(match.seats):
                assert {told[seat.name] == "won" for seat in seats.each} == {match.is_won_by(side, job.data.rules)}


def texts_of(tables):
    return [
        (table.heading, [column.heading for column in table.columns], [list(map(str, row)) for row in table.rows])
        for table in tables
    ]


def check_words(job, where, texts):
    for words, games in OWN_WORDS.items():
        found = job.game not in games and re.search(rf"(?i).{{0,60}}\b({words})\b.{{0,40}}", str(texts))
        assert not found, f"{where} speaks of another game: {found[0]}"


def check_documents(job):
    built, refused = {}, set()
    for name, kind in documents.DOCUMENTS.items():
        if not kind.views or job.data.system.view in kind.views:
            try:
                built[name] = documents.document(*job.at, name)
            except Refusal:
                refused.add(name)
    # The others may have nothing to show.
    assert built.keys() >= {"players", "standings", "crosstable", "prizes", "certificates", "games", "log"}
    for name, paper in built.items():
        slips = [
            (slip.conditions, slip.boxes, slip.scores, [astuple(side) for side in slip.sides]) for slip in paper.slips
        ]
        check_words(job, name, (paper.title, paper.notes, texts_of(paper.tables), slips))
    for ending in (".html", ".pdf"):
        assert printing.render(list(built.values()), ending, printing.Paper.A4)[0]
    order = [row.name for row in standings(*job.at).by_pool]
    printed = [str(cell) for table in built["standings"].tables for row in table.rows for cell in row]
    assert [cell for cell in printed if cell in order][: len(order)] == order


def check_exports(job, folder):
    """Read back, each has the games that were typed. Those that can hold the system also have the same order."""
    is_single = not job.data.system.rotates and all(len(label.players) == 1 for label in job.data.labels.values())
    for name, form in exporting.FORMATS.items():
        if form.game.name != job.game or not is_single:
            with pytest.raises(Refusal):
                exporting.prepare(*job.at, name)
            continue
        out = folder / name
        exporting.export(*job.at, name, out)
        decided = Counter({game: times for game, times in job.games.items() if game[2] != DRAW})
        if name == "aga":
            assert len(out.read_text().partition("GAMES\n")[2].splitlines()) - 1 == decided.total()
            continue
        if name == "ffg":
            assert len(re.findall(r"[1-9]\d*[-+=]w", out.read_text("iso8859_15"))) == job.games.total()
            continue
        record = importing.read_source(out)
        games = [game for round_ in record.rounds for game in round_.games if game.result and not game.result.forfeit]
        back = Counter(
            (*(record.players[p].family_name for p in (g.first, g.second)), g.result.scores[0]) for g in games
        )
        # A register has no jigo, and has a forfeit as a game.
        assert back >= decided if name == "tde" else back == job.games, name
        order = [row.name.partition(",")[0] for row in standings(*job.at).rows]
        if name == "egf":
            listed = [player.family_name for player in record.players]
            assert [each for each in listed if each in order] == [each for each in order if each in listed]
        elif name.startswith("trf"):
            ranks = {
                line[14:47].partition(",")[0]: line[85:89].strip()
                for line in out.read_text().splitlines()
                if line[:3] == "001"
            }
            places = {row.name.partition(",")[0]: str(row.place) for row in standings(*job.at).rows}
            assert ranks == {each: places.get(each, "") for each in ranks}
        if record.system == job.data.system.name and name in ("opengotha", "trf"):
            with importing.create_from_source(folder / f"{name}.tdapp", record, name) as desk:
                again = standings(desk, event.find_stage(desk)).rows
            assert {row.name: row.place for row in again} == {row.name: row.place for row in standings(*job.at).rows}


def check_the_cut(job):
    """Exactly the top places go on. After rotating partners they go on in twos."""
    rows = [row for row in standings(*job.at).rows if row.entry != job.withdrawn]
    expected = rows[:4] if job.data.system.rotates else [row for row in rows if row.place <= rows[3].place]
    job.running.stage = stages.add_stage(*job.at, "knockout", Qualifying(4))
    pair_next(*job.at)
    going = {player for entrant in job.data.snapshot.entrants for player in job.data.labels[entrant.id].players}
    assert going == {player for row in expected for player in row.players}


@pytest.mark.parametrize(("system", "game", "kind"), sweep(TABLE, sample=TABLE[::13]))
def test_a_whole_job(tmp_path, system, game, kind):
    job = start(tmp_path / "seams.tdapp", system, game, kind)
    with job.running.desk:
        play(job)
        check_wins_and_prizes(job)
        check_the_hall(job)
        check_documents(job)
        check_exports(job, tmp_path)
        if job.data.system.in_rounds:
            check_the_cut(job)
        assert not check(job.running.desk)
