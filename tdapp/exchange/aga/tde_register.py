"""A register.tde that can be read and changed. Lines that are not changed stay exactly as they were written."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tdapp.engine.entries.bands import band_of, equal_breaks
from tdapp.engine.errors import Refusal
from tdapp.engine.words import decimal, read_number, tidy
from tdapp.exchange.aga import notation
from tdapp.exchange.aga.tde_lines import Comment, Directive, RegisterPlayer, read_register_line
from tdapp.exchange.base.problems import Problems

FILE_NAME = "register.tde"


@dataclass(eq=False)
class _Line:
    content: Comment | Directive | RegisterPlayer
    written: str = ""
    number: int = 0


class RegisterText:
    """Players are named by id, in any spelling of it, or by their index from 0."""

    def __init__(self, text: str = "", name: str = FILE_NAME) -> None:
        """Raises `BadFile` with every problem and its line."""
        self.played: Collection[str] = frozenset()
        """Ids with a game in a round file. These players cannot be deleted."""
        self._lines: list[_Line] = []
        self._players: dict[str, _Line] = {}
        self._listeners: list[Callable[[], object]] = []
        self._breaks_in_use: tuple[Fraction, ...] | None = None
        problems = Problems(name)
        for number, written in problems.numbered(text):
            with problems.at(number):
                line = _Line(content := read_register_line(written), written, number)
                if isinstance(content, Directive):
                    _check(content)
                elif isinstance(content, RegisterPlayer):
                    first = self._players.setdefault(content.id, line)
                    if first is not line:
                        raise Refusal(f"{content.name} has the id {content.id}, which is also on line {first.number}.")
                self._lines.append(line)
            problems.limit_players(len(self._players))
        problems.refuse_if_any()

    @property
    def text(self) -> str:
        return "".join(f"{line.written or line.content}\n" for line in self._lines)

    @property
    def comments(self) -> tuple[str, ...]:
        """What follows the # of each comment line."""
        contents = (line.content for line in self._lines)
        return tuple(each.text for each in contents if isinstance(each, Comment) and each.text is not None)

    @property
    def directives(self) -> tuple[Directive, ...]:
        return tuple(line.content for line in self._lines if isinstance(line.content, Directive))

    @property
    def players(self) -> tuple[RegisterPlayer, ...]:
        return tuple(line.content for line in self._lines if isinstance(line.content, RegisterPlayer))

    def directive(self, key: str) -> str | None:
        """The value, by a key in any case. Of several the last counts. None if there is no such directive."""
        return next((found.value for found in reversed(self._named(key))), None)

    def set_directive(self, key: str, value: str | None) -> None:
        """None removes the directive. A new one goes after the others."""
        named = self._named(key)
        lines = [line for line in self._lines if line.content in named]
        if value is None:
            self._lines = [line for line in self._lines if line not in lines]
        else:
            if not re.fullmatch(r"\w+", key):
                raise Refusal(f'"{key}" cannot be a directive. A key has only letters, digits and _.')
            new = _check(Directive(key.upper(), tidy(value)))
            if lines:
                lines[-1].content, lines[-1].written = new, ""
            else:
                places = (at + 1 for at, line in enumerate(self._lines) if isinstance(line.content, Directive))
                self._lines.insert(max(places, default=0), _Line(new))
        self._breaks_in_use = None if key.upper().startswith("BAND") else self._breaks_in_use
        self._changed()

    @property
    def band_breaks(self) -> tuple[Fraction, ...]:
        """The weakest strength of each band but the last, the strongest first.

        Once breaks that come from BANDS have been read, a change to the players first fixes them as BAND_BREAKS.
        """
        if stated := self._named("BAND_BREAKS"):
            return _sorted_breaks(stated[-1].words)
        if bands := self._named("BANDS"):
            ratings = [player.rating for player in self.players if player.rating is not None]
            self._breaks_in_use = tuple(equal_breaks(ratings, int(bands[-1].words[0])))
            return self._breaks_in_use
        return _sorted_breaks([min(band.words, key=_break) for band in self._named("BAND")])[:-1]

    def set_band_breaks(self, breaks: Sequence[Fraction]) -> None:
        words = (notation.rank_of(each).upper() if each.denominator == 1 else decimal(each) for each in breaks)
        self.set_directive("BAND_BREAKS", " ".join(words))

    def band_of(self, strength: str | float | Fraction | None) -> int:
        """The band of a rank or rating, from 0 for the strongest. An unknown strength is in the last."""
        text = decimal(strength) if isinstance(strength, Fraction) else str("0.0" if strength is None else strength)
        rating = notation.rating_of(text.strip())
        if rating is None and not notation.is_unknown(text):
            raise notation.not_a_strength(text)
        return band_of(rating, self.band_breaks)

    def is_duplicate(self, player_id: str, own: RegisterPlayer | None = None) -> bool:
        """Whether the id is taken, by anyone but ``own``."""
        line = self._players.get(notation.normal_id(player_id))
        return line is not None and line.content != own

    def find(self, which: str | int) -> RegisterPlayer:
        """Raises `Refusal` if there is no such player."""
        if isinstance(which, int):
            players = self.players
            if not 0 <= which < len(players):
                raise Refusal(f"There is no player at index {which}. The register has {len(players)}.")
            return players[which]
        line = self._players.get(notation.normal_id(which))
        if line is None or not isinstance(line.content, RegisterPlayer):
            raise Refusal(f"There is no player {notation.normal_id(which)} in the register.")
        return line.content

    def line_of(self, which: str | int) -> int:
        """In the text that was read. 0 for a player who was inserted since."""
        return self._players[self.find(which).id].number

    def insert(self, player: RegisterPlayer, index: int | None = None) -> RegisterPlayer:
        """With no index, or one out of range, the player goes last. Returns the player as registered."""
        player = self._checked(player, ())
        self._fix_bands()
        at = len(self._lines)
        if index is not None and 0 <= index < len(self._players):
            at = self._lines.index(self._players[self.find(index).id])
        self._players[player.id] = _Line(player)
        self._lines.insert(at, self._players[player.id])
        self._changed()
        return player

    def update(self, changes: Mapping[str, RegisterPlayer | None]) -> None:
        """Put other details on the lines of these ids, all at once. None deletes the player."""
        changes = {self.find(id_).id: player for id_, player in changes.items()}
        after = {id_: player and self._checked(player, changes) for id_, player in changes.items()}
        if stuck := [id_ for id_, new in after.items() if id_ in self.played and (new is None or new.id != id_)]:
            raise Refusal(f"{self.find(stuck[0]).name} has a game as {stuck[0]}, so that id must stay. Use DROP.")
        new_ids = [new.id for new in after.values() if new]
        if len(set(new_ids)) < len(new_ids):
            raise Refusal("Two players cannot have one id.")
        self._fix_bands()
        for id_, new in after.items():
            line = self._players[id_]
            if new is None:
                self._lines.remove(line)
            elif new != line.content:
                line.content, line.written = new, ""
        self._players = {line.content.id: line for line in self._lines if isinstance(line.content, RegisterPlayer)}
        renamed = {id_: new.id if new else None for id_, new in after.items()}
        self.relist(lambda id_, _: renamed.get(id_, id_))

    def delete(self, which: str | int) -> RegisterPlayer:
        """Refuses a player who has a game."""
        player = self.find(which)
        self.update({player.id: None})
        return player

    def marks(self) -> dict[str, set[str]]:
        """Each player's DROP, DROPn and BYE, from the flags and from the directives that list ids."""
        marks = {player.id: set(player.marks) for player in self.players}
        for directive in self.directives:
            for word in directive.words if directive.mark else ():
                marks.get(notation.normal_id(word), set()).add(directive.mark)
        return marks

    def relist(self, becomes: Callable[[str, str], str | None]) -> None:
        """Rewrite the directives that list ids. ``becomes`` is given an id and the list's flag; None drops the id."""
        for line in self._lines:
            if isinstance(directive := line.content, Directive) and directive.mark:
                old = [notation.normal_id(word) for word in directive.words]
                new = [id_ for each in old if (id_ := becomes(each, directive.mark))]
                if new != old:
                    value = " ".join([*new, "".join(directive.value.partition("#")[1:])]).strip()
                    line.content, line.written = Directive(directive.key, value), ""
        self._changed()

    def on_change(self, callback: Callable[[], object]) -> None:
        """Called after every change, which suits saving."""
        self._listeners.append(callback)

    def _named(self, key: str) -> list[Directive]:
        return [directive for directive in self.directives if directive.key.upper() == key.upper()]

    def _checked(self, player: RegisterPlayer, leaving: Collection[str]) -> RegisterPlayer:
        id_ = notation.normal_id(player.id) if player.id else notation.temporary_id(self._players)
        if id_ in self._players and id_ not in leaving:
            raise Refusal(f"{id_} is already the id of {self.find(id_).name}.")
        line = str(replace(player, id=id_))
        read = read_register_line(line)
        meant = (tidy(player.family_name), tidy(player.given_name), tidy(player.club))
        if re.search("[\r\n]", line) or not isinstance(read, RegisterPlayer):
            raise Refusal("A player's details must fit on one line.")
        if meant != (read.family_name, read.given_name, read.club):
            raise Refusal(
                f"{player.name} would not be read back as written. A name cannot hold # or a word like a rank, "
                "a surname cannot hold a comma, and a club is one word."
            )
        return read

    def _fix_bands(self) -> None:
        if self._breaks_in_use is not None:
            listeners, self._listeners = self._listeners, []
            self.set_band_breaks(self._breaks_in_use)
            self._listeners = listeners

    def _changed(self) -> None:
        for listener in self._listeners:
            listener()


def _break(word: str) -> Fraction:
    whole = notation.whole_rank(word)
    number = notation.rating_of(word) if whole is None else Fraction(whole)
    if number is None:
        raise notation.not_a_strength(word)
    return number


def _sorted_breaks(words: Sequence[str]) -> tuple[Fraction, ...]:
    return tuple(sorted(set(map(_break, words)), reverse=True))


def _check(directive: Directive) -> Directive:
    key, words = directive.key.upper(), directive.words
    if key in ("BAND_BREAKS", "BAND"):
        _sorted_breaks(words)
    if key == "BAND" and not 1 <= len(words) <= 2:
        raise Refusal("BAND takes the two ends of a band, such as 4k 10k.")
    if key in ("BANDS", "ROUNDS"):
        number = read_number(words[0]) if words and words[0].isdigit() else None
        if number is None or not 1 <= number <= 60:
            raise Refusal(f'{key} must be a whole number from 1 to 60, not "{directive.value}".')
    for word in words if directive.mark else ():
        notation.normal_id(word)
    return directive
