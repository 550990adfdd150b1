"""Ordinary files that were misread or refused."""

import datetime
from pathlib import Path

import pytest

from tdapp.director.people.rating_lookup import Suggestion
from tdapp.director.transfer.importing import Choices, Content, read_list, read_source
from tdapp.engine.game.countries import go_code
from tdapp.engine.game.profiles import CHESS, GO
from tdapp.exchange.ratings.go_lists import read_rating_list
from tests.lists import xlsx


def read(text, game=None):
    return read_list(Content("list.csv", text), Choices(game=game)).unseen()


def names(listed):
    return [(player.family_name, player.given_name) for player in listed.players]


def test_a_bye_entered_ahead_does_not_make_its_round_played(run):
    run("import bye-in-advance.trf")
    assert "bye of Bosk, Al" in run.said and set(run.players("attendance")) == {"here"}
    drawn = run("pair --json")
    assert drawn["round"] == 2
    assert sorted(side[0] for match in drawn["matches"] for side in match["sides"]) == [1, 3, 4, 5]
    run.enter({match["id"]: "=" for match in drawn["matches"]})
    assert next(row["values"]["PTS"] for row in run("standings --json") if row["players"] == [2]) == 2


def test_a_cell_after_the_last_round_plans_no_more(run):
    run("import extra-round.trf")
    assert run("settings --json")["rounds"] == "2"
    run("pair", status=1)
    assert "played out" in run.said


def test_bbp_s_records_give_the_scale(run):
    run.take(Path("bbw.trf").read_text() + "BBU  1.0\n", "more.trf")
    settings = run("settings --json")
    assert [settings[key] for key in ("win", "draw", "loss", "pairing_bye")] == ["3", "1", "0", "draw"]
    assert [row["values"]["PTS"] for row in run("standings --json")] == [3, 3, 0, 0]


def test_an_import_names_rematches_and_second_byes(run):
    run("import rematch.trf")
    assert "Arlen, Al against Cavell, Al in rounds 1 and 2 and Bosk, Al against Dorn, Al" in run.said
    assert "second pairing bye: Eskil, Al in rounds 1 and 2" in run.said


@pytest.mark.parametrize("name", ["teams.trf", "team-bye-points.trf"])
def test_a_team_trf_comes_in_as_its_players(run, name):
    run(f"import {name}")
    assert "The file has teams" in run.said
    assert [player.team for player in read_source(Path(name)).players][:4] == ["North", "North", "South", "South"]
    assert [row["values"]["PTS"] for row in run("standings --json")][:3] == [1, 1, 0]


@pytest.mark.parametrize("change", [("", ""), (" 14 ", " 14= ")], ids=["one half", "all halves"])
def test_an_equals_sign_among_scores_is_a_half(run, change):
    run.take(Path("half-as-equals.h9").read_text().replace(*change), "table.h9")
    assert run("settings --json")["rounds"] == "2" and run.places()[0] == "Arlen"


def test_a_round_of_jigos_without_colours_is_no_score(run):
    run.take("; EV[Jigos]\n1 Arlen Al 1d NO Oslo 2=\n2 Bosk Bo 1d NO Oslo 1=", "table.h9")
    assert [match["result"] for match in run("pairings --json")["matches"]] == ["="]


def test_start_scores_that_were_set_by_hand_keep_the_table_s_order(run):
    run("import hand-set-scores.h9")
    assert run.places() == ["Arlen", "Cavell", "Bosk", "Dorn", "Eskil", "Farrow", "Gant"]
    rows = run("standings --by MMS,NBW --json")
    assert [row["values"]["MMS"] for row in rows] == [9, 8, 7.5, 6.5, 3, 1.5, 0.5]
    assert [row["values"]["NBW"] for row in rows] == [2, 1, 0, 0, 2, 0, 0]


def test_scores_that_no_setting_gives_keep_the_table_s_order_too(run):
    run.take(Path("hand-set-scores.h9").read_text().replace("Oslo 9 ", "Oslo 9.25 "), "table.h9")
    assert "its order is kept" in run.said
    assert run.places() == ["Arlen", "Cavell", "Bosk", "Dorn", "Eskil", "Farrow", "Gant"]


