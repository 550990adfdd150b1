"""Say why a game is as it is under the Dutch rules, and which of them it bends or breaks."""

from collections.abc import Iterator

from tdapp.engine.stage.proposal import Ban, Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.round_system import Review
from tdapp.engine.systems.chess.cards import Kind
from tdapp.engine.systems.chess.colours import Colours, Strength, Why
from tdapp.engine.systems.chess.field import DOWN, UP, Field
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import listing, ordinal, points

_WHITE, _BLACK = say("White"), say("Black")
_WHY = {
    Why.STRONGER: say("The stronger preference is granted."),
    Why.WIDER: say("The wider colour difference decides."),
    Why.HISTORY: say("Each has the opposite of what they had when their colours last differed."),
    Why.RANK: say("Their colours never differed, so the higher-ranked player's preference is granted."),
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
        reasons = [
            say(
                "The pairing bye earns {points}. {name} is on {score}.",
                points=points(field.scale.pairing_bye),
                name=name,
                score=points(score),
            )
        ]
        lower = [player for each, group in field.groups.items() if each < score for player in group]
        if barred := [field.name(player) for player in lower if field.free_points(player)]:
            reasons.append(
                say("On less, and barred by a bye or an unplayed win: {names}.", names=listing(barred, most=4))
            )
        if others := len(lower) - len(barred):
            reasons.append(
                say_n(
                    "{n} player on less could also have it, if the rest could then be paired.",
                    "{n} players on less could also have it, if the rest could then be paired.",
                    others,
                )
            )
        elif not field.free_points(entrant):
            reasons.append(
                say("That is the lowest score that may have it. Among equals, fewer unplayed rounds come first.")
            )
        flags = []
        for number in field.free_points(entrant)[:1]:
            text = _barred_from_bye(name, field.cards[entrant][number - 1].kind, number)
            flags.append(Flag(Compromise.SECOND_BYE, text))
        return Bye(entrant, tuple(reasons), tuple(flags))

    def breaches(self, one: int, other: int) -> Iterator[Flag]:
        """What stands against the two meeting, whichever has White."""
        field = self._field
        both = listing([field.name(one), field.name(other)])
        # A round that is repaired after the next was drawn must not repeat that one's game either.
        later = [r.number for r in field.snapshot.rounds[field.round_number :] if r.opponents.get(one) == other]
        if met := [*field.met(one, other), *later]:
            yield Flag(
                Compromise.REMATCH,
                say(
                    "{names} have already met, in round {rounds} (FIDE's criterion C1).",
                    names=both,
                    rounds=listing(met),
                ),
            )
        if field.colours_clash(one, other):
            colour = _colour(bool(field.colours[one].wants_white))
            yield Flag(
                Compromise.COLOUR_RULE,
                say("{names} must both have {colour} (FIDE's criterion C3).", names=both, colour=colour),
            )
        for group in field.kept_apart(one, other):
            if group.ban is None:
                yield Flag(
                    Compromise.KEEP_APART, say("{names} should not meet: {group}.", names=both, group=group.name)
                )
            elif group.ban is Ban.APART:
                yield Flag(Compromise.BAN, say("{names} must not meet: {group}.", names=both, group=group.name))
            else:
                yield Flag(
                    Compromise.BAN,
                    say(
                        "{names} are both of {group}, against {rule}.",
                        names=both,
                        group=group.name,
                        rule=group.ban.rule,
                    ),
                )

    def _scores(self, one: int, other: int) -> Iterator[str]:
        field = self._field
        higher, lower = field.ranked(one, other)
        top, bottom = field.score(higher), field.score(lower)

        def place(player: int) -> str:
            first = field.rank[field.groups[field.score(player)][0]]
            return say(
                "{place} (number {number})", place=ordinal(field.rank[player] - first + 1), number=field.number(player)
            )

        size = len(field.groups[bottom])
        if top == bottom:
            group = say_n(
                "Both are in the score group on {top}, which has {n} player.",
                "Both are in the score group on {top}, which has {n} players.",
                size,
                top=points(top),
            )
            yield joined([group, say("Its {high} meets its {low}.", high=place(higher), low=place(lower))])
        else:
            group = say_n(
                "{name} floats down from {top} to the score group on {bottom}, which has {n} player.",
                "{name} floats down from {top} to the score group on {bottom}, which has {n} players.",
                size,
                name=field.name(higher),
                top=points(top),
                bottom=points(bottom),
            )
            yield joined([group, say("Its {low}, {name}, floats up.", low=place(lower), name=field.name(lower))])
            if len(field.groups[top]) % 2 and top == next(iter(field.groups)):
                yield say("The top group has an odd number of players, {size}.", size=len(field.groups[top]))
        if lifted := [player for player in (higher, lower) if field.bonus(player)]:
            bonus = points(field.bonus(lifted[0]))
            yield say(
                "The acceleration adds {bonus} to the score of {names}.",
                bonus=bonus,
                names=listing(map(field.name, lifted)),
            )

    def _colours(self, white: int, black: int) -> Iterator[str]:
        field = self._field
        due, _, why = field.seated(white, black)
        if why is Why.NUMBER:
            first = _colour(field.settings.white_first)
            yield say(
                "Neither has played. Colours alternate down the pairing numbers, starting with {colour}, "
                "which gives {name} White.",
                colour=first,
                name=field.name(due),
            )
        for player in (white, black) if why is not Why.NUMBER else ():
            colours = field.colours[player]
            if colours.wants_white is None:
                yield say("{name} has not played, and has no colour preference.", name=field.name(player))
            else:
                yield _preference(field.name(player), colours)
        if due != white:
            yield say("By FIDE's rules {name} would have White.", name=field.name(due))
        elif why in _WHY:
            yield _WHY[why]

    def _colour_flags(self, white: int, black: int) -> Iterator[Flag]:
        field = self._field
        for player, has_white in ((white, True), (black, False)):
            colours = field.colours[player]
            if colours.wants_white in (None, has_white):
                continue
            name, colour = field.name(player), _colour(has_white)
            if colours.strength is Strength.MILD:
                yield Flag(
                    Compromise.COLOUR_PREFERENCE,
                    say("{name} has {colour}, against a mild preference.", name=name, colour=colour),
                )
            elif colours.strength is Strength.STRONG:
                yield Flag(
                    Compromise.COLOUR_PREFERENCE,
                    say("{name} has {colour}, against a strong preference.", name=name, colour=colour),
                )
            elif not colours.clashes_with(field.colours[white + black - player]):
                yield Flag(
                    Compromise.COLOUR_RULE,
                    say("{name} has {colour}, against an absolute preference.", name=name, colour=colour),
                )
            elif not field.colours_clash(white, black):
                text = say(
                    "{name} has {colour} again, as the last round allows in a topscorer's game.",
                    name=name,
                    colour=colour,
                )
                yield Flag(Compromise.COLOUR_RUN, text)

    def _floats(self, one: int, other: int) -> Iterator[Flag]:
        field = self._field
        higher, lower = field.ranked(one, other)
        if not (gap := field.score(higher) - field.score(lower)):
            return
        kind = Compromise.SCORE_GAP if gap > field.scale.win else Compromise.FLOAT
        yield Flag(
            kind,
            say("{high} has {gap} more than {low}.", high=field.name(higher), gap=points(gap), low=field.name(lower)),
        )
        recent = (field.round_number - 2, field.round_number - 1)
        if rounds := [n for n in recent if field.floated(higher, n) == DOWN]:
            text = say("{name} also floated down in round {rounds}.", name=field.name(higher), rounds=listing(rounds))
            yield Flag(Compromise.REPEATED_DRAW_DOWN, text)
        if rounds := [n for n in recent if field.floated(lower, n) == UP]:
            text = say("{name} also floated up in round {rounds}.", name=field.name(lower), rounds=listing(rounds))
            yield Flag(Compromise.REPEATED_DRAW_UP, text)


def _colour(white: bool) -> str:
    return _WHITE if white else _BLACK


def _preference(name: str, colours: Colours) -> str:
    colour, history = _colour(bool(colours.wants_white)), " ".join(colours.played)
    if colours.strength is Strength.ABSOLUTE:
        return say("{name} must have {colour}, after {history}.", name=name, colour=colour, history=history)
    if colours.strength is Strength.STRONG:
        return say("{name} strongly prefers {colour}, after {history}.", name=name, colour=colour, history=history)
    return say("{name} prefers {colour}, after {history}.", name=name, colour=colour, history=history)


def _barred_from_bye(name: str, kind: Kind, number: int) -> str:
    if kind is Kind.PAIRING_BYE:
        return say(
            "{name} had the pairing bye in round {round}, and may not have the pairing bye (FIDE's criterion C2).",
            name=name,
            round=number,
        )
    if kind is Kind.FORFEIT:
        return say(
            "{name} won by forfeit in round {round}, and may not have the pairing bye (FIDE's criterion C2).",
            name=name,
            round=number,
        )
    return say(
        "{name} had a full-point bye in round {round}, and may not have the pairing bye (FIDE's criterion C2).",
        name=name,
        round=number,
    )
