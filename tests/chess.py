"""Chess events for tests to run, and gacrux as a second opinion on what tdapp writes."""

from fractions import Fraction

from tdapp.director.people import registration
from tdapp.director.play import attendance, results
from tdapp.director.play.asked_byes import SHARES, give_asked_bye
from tdapp.director.rounds import drawing
from tdapp.director.transfer import exporting
from tdapp.engine.stage.proposal import NoDraw
from tdapp.engine.stage.snapshot import Attendance

RESULTS = ("1-0",) * 6 + ("0-1",) * 5 + ("=",) * 4 + ("+-", "-+", "--")
FIDE_LIST = "".join(
    f"{number:<15}{name:61}{fed:4}{sex:4}{title:29}{ratings:39}{born}\r\n"
    for number, name, fed, sex, title, ratings, born in (
        ("ID Number", "Name", "Fed", "Sex", "Tit  WTit OTit           FOA", "SRtng SGm SK RRtng RGm Rk", "B-day Flag"),
        (1500001, "Quill, Zoe", "NOR", "F", "WFM  WFM", "2105  0   20 1990", "1999  w"),
        (1500002, "Quill, Abe", "NOR", "M", "", "0     0   0  1500", "0000"),
        (1500003, "Quillon, Jose", "ESP", "M", "IM", "2410  9   10 0", "1985"),
        (1500004, "Mueller, Ute", "GER", "F", "", "", "2012"),
        (1500005, "Arun K", "IND", "M", "", "1650", "2008"),
    )
)


def entry_list(size):
    """Players P01, P02... from the strongest down."""
    rows = (f"P{n:02},Pat,{2400 - 20 * n},Club {n % 4},NOR,{9000 + n}" for n in range(1, size + 1))
    return "\n".join(["Last name,First name,Elo,Club,Fed,FIDE ID", *rows])


def row(number, cells="", name=None, rating=2000, points=""):
    """A player's line of a TRF. ``cells`` is like "2 w 1, 0 - U"."""
    rounds = "".join(f"{cell.strip():>10}" for cell in cells.split(",") if cells)
    return f"001 {number:4}      {name or f'P{number:02}, Pat':33} {rating:4}{points:>32}     {rounds}"


def report(running, form="trf"):
    return exporting.prepare(*running.at, form).content.decode()


def play_with_incidents(running, chance, before_draw=lambda: None):
    """Every round, with late entries, byes, withdrawals and forfeits. It ends early if a round cannot be paired."""
    for number in range(1, running.snapshot.settings.rounds + 1):
        here = [entrant.id for entrant in running.snapshot.free(number)]
        if chance.random() < 0.3:
            late = {"family_name": f"Late{number}", "rating": str(chance.randrange(1500, 2500))}
            registration.add_player(*running.at, late)
        if chance.random() < 0.6:
            give_asked_bye(*running.at, [chance.choice(here)], number, chance.choice(list(SHARES.values())))
        elif chance.random() < 0.4 and number > 1:
            attendance.set_attendance(*running.at, [chance.choice(here)], Attendance.WITHDRAWN)
        before_draw()
        try:
            drawing.draw_and_publish(*running.at)
        except NoDraw:
            return
        results.enter_results(running.desk, {m.id: chance.choice(RESULTS) for m in running.snapshot.rounds[-1].matches})


def read_by_gacrux(text):
    from gacrux.trf2json import trf2json

    reader = trf2json()
    reader.parse_file(text, True)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)


def paired_by_gacrux(text, number):
    """White and Black by number, without the bye."""
    from gacrux.pairingdutch import pairing_dutch

    brackets = pairing_dutch(read_by_gacrux(text), number, {"experimental": [], "verbose": 0}).compute_pairing(False)
    return {(game["w"], game["b"]) for bracket in brackets for game in bracket["pairs"] if game["b"]}


def ranked_by_gacrux(text, codes):
    """For each number, the place by these codes, and their values."""
    from gacrux.tiebreak import tiebreak

    tournament, options = read_by_gacrux(text), {"tiebreak": list(codes), "check": False, "unrated": None}
    rows = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)["competitors"]
    return {r["cid"]: (r["rank"], [None if v is None else Fraction(v) for v in r["tiebreakScore"]]) for r in rows}