def test_question_marks_in_a_table_are_unknown(run):
    rows = ["1 Arlen Al ? NO Oslo 2+/w 3?/b", "2 Bosk Bo 1d ? ? ? ?", "3 Cavell Cy 1d NO ???? 0+ 1?/w"]
    run.take("; EV[Unknown]\n" + "\n".join(rows), "table.h9")
    assert "read as unknown, on these lines: 2, 3 and 4" in run.said
    assert run.players("rank", "club", "country") == [(None, "Oslo", "NO"), ("1d", None, None), ("1d", None, "NO")]
    assert [run(f"pairings --round {n} --json")["matches"][0]["result"] for n in (1, 2)] == ["1-0", None]


def test_a_swiss_manager_list_has_elo_birth_and_fide_id(run):
    pia = read_source(Path("swiss-manager-list.txt"), Choices(game=CHESS)).players[0]
    assert (pia.name, pia.rating, pia.title, pia.federation_ids) == ("Zell, Pia", 2210, "WFM", {"fide": "900001"})
    assert (pia.birth_date, pia.sex, pia.rank) == (datetime.date(2001, 4, 3), "F", "")
    run("new --system dutch")
    run("import swiss-manager-list.txt")
    assert run.players("rating") == [2210, 1650, 1500] and "Rang" in run.said


@pytest.mark.parametrize("system", ["dutch", "mcmahon"])
def test_a_school_grade_is_left_out_and_named(run, system):
    run(f"new --system {system}")
    run("import school-grade.csv")
    assert run.players("family_name", "rank") == [("Berg", None), ("Cho", None)] and "Grade" in run.said


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Level", ("beginner", "advanced")),
        ("Rating", ("A", "B")),
        ("Born", ("Oslo", "Lyon")),
        ("Present", ("a book", "a cup")),
        ("Are you a member of a club?", ("Yes", "No")),
        ("Which country would you like to visit first?", ("Narnia", "Oz")),
    ],
)
def test_a_guessed_column_never_refuses_a_file(heading, cells):
    listed = read(f"Name,{heading}\nBerg,{cells[0]}\nCho,{cells[1]}", GO)
    assert names(listed) == [("Berg", ""), ("Cho", "")] and heading.rstrip("?") in listed.notices[0]
    assert not any(player.club or player.country or player.rank for player in listed.players)


def test_an_odd_answer_to_a_question_is_passed_over():
    listed = read("Name,When were you born?\nA,2011-04-30\nB,2012\nC,long ago")
    assert [player.birth_date and player.birth_date.year for player in listed.players] == [2011, 2012, None]
    assert listed.notices[0].startswith('Line 4: "long ago" is not a date')


def test_a_title_in_the_name_is_a_title(run):
    run("new --system dutch")
    run("import title-in-name.csv")
    assert run.players("title", "given_name", "family_name") == [
        ("GM", "PIA", "ZELL"),
        ("IM", "TOM", "ARLEN"),
        (None, "BO", "DORN"),
    ]


@pytest.mark.parametrize("name", ["WGM Pia Zell", '"WGM Zell, Pia"', '"Zell, Pia (WGM)"', "Pia Zell WGM"])
def test_a_title_can_stand_at_either_end(name):
    [player] = read(f"Name,Rating\n{name},2300", CHESS).players
    assert (player.title, player.name) == ("WGM", "Zell, Pia")


def test_in_go_im_is_a_family_name():
    assert names(read("Name,Rank\nIM Jae Ho,5d", GO)) == [("IM", "Jae Ho")]


@pytest.mark.parametrize("text", ["Waiting list", "RESERVES", "Section B", "U12", "Warteliste", "Liste d'attente"])
@pytest.mark.parametrize("gap", [",,\n", ""])
def test_a_subheading_is_no_player(run, text, gap):
    listed = read(Path("waiting-list.csv").read_text().replace(",,\nWaiting list", gap + text))
    assert [player.family_name for player in listed.players] == ["Berg", "Cho", "Day"]
    assert f'("{text}")' in listed.notices[0]


def test_a_name_alone_is_a_player_but_never_in_silence():
    listed = read("Name,Rating,Club\nA Berg,1900,X\nKari Dahl,,\nB Cho,1800,Y")
    assert names(listed)[1] == ("Dahl", "Kari") and 'taken as players: 3 ("Kari Dahl")' in listed.notices[0]


