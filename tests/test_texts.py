"""What a director is told about results and draws can be translated by adding a catalogue."""

import ast
import io
import pickle
import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract

import tdapp
from tdapp.director.oversight import statuses
from tdapp.director.play import repairs, results
from tdapp.director.play.unpairable import follow_suggestion
from tdapp.director.reading.stage import read_stage
from tdapp.director.rounds import drawing
from tdapp.director.rounds.progress import progress
from tdapp.director.seasons.league import start_season
from tdapp.engine.entries.lifecycle import Blocked, Status
from tdapp.engine.errors import BadFile, Objection, Refusal
from tdapp.engine.stage.proposal import NoDraw
from tdapp.engine.systems.chess.blocked import Unpairable
from tdapp.engine.systems.registry import SYSTEMS
from tdapp.engine.text import say, show
from tdapp.engine.words import against, listing, ordinal
from tests.desk import rules
from tests.events import in_teams
from tests.players import tournament

KEYWORDS = {"say": (1,), "say_n": (1, 2)}
"""The arguments that are templates, as Babel is told them."""


@cache
def sources():
    """Each module of tdapp that could call `say` or `say_n`, with those calls."""
    texts = {path: path.read_bytes() for path in Path(tdapp.__file__).parent.rglob("*.py")}
    return [(path, text, calls_in(text)) for path, text in texts.items() if b"engine.text" in text]


def calls_in(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if isinstance(call.func, ast.Name) and call.func.id in KEYWORDS]


def templates_of(call):
    return call.args[: len(KEYWORDS[call.func.id])]


def fault_of(call):
    is_plural, given = call.func.id == "say_n", {keyword.arg for keyword in call.keywords}
    if len(call.args) != (3 if is_plural else 1) or None in given:
        return "its values are not named one by one"
    for template in templates_of(call):
        if not (isinstance(template, ast.Constant) and isinstance(template.value, str)):
            return "a template is not a literal"
        fields = {field for _, field, _, _ in Formatter().parse(template.value) if field is not None}
        # A plural sentence may leave its number out, as "{name} wins" does.
        if (fields - {"n"} if is_plural else fields) != given:
            return "its placeholders are not its values"
    return None


@pytest.mark.parametrize(
    "source",
    [
        'say(f"Round {n}")',
        'say("Round " + number)',
        'say("Round {n}")',
        'say("Round", n=1)',
        'say("Round {}", 1)',
        'say("Round {round.number}", round=round)',
        'say("Round {n}", **values)',
        'say_n("{n} game of {name}", "{n} games", 2, name=name)',
    ],
)
def test_a_call_that_could_not_be_translated_is_found_out(source):
    assert fault_of(calls_in(source)[0])


def test_every_template_is_a_literal_whose_placeholders_are_the_values_given():
    calls = [(path, call) for path, _, own in sources() for call in own]
    assert len(calls) > 300
    assert [f"{path}:{call.lineno}: {fault}" for path, call in calls if (fault := fault_of(call))] == []


def test_babel_extracts_every_template():
    for path, text, calls in sources():
        found = (message for _, message, _, _ in extract("python", io.BytesIO(text), KEYWORDS))
        extracted = {message if isinstance(message, tuple) else (message,) for message in found}
        assert {tuple(template.value for template in templates_of(call)) for call in calls} <= extracted, path


class Bracketing(NullTranslations):
    """Brackets the words of a template and not its placeholders, so that English passed as a value shows too."""

    def gettext(self, message):
        parts = Formatter().parse(message)
        return "".join(f"⟦{words}⟧" + (f"{{{field}}}" if field else "") for words, field, _, _ in parts)

    def ngettext(self, msgid1, msgid2, n):
        return self.gettext(msgid1 if n == 1 else msgid2)


# The players, clubs and teams of these events, a slot of a bracket, a result code, and a letter: a pool or a colour.
NAMES_AND_CODES = r"P\d\d(, Pat)?|Club \d|Team \d|Test Open|\b[A-Z]+\d[.\d]*|\bnr\b|\b[A-Z]\b"


