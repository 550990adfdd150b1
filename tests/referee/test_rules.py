import itertools
import random

import pytest

from tdapp.engine.errors import BadFile
from tdapp.referee import compiler
from tdapp.referee.machine import Machine
from tests.players import MATCHING, ONE_STEP, built_in

FRAME = "(role me) (legal me wait) (<= terminal (true over)) (goal me 0)\n"


def derived(rules):
    """The first state, which the rules derive."""
    return set(Machine(FRAME + rules, "game").start().state)


@pytest.mark.parametrize(
    ("rules", "line", "reason"),
    [
        ("(p a)\n(<= (q ?x)\n (p ?x)\n(r b)", 3, "never closed"),
        ("\n(p a))", 3, "never opened"),
        ("(<= q p\n(<= r p))", 2, "a rule inside this rule"),
        ("(p ?x)", 2, "A fact cannot hold a variable"),
        ("(<= (p ?x) (not (q ?x)))", 2, "binds ?x"),
        ("(<= p (q ?x) (distinct ?x ?y))", 2, "binds ?y in (distinct ?x ?y)"),
        ("(<= (p ?x) (or (q ?x) r))", 2, "binds ?x"),
        ("(<= p q)\n(<= q (not p))", 3, "through the negation of p"),
        ("(n 0)\n(<= (n (s ?x)) (n ?x))", 3, "may never end"),
        ("(<= (role you) p)", 2, "must be stated as a fact"),
        ("(role me)", 2, "stated twice"),
        ("(true p)", 2, "true cannot be stated"),
        ("(<= (does me wait) p)", 2, "does cannot be stated"),
        ("(<= p (next q))", 2, "next cannot stand in the body"),
        ("(<= p (does me wait))\n(<= (legal me go) p)", 3, "legal must not depend on does"),
        ("(<= (init p) (legal me wait))", 2, "init must not depend on legal"),
        ("(<= (sees me p) (true p))", 2, "hidden information"),
        ("(goal 100)", 2, "goal takes two arguments"),
        ("(p (?f a))", 2, "does not begin with a name"),
        ("(p ((mark) 1))", 2, "does not begin with a name"),
        ("(p ())", 2, "does not begin with a name"),
        ("(<= p ?x)", 2, "where a relation is needed"),
        ("(not p)", 2, "only in the body"),
        ("(p " + "(f " * 500, 2, "nest more than"),
        ("(<= p " + "(or a b) " * 40 + ")", 2, "combinations"),
    ],
)
def test_a_fault_has_its_line_and_reason(rules, line, reason):
    with pytest.raises(BadFile) as bad:
        Machine(FRAME + rules, "game")
    assert any(problem.startswith(f"Line {line}: ") and reason in problem for problem in bad.value.problems)


@pytest.mark.parametrize("text", ["", "; nothing", "(role random)", "Dear Sir", "()"])
def test_a_file_that_is_no_game_is_refused(text):
    with pytest.raises(BadFile):
        Machine(text, "game")


def test_all_faults_come_at_once():
    with pytest.raises(BadFile) as bad:
        Machine(FRAME + "(p ?x)\n(true q)\n(not r)", "game")
    assert [problem[:6] for problem in bad.value.problems] == ["Line 2", "Line 3", "Line 4"]


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ("(p) (<= (init yes) p)", "(p) is read as p"),
        ("(<= (init yes))", "no body"),
        ("(<= (init yes) (not ghost))", "Nothing defines ghost"),
        ("(p a) (p a b) (<= (init yes) (p a) (p a b))", "with 1 and 2 arguments"),
        ("(<= (init yes) (not (distinct a a))) (<= (init no) (not (distinct a b)))", "equality"),
        ("(init yes) (goal me 101)", "from 0 to 100"),
    ],
)
def test_a_quirk_is_played_with_a_warning(rules, warning):
    assert derived(rules) == {"yes"}
    assert any(warning in text for text in Machine(FRAME + rules, "game").describe().warnings)


@pytest.mark.parametrize(
    ("rules", "state"),
    [
        ("(n 1) (n 2) (<= (init (p ?x ?y)) (distinct ?x ?y) (not (n 3)) (n ?x) (n ?y))", {"(p 1 2)", "(p 2 1)"}),
        ("(n 1) (n 01) (<= (init (p ?x)) (n ?x) (distinct ?x 1))", {"(p 01)"}),
        ("(N One) ; é\r\n(<= (INIT (p ?X)) (n ?x))", {"(p one)"}),
        ("(<= (init no) (or)) (<= (init a) (or p)) (<= (init b) (or q r (or s p))) p", {"a", "b"}),
        ("(n 1) (n 2) (m 2) (<= (init (p ?x)) (n ?x) (not (or (m ?x) q)))", {"(p 1)"}),
        ("(e 1 1) (e 1 2) (<= (f ?x ?y) (e ?x ?y)) (<= (init (p ?x)) (f ?x ?x) (e ?x ?x))", {"(p 1)"}),
        ("(t (f 1 a)) (t (f 2)) (t f) (t (g 3 a)) (<= (init ?x) (t (f ?x a)))", {"1"}),
        ("(k a) (<= (v 1) (k a)) (<= (v 0) (not (v 1))) (<= (v 2) (not (v 0))) (<= (init ?x) (v ?x))", {"1", "2"}),
        ("(k a) (<= (v (f ?x)) (k ?x) (not (v (g ?x)))) (<= (v (g ?x)) (v (h ?y)) (k ?x) (k ?y)) "
         "(<= (init ?x) (v ?x))", {"(f a)"}),
        ("(p (f a)) (q (f a)) (<= (p ?x) (p (f ?x)) (q (f ?x))) (<= (init yes) (p a) (not (p b)))", {"yes"}),
    ],
)  # fmt: skip
def test_what_the_rules_derive(rules, state):
    assert derived(rules) == state