def test_two_rows_can_be_the_heading(run, tmp_path):
    listed = read_source(Path("two-row-heading.xlsx"))
    assert [(player.name, player.rating) for player in listed.players] == [("Berg, Ola", 1500), ("Cho, Min", 1600)]
    rows = [
        ["Player", None, "FIDE", None, "Club"],
        ["Last", "First", "ID", "Rating"],
        ["Berg", "Ola", 900001, 1500, "X"],
    ]
    [ola] = read_source(xlsx(tmp_path / "more.xlsx", Open=rows)).players
    assert (ola.name, ola.federation_ids, ola.rating, ola.club) == ("Berg, Ola", {"fide": "900001"}, 1500, "X")


def test_the_heading_gives_the_order_of_names(run):
    assert names(read_source(Path("nom-prenom.csv"))) == [("Lefèvre", "Éloïse"), ("Noël", "François")]


@pytest.mark.parametrize(
    ("heading", "family_name"),
    [
        *((heading, "Berg") for heading in ("Name Vorname", "Cognome e nome", "Apellidos y nombre", "Nazwisko i imię")),
        *((heading, "Berg") for heading in ("Name (Last, First)", "Name (surname first)", "Last name / First name")),
        *((heading, "Ola") for heading in ("Prénom Nom", "Vor- und Nachname", "First and last name", "Nome e cognome")),
    ],
)
def test_other_headings_give_it_too(heading, family_name):
    assert read(f"{heading};Club\nBerg Ola;Oslo").players[0].family_name == family_name


def test_dates_sexes_and_clubs_under_other_headings(run):
    german, years, form = (
        read_source(Path(name)).players for name in ("german.csv", "birth-year.csv", "go-signup.csv")
    )
    assert [(p.birth_date.isoformat(), p.sex, p.rating) for p in german] == [
        ("2010-04-03", "M", 1702),
        ("2010-04-13", "F", None),
    ]
    assert [player.birth_date.isoformat() for player in years] == ["2001-04-03", "2014-01-01"]
    assert (form[0].name, form[0].rank, form[0].club, form[0].federation_ids) == (
        "Fischer, Sofia",
        "3k",
        "Praha",
        {"egf": "99015554"},
    )


@pytest.mark.parametrize(
    "question",
    [
        "What is the name of your club?",
        "Für welchen Verein spielst du?",
        "Quel est votre club ?",
        "¿En qué club juegas?",
        "Voor welke vereniging speel je?",
        "你所在的俱乐部",
        "所属クラブを教えてください",
        "소속 클럽은 어디입니까?",
    ],
)
def test_a_heading_may_be_a_question(question):
    [player] = read(f"What is your name?;{question};What is your parent's name?\nOla Berg;Oslo;Kari Dahl").players
    assert (player.name, player.club) == ("Berg, Ola", "Oslo")


def test_ratings_with_marks_and_a_rounded_id(run):
    listed = read_source(Path("unrated.csv"), Choices(game=CHESS))
    assert [(player.rating, player.federation_ids) for player in listed.players] == [(1500, {}), (None, {}), (1200, {})]
    assert 'Line 2: A spreadsheet has rounded the id "1.50301E+06"' in listed.notices[0]


def test_a_chinese_name_is_kept_and_gives_the_order(run):
    run("new --system swiss")
    run("import schools.csv")
    assert run.players("family_name", "given_name", "latin_name")[0] == ("Ong", "Zhi Hao", "王志豪")
    assert {len(name.split()) for name in run.players("given_name")} == {2}
    run.play()
    assert "Ong Zhi_Hao" in run.exported("egf")
    mixed = read("Name,Chinese name\nRyan Tan,陈伟\nWang Zhihao,王志豪\nOla Berg,")
    assert [player.family_name for player in mixed.players] == ["Tan", "Wang", "Berg"]


def test_a_list_of_east_asian_names_needs_no_second_script():
    listed = read("Name\nOng Zhi Hao\nLim Mei Ling\nKim Min Jun\nOla Berg")
    assert [player.family_name for player in listed.players] == ["Ong", "Lim", "Kim", "Berg"]


def rating_list(name):
    return read_rating_list(Path(name).read_bytes(), name)


def test_the_egd_s_footer_is_no_unread_line(run):
    found = rating_list("egd-footer.html")
    assert ([player.given_name for player in found.players], found.notices) == (["Ola", "Min", "Kari"], ())


