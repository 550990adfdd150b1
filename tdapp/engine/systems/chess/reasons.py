"""Say why a game is as it is under the Dutch rules, and which of them it bends or breaks."""

from collections.abc import Iterator

from tdapp.engine.stage.proposal import Ban, Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.round_system import Review
from tdapp.engine.systems.chess.cards import Kind
from tdapp.engine.systems.chess.colours import Strength, Why
from tdapp.engine.systems.chess.field import DOWN, UP, Field
from tdapp.engine.words import count, listing, ordinal, points

_WISH = {Strength.ABSOLUTE: "must have", Strength.STRONG: "strongly prefers", Strength.MILD: "prefers"}
_WHY = {
    Why.STRONGER: "The stronger preference is granted.",
    Why.WIDER: "The wider colour difference decides.",
    Why.HISTORY: "Each has the opposite of what they had when their colours last differed.",
    Why.RANK: "Their colours never differed, so the higher-ranked player's preference is granted.",
}


class Reviewer(Review):
    def __init__(self, field: Field) -> None:
        self._field = field

    def arrange(self, one: int, other: int) -> Pairing:
        white, black, _ = self._field.seated(one, other)
        return self.explain(white, black, 0)

    def explain(self, first: int, second: int, handicap: int) -> Pairing:
        reasons = (*self._scores(first, second), *self._colours(first, second))
        flags = (*self.breaches(first, second), *self._colour_flags(first, second), *self._floats(first, second))
        return Pairing(first, second, 0, reasons, flags)

    def explain_bye(self, entrant: int) -> Bye:
        field = self._field
        name, score = field.name(entrant), field.score(entrant)
        reasons = [f"The pairing bye earns {points(field.scale.pairing_bye)}. {name} is on {points(score)}."]
        lower = [player for each, group in field.groups.items() if each < score for player in group]
        if barred := [field.name(player) for player in lower if field.free_points(player)]:
            reasons.append(f"On less, and barred by a bye or an unplayed win: {listing(barred, most=4)}.")
        if others := len(lower) - len(barred):
            reasons.append(f"{count(others, 'player')} on less could also have it, if the rest could then be paired.")
        elif not field.free_points(entrant):
            reasons.append("That is the lowest score that may have it. Among equals, fewer unplayed rounds come first.")
        flags = []
        for number in field.free_points(entrant)[:1]:
            had = {Kind.PAIRING_BYE: "had the pairing bye", Kind.FORFEIT: "won by forfeit"}
            what = had.get(field.cards[entrant][number - 1].kind, "had a full-point bye")
            text = f"{name} {what} in round {number}, and may not have the pairing bye (FIDE's criterion C2)."
            flags.append(Flag(Compromise.SECOND_BYE, text))
        return Bye(entrant, tuple(reasons), tuple(flags))

    def breaches(self, one: int, other: int) -> Iterator[Flag]:
        """What stands against the two meeting, whichever has White."""
        field = self._field
        both = f"{field.name(one)} and {field.name(other)}"
        # A round that is repaired after the next was drawn must not repeat that one's game either.
        later = [r.number for r in field.snapshot.rounds[field.round_number :] if r.opponents.get(one) == other]
        if met := [*field.met(one, other), *later]:
            yield Flag(Compromise.REMATCH, f"{both} have already met, in round {listing(met)} (FIDE's criterion C1).")
        if field.colours_clash(one, other):
            colour = _colour(bool(field.colours[one].wants_white))
            yield Flag(Compromise.COLOUR_RULE, f"{both} must both have {colour} (FIDE's criterion C3).")
        for group in field.kept_apart(one, other):
            if group.ban is None:
                yield Flag(Compromise.KEEP_APART, f"{both} should not meet: {group.name}.")
            elif group.ban is Ban.APART:
                yield Flag(Compromise.BAN, f"{both} must not meet: {group.name}.")
            else:
                yield Flag(Compromise.BAN, f"{both} are both of {group.name}, against {group.ban.rule}.")

    def _scores(self, one: int, other: int) -> Iterator[str]:
        field = self._field
        higher, lower = field.ranked(one, other)
        top, bottom = field.score(higher), field.score(lower)

        def place(player: int) -> str:
            first = field.rank[field.groups[field.score(player)][0]]
            return f"{ordinal(field.rank[player] - first + 1)} (number {field.number(player)})"

        size = count(len(field.groups[bottom]), "player")
        if top == bottom:
            group = f"Both are in the score group on {points(top)}, which has {size}."
            yield f"{group} Its {place(higher)} meets its {place(lower)}."
        else:
            yield (
                f"{field.name(higher)} floats down from {points(top)} to the score group on {points(bottom)}, "
                f"which has {size}. Its {place(lower)}, {field.name(lower)}, floats up."
            )
            if len(field.groups[top]) % 2 and top == next(iter(field.groups)):
                yield f"The top group has an odd number of players, {len(field.groups[top])}."
        if lifted := [player for player in (higher, lower) if field.bonus(player)]:
            bonus = points(field.bonus(lifted[0]))
            yield f"The acceleration adds {bonus} to the score of {listing(map(field.name, lifted))}."

    def _colours(self, white: int, black: int) -> Iterator[str]:
        field = self._field
        due, _, why = field.seated(white, black)
        if why is Why.NUMBER:
            first = _colour(field.settings.white_first)
            yield (
                f"Neither has played. Colours alternate down the pairing numbers, starting with {first}, "
                f"which gives {field.name(due)} White."
            )
        for player in (white, black) if why is not Why.NUMBER else ():
            colours = field.colours[player]
            if colours.wants_white is None:
                yield f"{field.name(player)} has not played, and has no colour preference."
            else:
                wish = f"{_WISH[colours.strength]} {_colour(colours.wants_white)}"
                yield f"{field.name(player)} {wish}, after {' '.join(colours.played)}."
        if due != white:
            yield f"By FIDE's rules {field.name(due)} would have White."
        elif why in _WHY:
            yield _WHY[why]

    def _colour_flags(self, white: int, black: int) -> Iterator[Flag]:
        field = self._field
        for player, has_white in ((white, True), (black, False)):
            colours = field.colours[player]
            if colours.wants_white in (None, has_white):
                continue
            text = f"{field.name(player)} has {_colour(has_white)}"
            if colours.strength is not Strength.ABSOLUTE:
                yield Flag(
                    Compromise.COLOUR_PREFERENCE, f"{text}, against a {colours.strength.name.lower()} preference."
                )
            elif not colours.clashes_with(field.colours[white + black - player]):
                yield Flag(Compromise.COLOUR_RULE, f"{text}, against an absolute preference.")
            elif not field.colours_clash(white, black):
                yield Flag(Compromise.COLOUR_RUN, f"{text} again, as the last round allows in a topscorer's game.")

    def _floats(self, one: int, other: int) -> Iterator[Flag]:
        field = self._field
        higher, lower = field.ranked(one, other)
        if not (gap := field.score(higher) - field.score(lower)):
            return
        kind = Compromise.SCORE_GAP if gap > field.scale.win else Compromise.FLOAT
        yield Flag(kind, f"{field.name(higher)} has {points(gap)} more than {field.name(lower)}.")
        for player, way, word, again in (
            (higher, DOWN, "down", Compromise.REPEATED_DRAW_DOWN),
            (lower, UP, "up", Compromise.REPEATED_DRAW_UP),
        ):
            recent = [n for n in (field.round_number - 2, field.round_number - 1) if field.floated(player, n) == way]
            if recent:
                yield Flag(again, f"{field.name(player)} also floated {word} in round {listing(recent)}.")


def _colour(white: bool) -> str:
    return "White" if white else "Black"