def english_in(text, names=()):
    shown = re.sub("⟦[^⟧]*⟧", " ", show(text, Bracketing()))
    for name in sorted(names, key=len, reverse=True):
        shown = shown.replace(name, " ")
    return re.findall(r"[^\W\d_½¼¾]+", re.sub(NAMES_AND_CODES, " ", shown))


def test_english_is_found_wherever_a_template_is_lost():
    assert english_in(say("{name} wins", name="P01, Pat")) == []
    assert english_in(say("{name} wins", name="P01, Pat") + ".") == ["wins"]
    assert english_in(say("Round 1: {what}", what="a draw")) == ["a", "draw"]


def test_lists_ordinals_and_sides_keep_the_texts_inside_them():
    text = against([listing(map(ordinal, (1, 2, 3, 11, 21, 22)), most=6), listing([say("a bye")] * 4, most=2), "P01"])
    assert text == "1st, 2nd, 3rd, 11th, 21st and 22nd against a bye and 3 more against P01"
    assert english_in(text) == []


class Listener:
    """Runs an event's commands, and fails on any text of theirs that a catalogue would leave in English."""

    def __init__(self, running):
        self.running, self.desk, self.at = running, running.desk, running.at
        self.heard = []
        data = read_stage(*self.at)
        self.rules, self.names = data.rules, [data.rules.name]

    def hear(self, *texts, typed=()):
        names = [*self.names, *typed]
        assert {text: words for text in texts if (words := english_in(text, names))} == {}
        self.heard += texts

    def has_heard(self, words):
        return any(words in text for text in self.heard)

    def hear_change(self):
        assert self.desk.last_change.label
        self.hear(self.desk.last_change.label, *self.desk.last_change.warnings)

    def hear_progress(self):
        # The referee's steps, and those of ladders and leagues, are not on these paths.
        if self.rules.system.in_rounds:
            state = progress(*self.at)
            self.hear(state.status, "" if self.rules.profile.refereed else state.step_label)

    def do(self, command, *arguments, **options):
        command(*self.at, *arguments, **options)
        self.hear_change()

    def score(self, match, result, **options):
        self.do(lambda desk, _: results.enter_result(desk, match, result, **options))
        self.hear_progress()

    @contextmanager
    def refusal(self, words, kind=Refusal, typed=()):
        with pytest.raises(kind, match=words) as caught:
            yield caught
        self.hear(pickle.loads(pickle.dumps(caught.value)).text, typed=typed)

    def draw(self, **options):
        """The proposal is pickled, as it is when it comes from another process."""
        job = drawing.plan_draw(*self.at, **options)
        proposal = pickle.loads(pickle.dumps(job()))
        self.hear(*proposal.notes)
        for each in filter(None, (*proposal.pairings, proposal.bye, *proposal.resting)):
            assert each.reasons
            self.hear(*each.reasons, *(flag.text for flag in each.flags))
        self.do(lambda desk, _: drawing.save_draw(desk, job, proposal))
        self.hear_progress()

    def play(self, rounds=1, win="1-0"):
        for _ in range(rounds):
            self.draw()
            self.do(drawing.publish)
            self.do(lambda desk, _: results.enter_results(desk, {match.id: win for match in self.matches()}))

    def matches(self, number=0):
        return self.running.snapshot.rounds[number - 1].matches


DRAWN = {
    "mcmahon": ("go-mcmahon", 9, "1-0", "0-1"),
    "swiss": ("go-swiss", 7, "W+6.5", "nr"),
    "dutch": ("chess-swiss", 7, "1-0", "½-0"),
    "round-robin": ("round-robin", 5, "3-1", "="),
    "knockout": ("knockout", 4, "1-0", "-+"),
    "double-knockout": ("double-knockout", 4, "1-0", "0-1"),
    "monster-dyp": ("monster-dyp", 5, "7-3", "0-1"),
    "whist": ("whist", 5, "7-3", "3-7"),
    "last-one-standing": ("last-one-standing", 4, "1-0", "2-7"),
}
"""For each system a preset, a number of players, a result and its correction."""


