import datetime
from dataclasses import replace
from fractions import Fraction

import pytest

from tdapp.engine.errors import BadFile, Refusal
from tdapp.exchange.base.birth_dates import DateOrder
from tdapp.exchange.base.records import PlayerRecord
from tdapp.exchange.detect import read_file
from tdapp.exchange.lists.columns import Column
from tdapp.exchange.lists.names import NameOrder, split_name
from tdapp.exchange.lists.player_list import Content, read_list, read_player_list
from tdapp.exchange.lists.result_list import read_result_list
from tdapp.exchange.lists.table import Choices
from tests.lists import saved

CLEAN = "Last name,First name,Rank,Rating,Club\nDvořák,Łucja,3d,2310.5,Praha\n李,明,10k,1100,北京\nИванов,Пётр,5p,,\n"
PLAYERS = [
    PlayerRecord("Dvořák", "Łucja", rank="3d", rating=Fraction(4621, 2), club="Praha"),
    PlayerRecord("李", "明", rank="10k", rating=1100, club="北京"),
    PlayerRecord("Иванов", "Пётр", rank="5p"),
]
HEADING, BODY = CLEAN.split("\n", 1)
SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "declared separator": "sep=~\n" + CLEAN.replace(",", "~"),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Players\nSpring Open, 3 May; Hall B\n\n" + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,\n\n" for line in CLEAN.splitlines()),
    "quoted": "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.splitlines()),
    "numbered": "".join(f"{n or 'No.'}\t{line}\n" for n, line in enumerate(CLEAN.replace(",", "\t").splitlines())),
    "comment above": "# Spring Open\n" + CLEAN,
    "german capitals": "NAME,VORNAME,GRAD,GOR,VEREIN\n" + BODY,
    "sign-up form": "Your surname *,What is your first name?,Rank (e.g. 5k),Rating,Verein / Club\n" + BODY,
    "ranks in words": CLEAN.replace("3d", "3段").replace("10k", "10 Kyu").replace("5p", "5 P"),
    "thousands": CLEAN.replace("2310.5", '"2,310.5"').replace("1100", "1\u202f100"),
    "exponent": CLEAN.replace("1100", "1.1E+03"),
    "dashes for blanks": CLEAN.replace("5p,,", "5p,n/a,-"),
    "heading again, total and note": f"{CLEAN}{HEADING}\nTotal,,,3410.5\n\nPrinted on 3 May\n# the end\n",
    "one name column": "Name;Rank;Rating;Club\nDvořák, Łucja;3d;2310,5;Praha\n李 明;10k;1100;北京\nПётр Иванов;5p\n",
    "place called rank": "Rank,Surname,Given name,Grade,Rating,Club\n"
    + "".join(f"{n},{line}\n" for n, line in enumerate(BODY.splitlines(), 1)),
}


def people(source):
    return [replace(player, line=0) for player in source.players]


def read(text, **choices):
    return read_list(Content("list.csv", text), Choices(**choices))


def problems(text, **choices):
    with pytest.raises(BadFile, match=r"list\.csv") as raised:
        read(text, **choices).unseen()
    return raised.value.problems


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, text):
    assert people(read_file(saved(tmp_path / "list", text), Choices()).unseen()) == PLAYERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_form_of_unicode_is_read_without_a_notice(tmp_path, encoding):
    source = read_file(saved(tmp_path / "list", CLEAN, encoding), Choices())
    assert (people(source), source.notices) == (PLAYERS, ())


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Müller Jürgen Köhler Weiß"),
        ("cp1252", "Lefèvre François Hélène Noël"),
        ("cp1252", "Þórsson Guðrún"),
        ("cp1250", "Dvořák Wałęsa Šťastný Kőrösi"),
        ("cp1254", "Yılmaz Şahin Doğan Çelik"),
        ("cp1251", "Иванов Смирнова Кузнецов Пётр"),
        ("koi8-r", "Иванов Смирнова Кузнецов Пётр"),
        ("cp1253", "Παππάς Νικολάου Γεωργίου Ελένη"),
        ("gb18030", "王小明 张伟 刘洋 陈静"),
        ("cp932", "山田 佐藤 鈴木 たかはし"),
        ("cp949", "김민수 이서연 박지훈 최유진"),
    ],
)
def test_an_older_encoding_is_guessed_and_the_guess_is_stated(tmp_path, encoding, names):
    text = "Surname;Rank\n" + "".join(f"{name};1k\n" for name in names.split())
    source = read_file(saved(tmp_path / "list", text, encoding), Choices())
    assert [player.family_name for player in source.players] == names.split()
    assert f'({encoding}): "{names.split()[0]}"' in source.notices[0]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Müller Lefèvre Åberg Muñoz"),
        ("mac_roman", "Müller Lefèvre Åberg Muñoz"),
        ("cp850", "Müller Lefèvre Jürgen Köhler"),
        ("cp950", "王小明 張偉 劉洋 陳靜"),
    ],
)
def test_a_wrong_guess_shows_in_the_notice_which_says_how_to_correct_it(tmp_path, encoding, text):
    names = text.split()
    path = saved(tmp_path / "list", "Surname;Rank\n" + "".join(f"{name};1k\n" for name in names), encoding)
    guessed, chosen = read_file(path, Choices()), read_file(path, Choices(encoding=encoding))
    notice = guessed.notices[0]
    assert [player.name for player in guessed.players if f'"{player.name}"' not in notice] == []
    assert "Encoding in the preview" in notice and "--encoding" in notice and guessed.content.encoding_is_open
    assert ([player.name for player in chosen.players], chosen.notices) == (names, ())


