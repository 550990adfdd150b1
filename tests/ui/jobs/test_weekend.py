"""A whole Go weekend through the real window, by keyboard alone."""

import re
from collections import Counter

from PySide6.QtWidgets import QApplication

from tdapp.models.backups import folder_of
from tests.events import sign_up_sheet
from tests.sweeps import only_in_the_whole_sweep
from tests.ui.driver import cells

TYPED = ["Dvořák\tŁucja\t2d\t2210\tPraha\tcz", "李\t明\t1 kyu\t\tBeijing\tcn", "Иванов\tПётр\t5k"]


@only_in_the_whole_sweep
def test_sixty_players_from_registration_to_the_printed_crosstable(app):
    app.press("Return")
    app.type("Lakeside Open")
    app.press("Return")
    assert (app.view.title.text(), app.next_step) == ("Lakeside Open", "Add players")

    for line in TYPED:
        app.type(line)
        app.press("Return")
    QApplication.clipboard().setText(sign_up_sheet(57).replace(",", "\t"))
    app.press("Ctrl+F", "Down", "Ctrl+V", "Alt+H", "Return")
    assert app.view.registration.head_count.text() == "3 of 60 here"
    app.press("Ctrl+F")
    for number in range(1, 58):
        app.type(f"p{number:02}")
        app.press("Return")
    assert app.view.registration.head_count.text() == "60 of 60 here"
    start = {name: int(score) for name, score in cells(app.view.registration.table, "Family name", "Start")}

    wins, met = Counter(), set()
    for number in range(1, 6):
        assert app.next_step == f"Draw round {number}"
        app.press("Ctrl+Return")
        assert app.next_step == f"Publish and print round {number}"
        app.press("Ctrl+Return")
        games = cells(app.view.pairings.table, "Table", "White", "Black")
        pages = app.previewed()
        by_table = " ".join(page for page in pages if f"Round {number} pairings Table" in page)
        by_name = " ".join(page for page in pages if f"Round {number} pairings by name" in page)
        slips = " ".join(page for page in pages if "Signature" in page)
        assert len(games) == 30
        assert all("Lakeside Open" in page and re.search(r"Page \d+ of \d+", page) for page in pages)
        for table, white, black in games:
            assert re.search(rf"\b{table} {white} \S+ \d+ {black} ", by_table)
            assert re.search(rf"{black} \S+ {table} Black {white}", by_name)
            assert re.search(rf"Table {table} (?:(?!Table).)*WHITE {white} (?:(?!Table).)*BLACK {black}", slips)
            assert frozenset((white, black)) not in met
            met.add(frozenset((white, black)))
        app.press("Escape")

        assert app.next_step == "Enter 30 results"
        # Slips come back in any order: the last ten by table number, and then the rest as the selection moves on.
        for table, white, black in games[:19:-1] + games[:20]:
            if int(table) > 20 or table == "1":
                app.type(table)
            white_wins = (int(table) + number) % 3 > 0
            app.press("W" if white_wins else "B")
            wins[re.split("[, ]", white if white_wins else black)[0]] += 1

    assert app.next_step == "Print the final standings"
    app.press("Ctrl+Return")
    crosstable = " ".join(app.previewed())
    standings = cells(
        app.view.standings.table, "Place", "No.", "Name", "R1", "R2", "R3", "R4", "R5", "MMS", "SOS", "SOSOS"
    )
    assert "Crosstable after round 5 (final)" in crosstable
    assert {re.split("[, ]", row[2])[0]: int(row[8]) for row in standings} == {
        name: start[name] + wins[name] for name in start
    }
    assert [int(row[8]) for row in standings] == sorted((int(row[8]) for row in standings), reverse=True)
    for place, number, name, *rest in standings:
        assert re.search(rf"{place} {number} {name} [^+−]*{re.escape(' '.join(rest))}", crosstable)
    assert {"Dvořák, Łucja", "李 明", "Иванов, Пётр"} <= {row[2] for row in standings}
    assert len(list(folder_of(app.event.desk.path).glob("*.tdapp"))) == 5
