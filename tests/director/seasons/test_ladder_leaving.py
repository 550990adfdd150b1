"""The four ways off a ladder, and the way back."""

import datetime

import pytest

from tdapp.director.oversight import rulings
from tdapp.director.oversight.check import check
from tdapp.director.people import merging, registration
from tdapp.director.seasons import game_changes, ladder, ladder_view
from tdapp.director.setup import event
from tdapp.engine.errors import Objection, Refusal
from tdapp.engine.stage.snapshot import Attendance
from tdapp.engine.systems.seasons.ladder.facts import Cause


def to_tell(club):
    return "".join(each.name for each in ladder_view.to_tell(*club.at))


def due(club):
    return [item.text for item in ladder.due(*club.at)]


def test_a_removal_detaches_open_games_and_frees_the_slots(new_club):
    club = new_club("ABCDE", challenges=1)
    match = club.challenge("DB")
    ladder.leave(*club.at, club["B"], Cause.REMOVAL)
    assert (club.order, club.game(match).label, to_tell(club)) == ("ACDE", "detached", "BD")
    assert club.rung("D").opponents == "detached: B"
    ladder.mark_told(*club.at, [ladder_view.to_tell(*club.at)[0].key])
    assert to_tell(club) == "D"
    club.challenge("DA")
    club.score(match, "1-0")
    assert "detached" in club.desk.last_change.label
    assert (club.order, club.rung("D").record.games, to_tell(club)) == ("ACDE", 0, "")
    with pytest.raises(Refusal, match="B is not on the ladder"):
        club.challenge("EB", override=True)


def test_a_withdrawal_waits_for_open_games(new_club):
    club = new_club("ABCDE")
    first, second = club.challenge("DB"), club.challenge("BA")
    club.attend("B", Attendance.WITHDRAWN)
    assert club.warnings == "B stays on the ladder until their open games are finished. Tell B, D and A."
    assert (club.order, club.rung("B").note, to_tell(club)) == ("ABCDE", "leaving", "BDA")
    with pytest.raises(Objection, match="B is leaving"):
        club.challenge("CB")
    club.score(first, "1-0")
    assert club.order == "ADBCE"
    game_changes.take_back(*club.at, second)
    assert (club.order, club.game(second).result) == ("ADCE", "annulled")
    assert check(club.desk) == []


def test_a_withdrawal_can_be_taken_back_or_cut_short(new_club):
    club = new_club("ABCD")
    match = club.challenge("CB")
    ladder.leave(*club.at, club["B"], Cause.WITHDRAWAL)
    ladder.rejoin(*club.at, club["B"])
    assert (club.order, club.rung("B").note, to_tell(club)) == ("ABCD", "", "")
    ladder.leave(*club.at, club["B"], Cause.WITHDRAWAL)
    with pytest.raises(Refusal, match="leaving already"):
        ladder.leave(*club.at, club["B"], Cause.WITHDRAWAL)
    ladder.leave(*club.at, club["B"], Cause.WITHDRAWAL, detach=True)
    assert (club.order, club.game(match).label, to_tell(club)) == ("ACD", "detached", "C")


def test_a_result_takes_a_player_off_and_its_correction_brings_them_back(new_club):
    club = new_club("ABCD", on_forfeit_win="defender-out")
    other = club.challenge("DB")
    match = club.play("CB", "+-")
    assert (club.order, club.attendance("B"), to_tell(club)) == ("ACD", Attendance.WITHDRAWN, "BD")
    assert (club.game(other).is_detached, club.warnings) == (True, "Tell B and D.")
    club.score(match, "0-1")
    assert (club.order, club.attendance("B"), to_tell(club)) == ("ABCD", Attendance.EXPECTED, "")
    assert not club.game(other).is_detached
    assert check(club.desk) == []