def test_a_refusal_names_the_guess_that_may_have_spoilt_the_headings(tmp_path):
    path = saved(tmp_path / "list", "姓名,棋力\n王小明,1k\n", "cp950")
    with pytest.raises(BadFile, match=r"(?s)no heading for the names.*is not in UTF-8.*--encoding"):
        read_file(path, Choices()).unseen()


@pytest.mark.parametrize("text", ["Surname\nBerg\n", "Surname\r\nBerg\r\n\x1a", "Surname\nBerg\n" + "\0" * 40])
def test_plain_letters_get_no_notice(tmp_path, text):
    source = read_file(saved(tmp_path / "list", text), Choices())
    assert (people(source), source.notices) == ([PlayerRecord("Berg")], ())


def test_a_chosen_encoding_overrules_the_guess(tmp_path):
    path = saved(tmp_path / "list", "Surname\nKőrösi\n", "cp1250")
    assert read_file(path, Choices(encoding="cp1250")).players[0].name == "Kőrösi"
    with pytest.raises(BadFile, match="Line 2: it is not in the encoding utf-8"):
        read_file(path, Choices(encoding="utf-8"))
    with pytest.raises(Refusal, match='"klingon" is not an encoding'):
        read_file(path, Choices(encoding="klingon"))


def test_a_line_added_in_another_encoding_gets_a_notice_and_can_be_found(tmp_path):
    (tmp_path / "list").write_bytes(CLEAN.encode() + "Müller,Jörg,1k\n".encode("cp1252"))
    source = read_file(tmp_path / "list", Choices())
    assert "is not in UTF-8" in source.notices[0] and source.players[0].family_name in source.notices[0]
    with pytest.raises(BadFile, match="Line 5: it is not in the encoding utf-8"):
        read_file(tmp_path / "list", Choices(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "order", "parts"),
    [
        ("Berg, Ola Kari", NameOrder.GIVEN_FIRST, ("Berg", "Ola Kari")),
        ("Ola K. Berg", None, ("Berg", "Ola K.")),
        ("BERG Ola", None, ("BERG", "Ola")),
        ("AJ Smith", None, ("Smith", "AJ")),
        ("SMITH JP", None, ("SMITH", "JP")),
        ("LI Wei", None, ("LI", "Wei")),
        ("NG Mei", None, ("NG", "Mei")),
        ("Ola van der Berg", None, ("van der Berg", "Ola")),
        ("van der Berg Ola", NameOrder.FAMILY_FIRST, ("van der Berg", "Ola")),
        ("Kim Min Su", NameOrder.FAMILY_FIRST, ("Kim", "Min Su")),
        ("Sam Hill, Jr.", None, ("Hill", "Sam Jr.")),
        ("Hill, Sam, III", None, ("Hill", "Sam III")),
        ("Cher", None, ("Cher", "")),
    ],
)
def test_whole_names_are_parted(name, order, parts):
    assert split_name(name, order) == parts


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("丁 立人 (Ding Liren)", ("丁", "立人", "Ding Liren")),
        ("Li Wei（李伟）", ("李伟", "", "Li Wei")),
        ('"Иванов, Пётр (Ivanov Petr)"', ("Иванов", "Пётр", "Ivanov Petr")),
        ("Иван Петров (Ivan Petrov)", ("Петров", "Иван", "Petrov, Ivan")),
        ("王小明 (3 dan)", ("王小明", "(3 dan)", "")),
        ('"Berg, Ola (Oslo)"', ("Berg", "Ola (Oslo)", "")),
    ],
)
def test_a_name_in_two_scripts_is_read_as_tdapp_prints_it(name, parts):
    [player] = read(f"Name\n{name}").players
    assert (player.family_name, player.given_name, player.latin_name) == parts