def test_a_bad_first_or_last_line_of_a_rating_list_is_named(run):
    assert rating_list("TDListA-bad-first-line.txt").notices[0].endswith("will not be found: 1.")
    bad, *good = Path("TDListA-bad-first-line.txt").read_text().splitlines()
    assert read_rating_list("\n".join([*good, bad]).encode(), "list").notices[0].endswith("will not be found: 3.")


def test_a_leisure_licence_is_flagged():
    lines = [f"{'BERG Ola':38}{160:5} {status} 3000001 75Xx FR" for status in "LC"]
    found = read_rating_list("\n".join(lines).encode(), "ffg.txt")
    lapses = [Suggestion(found.federation, player).lapse(datetime.date(2030, 1, 1)) for player in found.players]
    assert lapses == ["", "Only an FFG leisure licence"]


def test_what_a_spreadsheet_does_to_years_ids_and_numbered_rows():
    listed = read('No,Name,Birth year,PIN\n1,Berg,"2,014",9.9015554E+07\n2,Reserves\n3\n4,Cho,2 013,９９０１５５５５')
    assert [(p.name, p.birth_date.year, p.federation_ids["egf"]) for p in listed.players] == [
        ("Berg", 2014, "99015554"),
        ("Cho", 2013, "99015555"),
    ]


@pytest.mark.parametrize(
    ("text", "families"),
    [
        (
            "Name,Rating\nAnna Berg,1500\nBo Dahl,1400\n\nCarl Eide,\nDora Foss,1300\nEm Gran,1200",
            "Berg Dahl Eide Foss Gran",
        ),
        ("Name\n阿部\n服部\n一般の部\n田中\nJunior", "阿部 服部 田中 Junior"),
        ("Name,Rating\nOla Berg,1500\nJo Dahl,1400\nAverage,1450\nTotal players,2", "Berg Dahl"),
        ("Last name,First name,Rating\nBerg,Ola,1500\nWaiting,list,\nDahl,Jo,1400\nTotal entries,2,", "Berg Dahl"),
        ("Name,Chinese Name\nJin Young Park,박진영\nYu Chen Wang,王宇辰\nOng Zhi Hao,王志豪", "Park Wang Ong"),
        ("Name\nWang Lei\nLi Na\nZhang Wei\nChen Jie\nLee Johnson\nKim Larsen", "Wang Li Zhang Chen Johnson Larsen"),
        ("Name\nIM Sung Jae\nIM Pia Zell\nIM Wang Hao", "IM Zell Hao"),
        ("Wie heißt du?,Elo\nOla Berg,1200*\nJo Dahl,1100E", "Berg Dahl"),
    ],
)
def test_players_are_told_from_what_only_looks_like_them(text, families):
    assert [family for family, _ in names(read(text, CHESS))] == families.split()


def test_a_question_about_the_hosts_gives_nobody_a_club():
    listed = read("Name,Rating,How did you hear about our club?\nOla Berg,1500,Facebook\nJan Meyer,1400,A friend")
    assert [player.club for player in listed.players] == ["", ""] and "our club" in listed.notices[0]


def test_a_beginner_s_egf_rating_is_not_taken_for_the_aga_s():
    assert read("Last name,Rank,Rating\nBerg,21k,20\nLie,25k,", GO).players[0].rating == 20


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Korea, South", "KR"),
        ("中国香港", "HK"),
        ("中華台北", "TW"),
        ("Oesterreich", "AT"),
        ("Germany (DE)", "DE"),
        ("DE - Germany", "DE"),
        ("Germany / France", ""),
    ],
)
def test_a_country_as_a_form_s_list_of_choices_writes_it(text, code):
    assert go_code(text) == code


@pytest.mark.parametrize("heading", ["Spieler,,Elo\nNachname,Vorname,", "Last,First,FIDE\nname,name,rating"])
def test_a_heading_on_two_rows_keeps_the_given_names(heading):
    [player] = read(f"{heading}\nBerg,Ola,1500", CHESS).players
    assert (player.family_name, player.given_name, player.rating) == ("Berg", "Ola", 1500)


def test_a_club_that_is_taken_from_a_question_is_named_as_that():
    [notice] = read("Last name,Which club do you play for?\nBerg,Oslo").notices
    assert "Which club do you play for" in notice and notice.endswith("are taken as the club.")
