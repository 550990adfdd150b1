"""Results that were wrong where two features meet."""

import datetime
import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from fractions import Fraction
from pathlib import Path, PureWindowsPath

import pytest

import tdapp
from tdapp.director.core.presets import Preset, preset_named
from tdapp.director.opening.desks import create_event, open_desk
from tdapp.director.oversight.backups import list_backups
from tdapp.director.people import registration
from tdapp.director.places import bands, prizes
from tdapp.director.play import results
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.sections import splitting
from tdapp.director.setup import event
from tdapp.director.transfer import importing
from tdapp.director.transfer.importing import PlayerRecord, TournamentRecord
from tdapp.engine.errors import Refusal
from tdapp.engine.game.countries import country_named, federation_code, go_code
from tdapp.engine.game.ranks import rank_number
from tdapp.exchange.base.records import GameRecord, RoundRecord
from tdapp.models import backups
from tdapp.paths import sqlite_uri
from tests.events import Running, favourite, in_teams, sign_up_sheet
from tests.halls import lines, panels


def test_a_top_cut_after_a_chess_swiss_takes_the_top(run):
    run("import top-cut.trf")
    run("stages --add Final knockout")
    run("qualifiers --places 2")
    [final] = run("pair --json")["matches"]
    names = dict(run.players("id", "family_name"))
    assert sorted(names[side[0]] for side in final["sides"]) == ["Arlen", "Cavell"]


def test_whoever_is_disqualified_does_not_go_on(run):
    run("import top-cut.trf")
    run("stages --add Final knockout")
    run("rulings --stage 1 --player 1 --disqualify --reason Cheating")
    run("qualifiers --places 6")
    assert 1 not in [player for match in run("pair --json")["matches"] for side in match["sides"] for player in side]


@pytest.mark.parametrize(
    ("game", "system", "boards", "logged", "told"),
    [
        ("chess", "round-robin", "0-1 1-0 1-0 0-1", "a draw", ("drew", "drew")),
        ("chess", "round-robin", "1-0 1-0 0-1 --", "{0} wins", ("won", "lost")),
        ("chess", "round-robin", "1-0 0-1 -- --", "a draw", ("drew", "drew")),
        ("chess", "round-robin", "-- -- -- --", "both lose by forfeit", ("lost", "lost")),
        ("chess", "knockout", "0-1 1-0 1-0 0-1", "{1} wins on board 1", ("lost", "won")),
        ("go", "round-robin", "1-0 1-0 0-1 --", "a draw for {0}, and a loss for {1}", ("drew", "lost")),
    ],
)
def test_the_log_the_bold_name_the_hall_and_the_points_agree_on_a_team_match(
    tmp_path, game, system, boards, logged, told
):
    with create_event(tmp_path / "teams.tdapp", Preset("Teams", system, game)) as desk:
        running = Running(desk, event.find_stage(desk))
        running.add(sign_up_sheet(8))
        in_teams(running, 4)
        drawing.draw_and_publish(*running.at)
        results.enter_result(desk, running.view().matches[0].id, boards)
        [match], rules = running.view().matches, read_rules(*running.at)
        names = [seat.name for seat in match.seats]
        assert desk.last_change.label == f"Round 1, table 1: {logged.format(*names)}"
        assert [match.is_won_by(side, rules) for side in (0, 1)] == [word == "won" for word in told]
        panel = next(panel for panel in panels(running).values() if panel.key.startswith("round-1"))
        assert tuple(dict(lines(panel, "Team", "Result"))[name].split()[0] for name in names) == told
        points = running.values("PTS" if system == "round-robin" else "WINS")
        win = 2 if game == "go" else 1
        assert [points[name] for name in names] == [win * {"won": 1, "drew": 0.5, "lost": 0}[word] for word in told]


JUNIORS = "Name,Born\nYoung,2010-08-05\nFirst,2010-01-01\nOld,2009-12-31\nSenior,1976-12-30"


def aged(run, prize, options=""):
    winners = run(f"prizes --clear --add age={prize} places=4 {options} --json")
    return sorted(row["name"] for row in winners if row["name"])


def on_christmas_day(run, system):
    run(f"new --system {system}")
    run.take(JUNIORS)
    with open_desk(Path(run.event)) as desk:
        event.set_details(desk, event.Details("Open", start_date=datetime.date(2026, 12, 25)))


def test_chess_counts_ages_by_the_year_of_birth_and_the_rule_is_a_setting(run):
    on_christmas_day(run, "dutch")
    run.play()
    assert aged(run, "0-15") == ["First", "Young"]
    assert aged(run, "50+") == ["Senior"]
    assert aged(run, "0-15", "--ages-by day") == []
    assert aged(run, "0-15", "--ages-on 2026-08-04") == ["Young"]