def test_a_guess_at_the_order_of_names_is_stated():
    assert read("Name\nMin Kim").notices == ('The family name was taken to come last: in "Min Kim" it is Kim.',)
    assert read("Name\nKim, Min").notices == ()


@pytest.mark.parametrize(
    "text",
    [
        *("2011-04-03", "2011/4/3", "20110403", "2011年4月3日", "2011-04-03 00:00:00", "40636"),
        *("03.04.2011", "3. 4. 11", "3 April 2011", "April 3rd, 2011", "03-Apr-11", "3 de abril de 2011"),
    ],
)
def test_dates_of_birth(text):
    assert read(f"Name;Date of birth\nBerg;{text}").unseen().players[0].birth_date == datetime.date(2011, 4, 3)


@pytest.mark.parametrize(
    ("heading", "other", "order", "month"),
    [
        ("Born", "30/04/2011", None, 4),
        ("Born", "04/30/2011", None, 3),
        ("Born (dd/mm/yyyy)", "", None, 4),
        ("Born (mm/dd/yyyy)", "", None, 3),
        ("Born", "", DateOrder.MONTH_FIRST, 3),
    ],
)
def test_the_column_or_the_director_settles_day_and_month(heading, other, order, month):
    source = read(f"Name,{heading}\nBerg,03/04/2011\nCho,{other}", date_order=order).unseen()
    assert source.players[0].birth_date.month == month


@pytest.mark.parametrize("others", ["", "Cho,30/04/2011\nWu,04/30/2011"])
def test_an_ambiguous_date_is_never_guessed(others):
    line, advice = problems(f"Name,Born\nBerg,03/04/2011\n{others}")
    assert line.startswith('Line 2: "03/04/2011" could have the day or the month first')
    assert "--date-order" in advice


def test_year_sex_contacts_ids_and_aga_ratings():
    source = read_player_list(
        "Name,Jahrgang,Gender,E-mail,Phone,EGF PIN,AGA id,AGA rating,Present\n"
        "Berg,2011,weiblich,b@example.org,'+47 555,10000001.0,new,-4.3,ja\nCho,,Male,,,0,0123,0,",
        "list.csv",
    )
    assert people(source) == [
        PlayerRecord(
            "Berg",
            rating=1720,
            birth_date=datetime.date(2011, 1, 1),
            sex="F",
            contact="b@example.org, +47 555",
            federation_ids={"egf": "10000001"},
            checked_in=True,
        ),
        PlayerRecord("Cho", sex="M", federation_ids={"aga": "0123"}, checked_in=False),
    ]
    assert "1 January" in source.notices[0]


def test_every_bad_line_is_named():
    found = problems(
        "Title\n\nName,Rank,Rating,Born,PIN\nBerg,3x\nCho,1k,lots\n,1k\nWu,1k,,31.02.2000\nOk,1k,1900,2001\n"
        "Hara, Sean,1k,,,7\nLund;2d;2200\nEk,,,2999"
    )
    causes = ["not a rank", "not a rating", "name is missing", "not a date", "6 cells", "separator", "future"]
    assert [problem.split(":")[0] for problem in found] == [f"Line {n}" for n in (4, 5, 6, 7, 9, 10, 11)]
    assert [cause for cause, problem in zip(causes, found, strict=True) if cause not in problem] == []


@pytest.mark.parametrize(
    "rows", ['Berg,"Oslo,1k\nCho,Seoul,2k', 'Berg,"Oslo,1k\nCho,"Seoul",2k', 'Berg,",1k\nCho,",2k', 'Berg,"Oslo']
)
def test_a_stray_quote_never_swallows_a_player(rows):
    [problem] = problems(f"Name,Club,Rank\n{rows}")
    assert problem.startswith("Line 2") and "quotation mark" in problem