def test_rulings_reach_the_ladder(new_club):
    club = new_club("ABCD")
    played, still = club.play("DA"), club.challenge("CB")
    rulings.annul(club.desk, played, "Wrong colours")
    assert (club.order, club.game(played).result) == ("ABCD", "annulled")
    rulings.disqualify(*club.at, club["B"], "Cheating")
    assert (club.order, club.game(still).label, to_tell(club)) == ("ACD", "detached", "BC")
    with pytest.raises(Refusal, match="disqualified"):
        ladder.rejoin(*club.at, club["B"])


def test_rejoining_starts_afresh_at_the_bottom(new_club):
    club = new_club("ABC", rematch_wait=30)
    club.play("BA")
    match = club.challenge("CB")
    ladder.leave(*club.at, club["B"], Cause.REMOVAL)
    assert [former[1:] for former in ladder_view.former_members(*club.at)] == [
        ("B", "left on 7 Jan 2031 by the director's decision")
    ]
    club.attend("B")
    assert "detached game to finish" in club.warnings
    assert (club.order, club.rung("B").record.best, club.rung("B").score) == ("ACB", 3, "")
    assert club.game(match).is_detached
    club.challenge("BA")


def test_a_long_absence_is_listed_and_takes_nobody_off_by_itself(new_club, calendar):
    club = new_club("ABCD", absence_days=30)
    club.challenge("DC")
    club.attend("ABCD", Attendance.EXPECTED)
    calendar.wait(29)
    club.attend("AD")
    assert due(club) == []
    calendar.wait(1)
    assert due(club) == [f"{name} has been away for 30 days, and was last seen on 7 Jan 2031." for name in "BC"]
    assert club.order == "ABCD"
    ladder.confirm(*club.at, [item.key for item in ladder.due(*club.at)])
    assert (club.order, club.rung("C").note, to_tell(club), due(club)) == ("ACD", "leaving", "BCD", [])
    with pytest.raises(Refusal, match="not due"):
        ladder.confirm(*club.at, [f"ABSENT:{club['A']}"])


@pytest.mark.parametrize("ignored", [False, True])
def test_an_excused_absence_stops_the_count_unless_it_is_ignored(new_club, calendar, ignored):
    club = new_club("AB", absence_days=30, ignore_excuses=ignored)
    club.play("BA", "0-1")
    calendar.wait(10)
    ladder.excuse(*club.at, club["A"], calendar.today + datetime.timedelta(50))
    with pytest.raises(Objection, match="A is excused"):
        club.challenge("BA")

    def is_listed():
        return any(text.startswith("A has been away") for text in due(club))

    calendar.wait(60)
    assert due(club)[0] == "A was excused until 8 Mar 2031."
    assert is_listed() == ignored
    ladder.confirm(*club.at, [ladder.due(*club.at)[0].key])
    calendar.wait(9)
    assert is_listed() == ignored
    calendar.wait(1)
    assert is_listed()


def test_an_overdue_challenge_is_taken_back_when_confirmed(new_club, calendar):
    club = new_club("ABC", play_within=14)
    club.challenge("BA")
    calendar.wait(14)
    assert due(club) == []
    calendar.wait(1)
    ladder.confirm(*club.at, [item.key for item in ladder.due(*club.at)])
    assert club.open_pairs() == set()
    assert "B challenged A on 7 Jan 2031" in event.log(club.desk)[-1].text


def test_an_entry_is_deleted_only_if_nothing_depends_on_it(new_club):
    club = new_club("ABCDE")
    club.challenge("BA")
    with pytest.raises(Refusal, match=r"depend on B\. Withdraw them instead"):
        registration.remove_players(*club.at, [club["B"]])
    with pytest.raises(Refusal, match="depend on B"):
        merging.merge_players(*club.at, keep=club["C"], drop=club["B"])
    merging.merge_players(*club.at, keep=club["B"], drop=club["E"])
    ladder.move(*club.at, club["A"], 3)
    with pytest.raises(Refusal, match="depend on C"):
        registration.remove_players(*club.at, [club["C"]])
    registration.add_player(*club.at, {"family_name": "X"})
    registration.remove_players(*club.at, [club["X"]])
    assert (club.order, check(club.desk)) == ("BCAD", [])