def test_go_counts_ages_on_the_first_day(run):
    on_christmas_day(run, "swiss")
    run.play()
    assert (aged(run, "0-15"), aged(run, "0-16")) == ([], ["First", "Old", "Young"])


def test_sections_count_ages_as_the_prizes_do(run):
    on_christmas_day(run, "dutch")
    with open_desk(Path(run.event)) as desk:
        assert splitting.plan_split(desk, 1, splitting.Split("age", "16")).parts[0].names == ("Young", "First")


def test_a_saved_event_keeps_its_way_of_giving_prizes(run):
    shutil.copyfile(Path(__file__).parents[1] / "formats" / "1" / "dutch.tdapp", run.event)
    plan = run("prizes --list --json")
    assert (plan["age_rule"], plan["lower_bands_by_wins"]) == ("day", False)


@pytest.mark.parametrize("more", ["", "## MCMAHON\n"])
def test_in_an_aga_register_like_meets_like(run, more):
    run.take(more + Path("register.tde").read_text(), "copy.tde")
    assert "neighbours in strength, with full handicap" in run.said
    ranks = {player: rank_number(rank) for player, rank in run.players("id", "rank")}
    matches = run("pair --json")["matches"]
    assert len(matches) == 12 and max(match["handicap"] for match in matches) <= 4
    assert all(match["handicap"] == ranks[match["sides"][0][0]] - ranks[match["sides"][1][0]] for match in matches)


def test_an_aga_event_reads_and_shows_ratings_on_its_scale(run):
    run("import register.tde")
    run("entry --new 'Xu, Li' --here --set rating=3")
    run.take("Last name,First name,Rating\nYi,An,-3.4\nZa,Bo,-3.0\nZo,Cy,-1")
    assert run.players("rank", "shown_rating")[-4:] == [("3d", 3), ("3k", -3.4), ("3k", -3), ("1k", -1)]
    assert run.players("rating")[-4:-2] == [2250, 1810]
    run("print players -o players.csv")
    for shown in (run("players"), Path("players.csv").read_text("utf-8"), run("entries"), run("standings --by Rating")):
        assert "6.8" in shown and "2630" not in shown
    run.play()
    report = run.exported("aga")
    assert "Xu, Li\t3D" in report and "Yi, An\t3K" in report


def test_the_scale_holds_for_limits_and_later_stages_and_can_be_changed(run):
    run("import register.tde")
    run("entry-rules --set lowest=5k --set highest=4.5")
    run("entry --new 'Xu, Li' --set rating=5.2")
    assert "rated 5.2, above the strongest allowed, 4.5" in run.said
    run("stages --add Final knockout")
    assert run("settings --stage 2 --json")["rating_scale"] == "aga"
    run("settings --set rating_scale=egf")
    assert run("settings --stage 2 --json")["rating_scale"] == "egf"
    assert (run("entry-rules --json")["highest"], run.players("shown_rating")[0]) == ("2400", 2630)


def test_aga_ratings_are_noticed_in_another_go_event(run):
    run("new --system mcmahon")
    run.take("Name,Rating\nBerg,3\nCho,-3.4")
    assert run.players("rank") == ["3d", "3k"] and "AGA's scale" in run.said
    run("entry --new Day --set rating=2.5")
    assert "If it is an AGA rating" in run.said


def test_countries_reach_the_egf_however_they_were_written(run):
    run("new --system mcmahon")
    run("import go-signup.csv")
    run.play()
    table = run.exported("egf", "--country Germany")
    countries = Counter(line.split()[4] for line in table.splitlines() if not line.startswith(";"))
    assert countries == {"DE": 24, "CZ": 11, "PL": 6, "FR": 3, "NL": 2} and "PC[DE," in table
    assert 'country="CZ"' in run.exported("opengotha")
    groups = run("group-ranking --by country --json")
    assert len(groups) == 5


@pytest.mark.parametrize("system", ["swiss", "dutch"])
def test_compatriots_are_kept_apart_however_their_country_was_written(run, system):
    run(f"new --system {system} --set same_country=never --set rounds=2")
    run.take("Name,Rating,Country\nA,2400,DE\nB,2300,Netherlands\nC,2200,Germany\nD,2100,NED")
    for _ in range(2):
        assert all((match["sides"][0][0] + match["sides"][1][0]) % 2 for match in run.play())