@pytest.mark.parametrize("head", ["(far ?v0 ?v150)", "(far a a)"])
def test_a_body_longer_than_python_can_nest(head):
    chain = " ".join(f"(e ?v{n} ?v{n + 1})" for n in range(150))
    assert "yes" in derived(f"(e a b) (e b a) (<= {head} {chain}) (<= (init yes) (far a a) (far ?x ?y))")


def test_no_word_of_a_game_enters_the_code(monkeypatch):
    sources, source_of = [], compiler._Code.source
    monkeypatch.setattr(compiler._Code, "source", lambda code: sources.append(source_of(code)) or sources[-1])
    word = "odd'\"\\{x}#"
    assert derived(f"({word} {word}) (<= (init ({word} ?{word})) ({word} ?{word}))") == {f"({word} {word})"}
    assert sources and not any("odd" in source or "init" in source for source in sources)


@pytest.mark.parametrize("seed", range(40))
def test_recursive_rules_agree_with_working_bottom_up(seed):
    lots, things = random.Random(seed), "abcd"
    known = {("e", *pair) for pair in itertools.product(things, repeat=2) if lots.random() < 0.35}
    text = " ".join("({} {} {})".format(*fact) for fact in sorted(known))
    rules = [(("p", "?x", "?y"), [("e", "?x", "?y")])]
    for _ in range(6):
        ends = [lots.sample(pair, 2) for pair in (["?x", "?z"], ["?z", "?y"])]
        rules.append(((lots.choice("pqr"), "?x", "?y"), [(lots.choice("epqr"), *end) for end in ends]))
    for head, body in rules:
        text += "(<= {} (thing ?z))".format(" ".join(f"({' '.join(atom)})" for atom in (head, *body)))
    before = -1
    while len(known) > before:
        before = len(known)
        for (head, body), values in itertools.product(rules, itertools.product(things, repeat=3)):
            value = dict(zip(("?x", "?y", "?z"), values, strict=True))
            if all((name, value[a], value[b]) in known for name, a, b in body):
                known.add((head[0], *values[:2]))
    text += " ".join(f"(thing {thing})" for thing in things)
    expected = {"({} {} {})".format(*fact) for fact in known if fact[0] != "e"}
    for binding in ("", "(thing ?x)", "(thing ?y)", "(thing ?x) (thing ?y)"):
        asked = " ".join(f"(<= (init ({name} ?x ?y)) {binding} ({name} ?x ?y))" for name in "pqr")
        assert derived(text + asked) == expected


def test_nothing_persists_unless_a_rule_says_so():
    machine = Machine(MATCHING, "game")
    assert machine.start().legal == (("(say heads)", "(say tails)"),) * 2
    machine.advance(["(say tails)", "(say heads)"])
    end = machine.advance(["(say heads)", "(say tails)"])
    assert (end.state, end.goals) == (("(round 3)", "(said left heads)", "(said right tails)"), (100, 0))


@pytest.mark.parametrize("goals", ["", "(goal solo 0) (goal solo 100)", "(goal solo lots)"])
def test_a_role_without_one_goal_value_has_none(goals):
    machine = Machine(ONE_STEP.replace("(goal solo 100)", goals), "game")
    machine.start()
    assert machine.advance(["go"]).goals == (None,)


def test_rules_copied_from_a_start_message():
    assert Machine(f"({MATCHING})", "game").describe().roles == ("left", "right")


@pytest.mark.parametrize(("name", "roles"), [("lanterns", 1), ("thin-ice", 2), ("orchard", 3)])
def test_the_built_in_games_are_clean_and_always_end_with_goals(name, roles):
    machine, lots = Machine(built_in(name), name), random.Random(1)
    assert (len(machine.describe().roles), machine.describe().warnings) == (roles, ())
    for _ in range(20):
        position = machine.start()
        while position.goals is None:
            position = machine.advance([lots.choice(legal) for legal in position.legal])
        assert None not in position.goals


def test_three_touches_put_the_lanterns_out():
    machine = Machine(built_in("lanterns"), "lanterns")
    machine.start()
    assert [machine.advance([f"(touch {at})"]).goals for at in ("1 1", "2 2", "3 2")] == [None, None, (100,)]
