"""Real games, against the traces and the verdicts of ggp-base."""

import hashlib
import json

import pytest

from tdapp.director.programs.game_files import read_game
from tdapp.engine.errors import BadFile
from tdapp.referee.machine import Machine
from tdapp.referee.protocol import Dialect
from tests.corpus.reference import CORPUS, names_in, needs_corpus

pytestmark = needs_corpus
GGP = CORPUS / "ggp"
UNSAFE = {"test_case_3b", "test_case_3e", "test_case_3f"}
WARNINGS = {
    "test_case_1a": "no body",
    "test_case_2c": "No rule uses",
    "test_case_3a": "is read as",
    "test_case_3c": "Nothing defines",
    "test_case_5d": "no body",
    "test_clean_not_distinct": "Some programs reject it",
    "test_invalid_function_arities_differ": "1 and 2 arguments",
    "test_invalid_sentence_arities_differ": "1 and 2 arguments",
}


@pytest.mark.parametrize(
    ("folder", "name"), [(each, name) for each in ("games", "validator") for name in names_in(GGP / each, "*.json")]
)
def test_every_trace_replays(folder, name):
    machine = Machine(read_game(GGP / folder / f"{name}.kif"), name)
    trace = json.loads((GGP / folder / f"{name}.trace.json").read_text())
    assert list(machine.describe().roles) == trace["roles"]
    dialect = Dialect(machine.describe().sentences, 1, scramble=True)
    for playout in trace["playouts"]:
        position = machine.start()
        assert list(position.state) == trace["initial_state"]
        for step in playout["steps"]:
            assert position.goals is None
            if "legal" in step:
                assert list(map(list, position.legal)) == step["legal"]
            else:
                digest = hashlib.sha256(json.dumps(position.legal, separators=(",", ":")).encode()).hexdigest()
                assert digest[:16] == step["legal_sha256"]
            position = machine.advance([dialect.hear(dialect.say(move)) for move in step["move"]])
        assert (list(position.state), list(position.goals)) == (playout["final_state"], playout["goals"])


@pytest.mark.parametrize("name", names_in(GGP / "validator", "*.kif"))
def test_the_verdict(name):
    text = read_game(GGP / "validator" / f"{name}.kif")
    if name in UNSAFE:
        with pytest.raises(BadFile, match=r"Line \d+: The rule is unsafe"):
            Machine(text, name)
    else:
        warnings = " ".join(Machine(text, name).describe().warnings)
        assert WARNINGS[name] in warnings if name in WARNINGS else not warnings