def test_no_system_is_left_out_of_these_tests():
    assert set(SYSTEMS) == {*DRAWN, "manual", "role-rotation", "ladder", "league"}


@pytest.mark.parametrize("system", DRAWN)
def test_draws_results_and_a_correction(new_event, system):
    preset, players, win, correction = DRAWN[system]
    told = Listener(new_event(players, preset))
    assert told.rules.system.name == system
    told.play(1, win)
    first = told.matches()[0].id
    told.draw()
    told.do(drawing.publish)
    if "knockout" in system:
        with told.refusal("This changes", Objection):
            told.score(first, correction)
        with told.refusal("cannot decide"):
            told.score(first, "=")
    told.score(first, correction, override=True)
    assert told.has_heard("in place of")


@pytest.mark.parametrize("preset", ["go-swiss", "monster-dyp"])
def test_the_common_refusals(new_event, preset):
    told = Listener(new_event(4, preset))
    told.hear_progress()
    with told.refusal("no games yet"):
        drawing.publish(*told.at)
    told.draw()
    first = told.matches()[0].id
    with told.refusal("still a draft"):
        told.score(first, "1-0")
    told.do(drawing.publish)
    with told.refusal("is missing"):
        drawing.draw(*told.at)
    with told.refusal("is not a result", typed=["xyz"]):
        told.score(first, "xyz")
    told.score(first, "1-0", provisional=True)
    with told.refusal("Only a round with none"):
        drawing.withdraw_round(*told.at)


def test_a_round_paired_by_hand(new_event):
    told = Listener(new_event(5, "go-manual"))
    a, b, c, d, e = told.running.snapshot.by_id
    with told.refusal("paired by hand"):
        drawing.draw(*told.at)
    told.do(repairs.pair_by_hand, 1, a, b)
    with told.refusal("P01, Pat and P02, Pat already have a game"):
        repairs.pair_by_hand(*told.at, 1, a, b)
    with told.refusal("No game or bye", Objection):
        drawing.publish(*told.at)
    told.do(repairs.pair_by_hand, 1, c, d)
    told.do(repairs.give_bye, 1, e)
    told.do(repairs.swap_players, 1, b, c)
    told.do(lambda desk, _: repairs.change_game(desk, told.matches()[0].id, swap_colours=True, handicap=2))
    told.do(drawing.publish)
    for match, result in zip(told.matches(), ("--", "1-1"), strict=True):
        told.score(match.id, result)
    with told.refusal("at table 1 and at table 2 each have a result"):
        repairs.unpair(*told.at, 1, [a, b])
    with told.refusal("met in round 1", Objection):
        repairs.pair_by_hand(*told.at, 2, a, c)
    told.do(repairs.pair_by_hand, 2, a, b)
    told.hear(*told.running.view().notes)
    told.do(repairs.unpair, 2, [a])
    told.do(drawing.discard_draft)


def test_programs_in_rotation(new_event):
    told = Listener(tournament(new_event, ["random"] * 5, "programs-rotation"))
    told.play(1, "100-0 50-50")
    told.draw()
    with told.refusal("goal value"):
        told.score(told.matches(1)[0].id, "200-0")
    with told.refusal("one score for each"):
        told.score(told.matches(1)[0].id, "1-2-3")
    told.score(told.matches(1)[0].id, "0-100 0-100")
    assert told.has_heard("drawn before this change")


def test_a_ladder_and_a_league(new_club):
    ladder = new_club("ABCD")
    told, match = Listener(ladder.running), ladder.challenge("CB")
    for result in ("1-0", "0-1", None):
        told.score(match, result)
    assert told.has_heard("C goes from 3rd to 2nd") and told.has_heard("replayed")
    league = new_club("ABCD", "league")
    start_season(*league.at)
    told, match = Listener(league.running), league.between("AB").id
    for result in ("1-0", "="):
        told.score(match, result)


