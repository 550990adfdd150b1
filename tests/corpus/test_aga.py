"""Ids, strengths, lines, bands and whole registers against the AGA's Perl programs."""

import json
import re
from fractions import Fraction

import pytest

import tdapp
from tdapp.exchange.aga import notation
from tdapp.exchange.aga.tde_lines import Comment, Directive, read_game_line, read_register_line
from tests.corpus.reference import CORPUS, needs_corpus

pytestmark = needs_corpus

CLUB = CORPUS / "club" / "data"
SAMPLES = ("agatourn", "dataobjects", "made", "objects", "parse")


def load(name):
    return json.loads((CLUB / name).read_text("utf-8"), parse_float=Fraction)


def register_of(directives, ranks=()):
    return tdapp.Register(
        "\n".join([*(f"## {d}" for d in directives), *(f"{n} P {r}" for n, r in enumerate(ranks, 1))])
    )


def assert_same_player(player, theirs):
    # The reference writes "Pat , Jr.", and moves a lower-case dropN from the comment to the flags.
    in_comment = re.findall(r"drop\d", player.comment)
    assert (player.id, player.family_name, player.club) == (theirs["id"], theirs["last_name"], theirs["club"])
    assert player.given_name == theirs["first_name"].replace(" ,", ",")
    assert [*player.flags, *in_comment] == theirs["flags"]
    assert [word for word in player.comment.split() if word not in in_comment] == theirs["comment"].split()
    assert player.rank == theirs["rank"]


def test_ids():
    for case in load("vectors/aga-ids.json"):
        if not case["valid"]:
            with pytest.raises(tdapp.Refusal):
                notation.normal_id(case["input"])
        else:
            # The reference loses a zero of A100B.
            assert notation.normal_id(case["input"]) == case["normalised"].replace("A10B", "A100B")


def test_ranks_and_ratings():
    for case in load("vectors/aga-ranks.json"):
        assert notation.rating_of(case["input"]) == case["rating"], case
        assert (notation.whole_rank(case["input"]) is not None) == (case["kind"] == "rank"), case


def test_register_lines():
    for case in load("vectors/aga-register-lines.json"):
        line, theirs = case["line"], case.get("parsed")
        if line.endswith(" 0.0"):
            assert read_register_line(line).rating is None
        elif theirs is None:
            with pytest.raises(tdapp.Refusal):
                read_register_line(line)
        elif "directive" in theirs:
            assert read_register_line(line) == Directive(theirs["directive"], theirs["value"])
        elif "id" not in theirs:
            assert read_register_line(line) == Comment(theirs["comment"])
        elif "Eubank" in line:
            assert read_register_line(line).name == "Eubank 11, William"
        else:
            assert_same_player(read_register_line(line), theirs)


def test_band_breaks():
    for case in load("vectors/aga-band-breaks.json"):
        register = register_of([f"BAND_BREAKS {case['directive']}"])
        assert list(register.band_breaks) == case["breaks"]
        assert [[strength, register.band_of(strength)] for strength, _ in case["bands"]] == case["bands"]


def test_bands_after_an_import(tmp_path):
    """An event keeps ratings on the EGF's scale, which must not move anyone across a break."""
    for number, case in enumerate(load("vectors/aga-band-breaks.json")):
        register_of([f"BAND_BREAKS {case['directive']}"], [each for each, _ in case["bands"]]).save(tmp_path)
        with tdapp.import_event(tmp_path / f"{number}.tdapp", tmp_path / "register.tde") as event:
            assert [player.band for player in event.players()] == [band for _, band in case["bands"]]


def test_legacy_bands():
    case = load("vectors/aga-band-legacy.json")
    register = register_of(f"BAND {ends}" for ends in case["BAND"])
    for strength, band in case["bands"]:
        # Someone outside every range is in the nearest band.
        assert register.band_of(strength) == ({"7D": 0, "51K": 4}[strength] if band is None else band)


def test_equal_bands():
    for case in load("vectors/aga-bands-auto.json"):
        register = register_of([f"BANDS {case['BANDS']}"], case["ranks"])
        # The reference can leave bands empty. Without those, the players are parted in the same way.
        used = sorted(set(case["bands"]))
        assert [register.band_of(rank) for rank in case["ranks"]] == [used.index(band) for band in case["bands"]]
        assert list(register.band_breaks) == [case["breaks"][band] for band in used[:-1]]