def test_a_line_break_in_a_comment_keeps_later_line_numbers_right():
    source = read('Name,Comment\nBerg,"late, tired,\nhungry, too"\nCho,')
    assert [(player.name, player.line) for player in source.unseen().players] == [("Berg", 2), ("Cho", 4)]
    assert source.notices == ("Columns left out: Comment.",)


def test_odd_names_are_players_all_the_same():
    text = "Surname,Given name,Rank\n=1+1,<b>,1k\nNa,Null,2k\nTotal,Tom,\n#1 Fan,Al,3k\nSolo\nPlayer,First,4k"
    names = ["=1+1, <b>", "Na, Null", "Total, Tom", "#1 Fan, Al", "Solo", "Player, First"]
    assert [player.name for player in read(text).unseen().players] == names


def test_a_numbered_player_without_a_rank_is_no_note():
    assert len(read("Name,Rank\nPlayer 1,1k\nPlayer 2,2k\nPlayer 3,").unseen().players) == 3


def test_a_list_without_headings_is_guessed_from_its_cells_and_must_be_confirmed():
    assert people(read(BODY.replace(",", "\t"))) == PLAYERS
    assert "--column 1=family-name --column 2=given-name --column 3=rank" in problems(BODY)[1]
    assert [player.name for player in read("Berg, Ola\nCho, Min").players] == ["Berg, Ola", "Cho, Min"]


@pytest.mark.parametrize("keys", [(1, 2, 3, 4, 5), ("kin", "CALLED", "Belt", "Pts", "Dojo")])
def test_unknown_headings_can_be_explained(keys):
    meanings = (Column.FAMILY_NAME, Column.GIVEN_NAME, Column.RANK, Column.RATING, Column.CLUB)
    source = read("Kin,Called,Belt,Pts,Dojo\n" + BODY, columns=dict(zip(keys, meanings, strict=True)))
    assert people(source.unseen()) == PLAYERS


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        (" \n,,\n", {}, "It is empty"),
        (HEADING, {}, "no players"),
        (CLEAN, {"columns": {"Dojo": Column.CLUB}}, 'no column "Dojo"'),
        (CLEAN, {"columns": {1: Column.NAME, 2: Column.NAME}}, "More than one column"),
        (CLEAN, {"sheet": "Two"}, 'no sheet "Two"'),
        ("Name\n" + "Berg\n" * 20_001, {}, "more than 20,000 rows"),
        ("Name" + "\n" * 1_100_001, {}, "more than 1,100,000 lines"),
        ("Name,Rank\n#REF!,1k", {}, "Line 2: Whole name holds the spreadsheet error #REF!"),
        ("Name" + ",x" * 500, {}, "more than 500 columns"),
        ("Name\n" + "x" * 201, {}, "longer than 200"),
    ],
    ids=range(10),
)
def test_refusals_name_their_cause(text, choices, cause):
    assert cause in problems(text, **choices)[0]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Ola\nMin\nAd\nBo", "The 2 lines above were left out"),
        ("Surname\n??", "Letters of a name were lost"),
        ("Surname\nMÃ¼ller", "Letters of a name were lost"),
        ("Surname,Rating\nBerg,-4.3\nCho,2.1", "on the AGA's scale"),
        ("Surname,PIN\nBerg,7\nCho,7", "share a federation id, and each is entered as a player: 2 and 3"),
        ("Surname,First name\n,Ola", "the given name stands for it on these lines: 2"),
    ],
)
def test_what_looks_wrong_gets_a_notice(text, notice):
    assert notice in read(text).unseen().notices[0]


@pytest.mark.parametrize(
    "text", ["41,1-0\n42,0.5-0.5", "sep=;\n41;1-0\n\n42;0,5-0,5;;", '# round 1\n"41"\t"1-0"\n42.0\t 0,5-0,5']
)
def test_result_files(text):
    assert [(line.match_id, line.text) for line in read_result_list(text, "r.csv")] == [(41, "1-0"), (42, "0.5-0.5")]


def test_a_spreadsheet_error_in_a_result_file_is_no_comment():
    assert [line.match_id for line in read_result_list("#REF!,1-0\n42,0-1", "r.csv")] == [None, 42]
