"""Ladders and leagues on paper, and in the federations' files."""

import datetime
from dataclasses import replace

import pytest

from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event
from tdapp.director.papers import documents, printing
from tdapp.director.people import registration
from tdapp.director.seasons import game_changes, ladder, league, nights
from tdapp.director.setup import event
from tdapp.director.transfer import exporting, importing
from tdapp.director.transfer.exporting import Days
from tdapp.engine.errors import Refusal
from tdapp.engine.systems.seasons.ladder.facts import Cause
from tests.events import Running, pdf_pages
from tests.paper import collisions
from tests.seasons import Club, lettered


def printed(club, name):
    content, warnings = printing.render([documents.document(*club.at, name)], ".pdf", printing.Paper.LETTER)
    assert (warnings, collisions(content)) == ([], [])
    return " ".join(pdf_pages(content))


@pytest.fixture
def with_game(tmp_path, calendar):
    desks = []

    def make(preset, profile, names, **settings):
        desks.append(
            create_event(tmp_path / "club.tdapp", replace(preset_named(preset), profile=profile), settings=settings)
        )
        running = Running(desks[-1], event.find_stage(desks[-1]))
        running.add(lettered(names))
        return Club(running)

    yield make
    for desk in desks:
        desk.close()


def test_the_ladder_and_its_slips_label_a_detached_game(new_club):
    club = new_club("ABCDE", "go-ladder", rematch_wait=7)
    club.play("CA", "0-1")
    club.challenge("DB")
    club.challenge("EA")
    ladder.leave(*club.at, club["B"], Cause.REMOVAL)
    registration.edit_players(*club.at, [club["E"]], {"family_name": "Lindqvist-Fernández <b>& Sons de la Montaña"})
    sheet = printed(club, "standings")
    assert "Ladder on 7 Jan 2031" in sheet and "1 +2 C 3k 1–0–0 2 −1 A 1k 0–0–1 1" in sheet
    assert "Open challenges" in sheet and "B 2k D 4k * 2 detached" in sheet and "A rematch waits 7 days." in sheet
    slips = printed(club, "slips")
    assert "Challenge (detached) Handicap 2" in slips and "BLACK, CHALLENGER D 3rd on the ladder" in slips
    assert "<b>& Sons" in slips
    assert all("detached" in printed(club, name) for name in ("pairings", "pairings-by-name", "people-to-tell"))
    assert "C 3 → 1; A 1 → 2" in printed(club, "results")
    assert "Kings of the hill" in printed(club, "records")
    assert printed(club, "blank-slips").count("Challenger wins") == 10
    printing.slips_printed(*club.at, 1)
    with pytest.raises(Refusal, match="no open game that lacks a slip"):
        printed(club, "changed-slips")


def test_league_tables_show_their_zones_and_who_owes_what(new_club):
    club = new_club("ABCDEF", "league", pool_size=3, feeders=1, promoted=1, deadline="2031-03-01")
    league.start_season(*club.at)
    club.beat("F", "D")
    club.beat("C", "A")
    club.beat("B", "A")
    tables = documents.document(*club.at, "standings").tables
    assert [(table.heading, table.ruled_rows) for table in tables] == [("Pool A1", {1}), ("Pool B1", {0})]
    text = printed(club, "standings")
    assert "3 A 2 0 0 ▼ down" in text and "1 F 1 1 2 0 ▲ up" in text and "last day for games is 1 Mar 2031" in text
    assert "E B1 2 F; D" in printed(club, "pairings-by-name")
    assert "Pool B1" in printed(club, "crosstable")
    nights.pair_all(*club.at)
    assert printed(club, "slips").count("Signature (First)") == 2


def test_a_range_of_days_is_exported_without_what_was_not_played(new_club, calendar, tmp_path):
    club = new_club("ABCDE", "go-ladder")
    early = club.play("BA", "0-1")
    calendar.wait(7)
    club.play("ED", "+-")
    detached = club.challenge("CA")
    ladder.leave(*club.at, club["C"], Cause.REMOVAL)
    club.score(detached, "B+R")
    calendar.wait(7)
    club.play("DA", "1-0")
    club.challenge("EB")

    def exported(first=None, last=None):
        days = Days(*(day and datetime.date(2031, 1, day) for day in (first, last)))
        warnings = exporting.export(*club.at, "aga", tmp_path / "out.txt", days=days)
        text = (tmp_path / "out.txt").read_text()
        return (
            text,
            [line.split("\t")[2:4] for line in text.partition("GAMES\n")[2].splitlines()[:-1]],
            " ".join(warnings),
        )

    text, lines, warnings = exported(8)
    assert lines == [["B", "2"], ["W", "3"]]
    assert "start=2031-01-14" in text and "finish=2031-01-21" in text
    assert (
        "forfeited, void or unrated: 1 game" in warnings
        and "Detached, and written like any other game: A against C" in warnings
    )
    assert len(exported(last=14)[1]) == 2
    game_changes.change_game(*club.at, early, day=datetime.date(2031, 1, 2))
    with pytest.raises(Refusal, match="No game that can be rated was played from 3 Jan 2031 to 13 Jan 2031"):
        exported(3, 13)
    with pytest.raises(Refusal, match="still to come"):
        game_changes.change_game(*club.at, early, day=datetime.date(2031, 1, 22))
    with pytest.raises(Refusal, match="before the first"):
        exported(9, 8)
    for name in ("egf", "ffg", "tde", "opengotha"):
        exporting.export(*club.at, name, tmp_path / name)
    assert [len(round_.games) for round_ in importing.read_source(tmp_path / "opengotha").rounds] == [1, 1, 1]


def test_a_chess_league_exports_its_series_game_by_game_across_seasons(with_game, tmp_path):
    club = with_game("league", "chess", "AB", match="best-of-3")
    league.start_season(*club.at)
    club.score(club.between("AB").id, "1-0 1-0")
    club.running.stage = league.start_next_season(*club.at)
    club.score(club.between("AB").id, "= 0-1 0-1")
    exporting.export(*club.at, "trf", tmp_path / "out.trf")
    record = importing.read_source(tmp_path / "out.trf")
    played = [(record.players[game.first].name, game.result.code) for r in record.rounds for game in r.games]
    assert played == [("A", "1-0"), ("B", "0-1"), ("A", "="), ("B", "1-0"), ("A", "0-1")]


def test_a_tournament_in_rounds_takes_no_range_of_days(new_event, tmp_path):
    with pytest.raises(Refusal, match="for ladders and leagues"):
        exporting.export(*new_event(4).at, "egf", tmp_path / "out", days=Days(datetime.date(2031, 1, 1)))