@pytest.mark.parametrize(
    ("spellings", "in_go", "in_chess"),
    [
        ("DE, de, DEU, GER, Germany, Deutschland, Allemagne, 德国, Германия", "DE", "GER"),
        ("NL, NLD, NED, The Netherlands, Holland, Nederland", "NL", "NED"),
        ("UK, GB, GBR, United Kingdom, Great Britain", "UK", "GBR"),
        ("ENG, England", "UK", "ENG"),
        ("CZ, Czechia, Czech Republic, Česko", "CZ", "CZE"),
        ("US, U.S.A., United States, United States of America", "US", "USA"),
        ("KR, Korea, South Korea, 대한민국, 韓国", "KR", "KOR"),
        ("SUI, CHE, Schweiz, Suisse", "CH", "SUI"),
        ("Türkiye, Turkey", "TR", "TUR"),
        ("Bosnia and Herzegovina, Bosnia-Herzegovina", "BA", "BIH"),
        ("Taiwan, TPE, Chinese Taipei", "TW", "TPE"),
        ("Hong Kong, HKG", "HK", "HKG"),
        ("Atlantis, ?", "", ""),
    ],
)
def test_a_country_is_one_thing(spellings, in_go, in_chess):
    assert {(go_code(text), federation_code(text)) for text in spellings.split(", ")} == {(in_go, in_chess)}
    assert (country_named(spellings.partition(",")[0]) is None) == (not in_go)


def test_below_the_top_band_prizes_go_by_wins(new_event):
    ranks = ["3d", "3d", "2d", "2d", "1k", "1k", "2k", "2k", "9k", "9k"]
    running = new_event(
        "Name,Rank\n" + "\n".join(f"P{n},{rank}" for n, rank in enumerate(ranks, 1)), "go-mcmahon", rounds=3
    )
    bands.set_bands(*running.at, [Fraction(1)])
    running.play_out(lambda match: "1-0" if match.entrants[0] > match.entrants[1] else "0-1")
    view = prizes.winners(*running.at)
    won = [(row.winner.name, row.wins) for row in view.rows if "band B" in row.prize]
    assert won[:2] == [("P8", 3), ("P10", 3)]
    assert [row.winner.band_place for row in view.rows if "band A" in row.prize][:1] == [1]
    assert next(row.band_place for row in view.standings.rows if row.name == "P10") > 3


@pytest.mark.parametrize("older", ["an older copy", "a copy that went its own way"])
def test_a_file_that_was_copied_over_takes_no_change_and_loses_nothing(tmp_path, older):
    path, copy = tmp_path / "open.tdapp", tmp_path / "copy.tdapp"
    with tdapp.create_event(path, "swiss") as live:
        for number in range(8):
            live.add_player(f"P{number}")
        first, second, third, _ = (match.id for match in live.pair().matches)
        shutil.copyfile(path, copy)
        live.enter_results({first: "1-0"})
        live.enter_results({second: "0-1"})
        if "own way" in older:
            with tdapp.open_event(copy) as other:
                other.enter_results({first: "="})
                other.add_player("Late")
        shutil.copyfile(copy, path)
        with pytest.raises(Refusal, match="moved or replaced"):
            live.enter_results({third: "1-0"})
        assert [match.result for match in live.pairings().matches] == ["1-0", "0-1", None, None]
        live.save_copy(tmp_path / "saved.tdapp")
    assert path.read_bytes() == copy.read_bytes()
    with tdapp.open_event(tmp_path / "saved.tdapp") as saved:
        assert [match.result for match in saved.pairings().matches] == ["1-0", "0-1", None, None]


def test_a_file_that_was_only_touched_still_takes_changes(new_event):
    running = new_event(2)
    running.desk.path.write_bytes(running.desk.path.read_bytes())
    os.utime(running.desk.path, (0, 0))
    registration.add_player(*running.at, {"family_name": "Late"})
    assert len(running.snapshot.entrants) == 3


def test_the_order_of_backups_does_not_depend_on_the_clock(new_event, monkeypatch):
    running, noon = new_event(2), datetime.datetime(2030, 1, 1, 12)
    for hours, name in ((0, "One"), (-3, "Two"), (-1, "Three")):
        monkeypatch.setattr(backups, "now", lambda hours=hours: noon + datetime.timedelta(hours=hours))
        registration.add_player(*running.at, {"family_name": name})
        running.desk.back_up(backups.BY_HAND)
    by_hand = [row for row in list_backups(running.desk.path) if row.occasion == backups.BY_HAND]
    assert [row.holds.players for row in by_hand] == [5, 4, 3] and by_hand[0].number == 1


def test_an_event_on_a_windows_share_has_a_uri_that_sqlite_takes(tmp_path):
    assert sqlite_uri(PureWindowsPath(r"\\server\club\a b.tdapp"), "rw") == "file:////server/club/a%20b.tdapp?mode=rw"
    # Elsewhere two slashes are one, so a share's path can stand for a real file.
    share = PureWindowsPath("//" + tmp_path.as_posix().lstrip("/")) / "event.tdapp"
    if os.name != "nt":
        with closing(sqlite3.connect(sqlite_uri(share, "rwc"), uri=True)) as file:
            file.execute("CREATE TABLE t (n)")
        assert (tmp_path / "event.tdapp").exists()