def test_a_team_match_and_a_series(new_event):
    running = new_event(4, "knockout")
    in_teams(running, 2)
    told = Listener(running)
    told.do(drawing.draw_and_publish)
    told.score(told.matches()[0].id, "1-0 0-1")
    assert told.has_heard("on board 1")
    with told.refusal("has 2 boards"):
        told.score(told.matches()[0].id, "1-0 1-0 1-0")
    told = Listener(new_event(2, "knockout", match="best-of-3"))
    told.play(1, "1-0 1-0")
    assert told.has_heard("Best of 3.")
    with told.refusal("no game 3"):
        told.score(told.matches()[0].id, "1-0 1-0 1-0")


def test_impossible_sets_and_a_bad_list(new_event):
    told = Listener(new_event(4, "monster-dyp", goals=7, two_ahead="yes"))
    told.play(1, "7-5")
    match = told.matches()[0].id
    for result, words in (("7-6", "won by two goals"), ("5-5", "is a draw"), ("7-1 7-1", "one set")):
        with told.refusal(words):
            told.score(match, result)
    with told.refusal("(?s)Line 1.*Line 2: There is no match 99", BadFile, typed=["list.csv"]):
        results.enter_result_list(told.desk, f"{match},7-6\n99,7-1".encode(), "list.csv")


def test_locks_and_the_checks_of_a_first_draw(new_event):
    told = Listener(new_event(4))
    rules(told.running, minimum=6)
    with pytest.raises(Blocked, match="needs 6 entrants") as blocked:
        drawing.draw(*told.at)
    told.hear(blocked.value.opening, *(finding.text for finding in blocked.value.findings))
    rules(told.running, minimum=2)
    told.play()
    match = told.matches()[0].id
    statuses.set_read_only(told.desk, True, "Lunch")
    with told.refusal("read-only. Note: Lunch", typed=["Lunch"]):
        told.score(match, "0-1")
    statuses.set_read_only(told.desk, False)
    statuses.go_to(*told.at, Status.PARKED)
    with told.refusal("is parked"):
        told.score(match, "0-1")


def test_only_the_stored_label_of_an_undo_stays_english(new_event):
    told = Listener(new_event(4))
    told.draw()
    label = told.desk.last_change.label
    told.desk.undo()
    assert english_in(told.desk.last_change.label) == english_in(str(label)) != []


@pytest.mark.parametrize("preset", ["go-swiss", "chess-swiss"])
def test_a_draw_that_a_ban_blocks_and_its_waiver(new_event, preset):
    sheet = "Last name,First name,Club\n" + "\n".join(f"P0{n},Pat,Club {n // 4}" for n in range(1, 5))
    told = Listener(new_event(sheet, preset, same_club="never"))
    with told.refusal("(?s)ban on games within a club.*Ways out:\n  Waive", NoDraw) as blocked:
        told.draw()
    told.draw(waived=blocked.value.ways_out[0].waived)
    assert told.has_heard("Club 0")


def test_a_chess_round_with_no_legal_pairing(new_event):
    told = Listener(new_event(3, "chess-swiss", rounds=4))
    told.play(3)
    with told.refusal("The arbiter decides", Unpairable) as blocked:
        told.draw()
    told.do(follow_suggestion, blocked.value)


@pytest.mark.parametrize("preset", ["go-mcmahon", "chess-swiss"])
def test_why_not_another_game(new_event, preset):
    told = Listener(new_event(6, preset))
    told.play()
    told.draw()
    answer = drawing.plan_why_not(*told.at, 2, *told.matches(1)[0].entrants)()
    told.hear(*answer.verdict, *answer.new_games, *answer.gained, *answer.spared)
    assert told.has_heard("breaks a rule") and told.has_heard("is worse for")
