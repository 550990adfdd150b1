"""Small real events for tests to run."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass

import pypdfium2

from tdapp.director.core.desk import Desk
from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.people import teams
from tdapp.director.places.standings import standings
from tdapp.director.play import results
from tdapp.director.reading.next_step import Step
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.pairings import round_view
from tdapp.director.rounds.progress import progress
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tdapp.engine.game.ranks import rank_name
from tdapp.models.journal import journalled_tables

TOURNAMENT = """<Tournament dataVersion="201"><Players>
<Player name="Alder" firstName="A" rank="2D"/><Player name="Birch" firstName="B" rank="1D"/>
<Player name="Cedar" firstName="C" rank="1K"/><Player name="Dale" firstName="D" rank="2K" participating="10"/>
</Players><Games>
<Game roundNumber="1" tableNumber="1" whitePlayer="ALDERA" blackPlayer="BIRCHB" result="RESULT_BLACKWINS"/>
<Game roundNumber="1" tableNumber="2" whitePlayer="CEDARC" blackPlayer="DALED" result="RESULT_EQUAL"/>
<Game roundNumber="2" tableNumber="1" whitePlayer="BIRCHB" blackPlayer="CEDARC" result="RESULT_WHITEWINS"/>
</Games><ByePlayers><ByePlayer roundNumber="2" player="ALDERA"/></ByePlayers>
<TournamentParameterSet><GeneralParameterSet name="Old Open" numberOfRounds="3"/></TournamentParameterSet>
</Tournament>"""


def sign_up_sheet(size):
    """Players P01, P02... from the strongest down, three to a rank."""
    rows = (f"P{n:02},Pat,{rank_name(max(-30, 4 - n // 3))},{2500 - n},Club {n % 7}" for n in range(1, size + 1))
    return "\n".join(["Last name,First name,Rank,Rating,Club", *rows])


def favourite(match):
    return "1-0" if match.entrants[0] < match.entrants[1] else "0-1"


@dataclass
class Running:
    desk: Desk
    stage: int

    @property
    def at(self):
        return self.desk, self.stage

    @property
    def snapshot(self):
        return read_stage(*self.at).snapshot

    def entry(self, family_name):
        return next(e.id for e in self.snapshot.entrants if e.family_name == family_name)

    def entries(self, *family_names):
        return [self.entry(name) for name in family_names]

    def add(self, sheet):
        importing.import_players(*self.at, importing.read_player_list(sheet, "sheet.csv"), "sheet.csv")

    def view(self, number=None):
        return round_view(*self.at, number or len(self.snapshot.rounds))

    def tables(self, number=None):
        """The family names at each table, White first."""
        names = {e.id: e.family_name for e in self.snapshot.entrants}
        return {m.table: tuple(names[seat.entry] for seat in m.seats) for m in self.view(number).matches}

    def values(self, code):
        return {row.plain_name.split(",")[0]: row.values[code] for row in standings(*self.at, by=[code]).rows}

    def finish_round(self, result="1-0"):
        results.enter_results(self.desk, {m.id: result for m in self.snapshot.rounds[-1].matches if not m.is_over})

    def play_out(self, result=None):
        """Every round of every stage. By default the better player, who has the lower id, wins. Returns the games."""
        played = []
        while progress(*self.at).step is not Step.PRINT_STANDINGS:
            if progress(*self.at).step is not Step.ENTER_RESULTS:
                self.stage, _ = pair_next(*self.at)
            games = [match for round_ in self.snapshot.rounds for match in round_.matches if not match.is_over]
            results.enter_results(self.desk, {match.id: (result or favourite)(match) for match in games})
            played.append([match.entrants for match in games])
        return played

    def play(self, rounds=1, result="1-0"):
        for _ in range(rounds):
            drawing.draw_and_publish(*self.at)
            self.finish_round(result)


def make_event(path, players=0, preset="go-swiss", **settings):
    """``players`` is a number of players, or the text of a sign-up sheet."""
    texts = {key: str(value) for key, value in {"seed": 1, **settings}.items()}
    desk = create_event(path, preset_named(preset), name="Test Open", settings=texts)
    running = Running(desk, event.find_stage(desk))
    if players:
        running.add(sign_up_sheet(players) if isinstance(players, int) else players)
    return running


def in_teams(running, size):
    """Everyone, in the order of entry, on as many boards."""
    players = [player.id for player in teams.free_players(*running.at)]
    for start in range(0, len(players), size):
        teams.form_team(*running.at, players[start : start + size], f"Team {start // size + 1}")
    teams.set_boards(*running.at, size)


def stored_rows(path):
    """Everything that undo restores, read past the application."""
    with closing(sqlite3.connect(path)) as file:
        return {t.name: file.execute(f'SELECT * FROM "{t.name}" ORDER BY id').fetchall() for t in journalled_tables()}


def pdf_pages(source):
    """The text of each page, with single spaces."""
    with closing(pypdfium2.PdfDocument(source)) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]