def test_colours_balance_on_a_chess_ladder(tmp_path, calendar):
    with create_event(tmp_path / "ladder.tdapp", Preset("Ladder", "ladder", "chess")) as desk:
        running, whites = Running(desk, event.find_stage(desk)), Counter()
        running.add(sign_up_sheet(6))
        for _ in range(6):
            pair_next(*running.at)
            games = [game.match for game in running.snapshot.dated if not game.match.is_over]
            whites.update(game.entrants[0] for game in games)
            results.enter_results(desk, {game.id: favourite(game) for game in games})
            calendar.wait(7)
    assert set(whites.values()) <= {2, 3, 4} and len(whites) == 6


def test_a_section_s_tables_stay_where_they_are(new_event):
    first = new_event(24)
    second = Running(first.desk, event.add_tournament(first.desk, preset_named("go-swiss"), name="B"))
    second.add(sign_up_sheet(24).replace("Pat", "Sam"))
    for late in ((), ("Late", "Later"), ()):
        for section in (first, second):
            drawing.draw_and_publish(*section.at)
        for name in late:
            registration.add_player(*first.at, {"family_name": name})
        if late:
            drawing.draw(*first.at, round_number=2)
        assert sorted(second.tables()) == list(range(13, 25))
        assert sorted(first.tables())[:12] == list(range(1, 13))
        for section in (first, second):
            section.finish_round()
    assert max(first.tables()) == 25


def test_a_round_that_the_file_left_half_paired_is_a_draft_and_reasons_count_those_who_play(tmp_path):
    people = tuple(PlayerRecord(f"P{n}", rank="1d", checked_in=n < 8) for n in range(12))
    begun = (RoundRecord((GameRecord(1, 0, 1),)),)
    record = TournamentRecord("Congress", "mcmahon", "go", {}, people, begun)
    with importing.create_from_source(tmp_path / "congress.tdapp", record, "congress.xml") as desk:
        running = Running(desk, event.find_stage(desk))
        assert "so it is a draft" in " ".join(desk.last_change.warnings)
        drawing.draw(*running.at)
        view = running.view()
        assert not view.published and len(view.matches) == 4 and not any(match.amended for match in view.matches)
        assert all(" of 8; " in " ".join(match.reasons) for match in view.matches)


def test_the_reason_for_colours_in_round_one_names_who_has_white(run):
    run("new --system dutch --set initial_colour=black")
    run.take(sign_up_sheet(6))
    names = dict(run.players("id", "family_name"))
    for match in run("pair --json")["matches"]:
        assert match["reasons"][-1].endswith(f"which gives {names[match['sides'][0][0]]}, Pat White.")


@pytest.mark.parametrize("system", ["dutch", "round-robin"])
def test_points_that_reward_a_draw_get_a_warning(run, system):
    run(f"new --system {system} --set win=3 --set draw=2")
    assert "Two draws earn 4, which is more than the 3 of a win and a loss" in run.said
    run("settings --set draw=1")
    assert "Two draws" not in run.said
    run("settings --set draw=2")
    assert "Two draws" in run.said


@pytest.mark.parametrize("system", ["dutch", "swiss"])
def test_more_rounds_than_opponents_get_a_warning(run, system):
    run(f"new --system {system} --set rounds=7")
    run.take(sign_up_sheet(4))
    assert "7 rounds are planned, but in a field of 4" in run.said
    run("pair")
    assert "7 rounds are planned" in run.said


def test_a_second_half_point_bye_gets_a_warning(run):
    run("new --system dutch")
    run.take(sign_up_sheet(12))
    run("bye 1 1 half")
    assert not run.said
    run("bye 1 3 half")
    assert "also has a bye with points in round 1" in run.said


def test_in_an_aga_mcmahon_the_weakest_of_an_odd_group_is_drawn_down(run):
    ratings = ["6.5", "5.2", "4.1", "3.3", "-5.1", "-6.2", "-15", "-17.5", "-25.2", "-29"]
    players = (f"USA{100 + n} Player{n}, Pat {rating}" for n, rating in enumerate(ratings))
    run.take("\n".join(["## ROUNDS 4", "## HANDICAPS MAX", "## MCMAHON", *players]), "field.tde")
    pairs = sorted(sorted(side[0] for side in match["sides"]) for match in run("pair --json")["matches"])
    assert pairs == [[1, 2], [3, 4], [5, 6], [7, 8], [9, 10]]
