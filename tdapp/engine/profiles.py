"""Game profiles: what differs between games, as data."""

from dataclasses import dataclass

from tdapp.engine.errors import Refusal
from tdapp.engine.results import BY_CODE, Result, usual_code


@dataclass(frozen=True)
class ResultButton:
    code: str
    key: str
    label: str
    usual: bool = False
    """Usual results have a button of their own and a box on the slip."""


@dataclass(frozen=True)
class Profile:
    name: str
    sides: tuple[str, str]
    buttons: tuple[ResultButton, ...]
    has_colours: bool = False
    has_ranks: bool = False
    has_handicap: bool = False

    def read_result(self, text: str) -> Result:
        code = usual_code(text)
        codes = [button.code for button in self.buttons]
        if code not in codes:
            raise Refusal(f'"{text}" is not a result in this game. Use one of: {"  ".join(codes)}')
        return BY_CODE[code]


GO = Profile(
    name="go",
    sides=("White", "Black"),
    buttons=(
        ResultButton("1-0", "W", "White wins", usual=True),
        ResultButton("=", "J", "Jigo", usual=True),
        ResultButton("0-1", "B", "Black wins", usual=True),
        ResultButton("+-", "Shift+W", "White wins by forfeit"),
        ResultButton("-+", "Shift+B", "Black wins by forfeit"),
        ResultButton("--", "N", "Neither came"),
        ResultButton("1-1", "D", "Both win"),
        ResultButton("0-0", "L", "Both lose"),
        ResultButton("++", "Shift+D", "Both win by forfeit"),
        ResultButton("==", "Shift+J", "Jigo by forfeit"),
    ),
    has_colours=True,
    has_ranks=True,
    has_handicap=True,
)

GENERAL = Profile(
    name="general",
    sides=("First", "Second"),
    buttons=(
        ResultButton("1-0", "F", "First wins", usual=True),
        ResultButton("=", "D", "Draw", usual=True),
        ResultButton("0-1", "S", "Second wins", usual=True),
        ResultButton("+-", "Shift+F", "First wins by forfeit"),
        ResultButton("-+", "Shift+S", "Second wins by forfeit"),
        ResultButton("--", "N", "Neither came"),
    ),
)

PROFILES = {profile.name: profile for profile in (GO, GENERAL)}
