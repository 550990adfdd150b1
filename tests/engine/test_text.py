import pickle
from gettext import NullTranslations

from tdapp.engine.errors import Refusal
from tdapp.engine.text import joined, say, say_n, show


class Bracketing(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, msgid1, msgid2, n):
        return f"<{(msgid1, msgid2, 'a few: {n}')[min(n, 3) - 1]}>"


def test_a_text_is_english_to_whoever_does_not_ask():
    assert say("Publish round {n}", n=3) == "Publish round 3"
    assert [say_n("{n} game", "{n} games", n) for n in (0, 1, 2)] == ["0 games", "1 game", "2 games"]


def test_a_name_is_never_read_as_a_template_or_translated():
    text = say("{name} wins", name="{name} {0} %s")
    assert (text, show(text, Bracketing())) == ("{name} {0} %s wins", "<{name} {0} %s wins>")


def test_nested_and_joined_texts_are_translated_after_crossing_to_another_process():
    refusal = Refusal(joined([say("Enter {what}.", what=say_n("{n} game", "{n} games", 4)), "", say("Then draw.")]))
    arrived = pickle.loads(pickle.dumps(refusal))
    assert str(arrived) == "Enter 4 games. Then draw."
    assert show(arrived.text, Bracketing()) == "<Enter <a few: 4>.> <Then draw.>"