def test_handicaps_in_round_files():
    """tdapp gives handicaps by rank, but must take over whatever either of the reference's tables gave."""
    for case in load("vectors/aga-handicap.json"):
        for stones, komi in (value for value in case.values() if isinstance(value, list)):
            game = read_game_line(f"1 2 w {stones} {float(komi):g}")
            assert (game.handicap, game.komi) == (stones, komi)


@pytest.mark.parametrize("name", SAMPLES)
def test_sample_registers(name):
    register, theirs = tdapp.load_register(CLUB / "tde" / name), load(f"tde/{name}/register.expected.json")
    assert [[each.key, each.value] for each in register.directives] == theirs["directives"]
    assert list(register.comments) == theirs["comments"]
    assert list(register.band_breaks) == theirs.get("band_breaks", [3, 1, -3, -10])
    for player, their_player in zip(register.players, theirs["players"], strict=True):
        assert_same_player(player, their_player)
        assert (player.rating, register.band_of(player.rating)) == (their_player["rating"], their_player["band"])


@pytest.mark.parametrize("name", ["agatourn", "made", "objects"])
def test_sample_rounds(name):
    games = filter(None, map(read_game_line, (CLUB / "tde" / name / "1.tde").read_text().splitlines()))
    assert [(g.white, g.black, g.winner, g.handicap, g.komi) for g in games] == [
        (g["white_id"], g["black_id"], g["result"].lower(), g["handicap"], g["komi"])
        for g in load(f"tde/{name}/1.expected.json")["games"]
    ]


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_come_back_from_an_event_to_the_letter(name, tmp_path):
    # The round file beside the register in "objects" is from another event.
    files = {
        p.name: p.read_text() for p in (CLUB / "tde" / name).glob("register.tde" if name == "objects" else "*.tde")
    }
    for file_name, text in files.items():
        (tmp_path / file_name).write_text(text)
    with tdapp.import_event(tmp_path / "event.tdapp", tmp_path / "register.tde") as event:
        event.export("tde", tmp_path / "out")
    assert {path.name: path.read_text() for path in (tmp_path / "out").iterdir()} == files


def test_the_results_report_says_what_the_reference_says(tmp_path):
    """The layout is OpenGotha's: numbers for ids, ranks for ratings, and whole komi."""
    head, players, games = re.split("PLAYERS|GAMES", (CLUB / "results" / "objects-report.txt").read_text())
    rows = [re.fullmatch(r"\s*(\S+) +(.*?) +(\S+)", line).groups() for line in players.strip().splitlines()]
    header = dict(re.findall(r"(\w+)=(.*)", head))
    directives = [head.splitlines()[0], f"DATE {header['start']} {header['finish']}", f"RULES {header['rules']}"]
    # In a register, a lone number would be read as the rating.
    lines = [*(f"## {each}" for each in directives), *(f"{i} {n.replace(' ', '_')} {r}" for i, n, r in rows)]
    (tmp_path / "register.tde").write_text("\n".join(lines))
    (tmp_path / "1.tde").write_text(games)
    with tdapp.import_event(tmp_path / "event.tdapp", tmp_path / "register.tde") as event:
        event.export("aga", tmp_path / "report.txt")
    our_head, our_players, our_games = re.split("PLAYERS|GAMES", (tmp_path / "report.txt").read_text())
    ours = {
        id_: (name.replace("_", " ").split(), rank) for id_, name, rank in re.findall(r"(.*)\t(.*)\t(.*)", our_players)
    }
    theirs = {id_: (name.split(), notation.rank_of(Fraction(rating)).upper()) for id_, name, rating in rows}

    def facts(text, people):
        found = re.findall(r"(\w+)\s+(\w+)\s+([WB])\s+(\d)\s+(\d+)", text)
        return [(people[white], people[black], *rest) for white, black, *rest in found]

    assert our_head.split() == head.split()
    assert facts(our_games, ours) == facts(games, theirs) and len(facts(games, theirs)) == 2
