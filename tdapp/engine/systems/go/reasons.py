"""Colours and handicap for two players, and the game explained in plain words."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from tdapp.engine.pairing.arrays import ints
from tdapp.engine.stage.proposal import AFFILIATIONS, Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.round_system import Review
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.settings import Basis, ByeOrder, Meeting, Seeding
from tdapp.engine.text import joined, say, say_n
from tdapp.engine.words import fold, listing, ordinal, points

_WHITE, _BLACK = say("White"), say("Black")
_SEEDINGS = {
    Seeding.FOLD: say("split and fold"),
    Seeding.SLIDE: say("split and slide"),
    Seeding.SPLIT_RANDOM: say("split and random"),
    Seeding.RANDOM: say("by lot"),
    Seeding.ADJACENT: say("adjacent"),
}
_BYE_ORDERS = {
    ByeOrder.RANK_AND_SCORE: say("rank and McMahon score together"),
    ByeOrder.SCORE_THEN_RANK: say("score, then rank"),
    ByeOrder.SCORE_THEN_SOS: say("score, then SOS and SOSOS, then by lot"),
}


class Reviewer(Review):
    """Arranges and explains the games of one round. Its methods take entrant ids."""

    def __init__(self, field: Field, *, seeded: bool = True) -> None:
        self._field, self._seeded = field, seeded
        self._settings = field.settings
        self._has_colours = field.snapshot.profile.has_colours
        surnames = Counter(entrant.family_name for entrant in field.entrants)
        self._names = [e.family_name if surnames[e.family_name] == 1 else e.label for e in field.entrants]
        countries = Counter(fold(entrant.country) for entrant in field.entrants)
        self._host_country = next((name for name, size in countries.items() if 2 * size > countries.total()), None)

    def arrange(self, one: int, other: int) -> Pairing:
        """The game with the colours and the handicap that the rules give."""
        field = self._field
        a, b = field.index[one], field.index[other]
        handicap = int(field.handicap(ints([a]), ints([b]))[0])
        white, black = (one, other) if self._white(a, b, handicap) == a else (other, one)
        return self.explain(white, black, handicap)

    def explain(self, first: int, second: int, handicap: int) -> Pairing:
        """The reasons and the compromises of a game as it stands."""
        a, b = self._field.index[first], self._field.index[second]
        reasons = (*self._score_reasons(min(a, b), max(a, b)), *self._colour_reasons(a, b, handicap))
        flags = [*self._meeting_flags(min(a, b), max(a, b)), *self._score_flags(min(a, b), max(a, b))]
        flags += self._colour_flags(a, b, handicap)
        if self._field.contender[a] and self._field.contender[b] and not self._settings.strict:
            shared = any(flag.kind in (Compromise.SAME_CLUB, Compromise.SAME_COUNTRY) for flag in flags)
            if shared:
                reasons += (say("Both are contenders, so club and country do not keep them apart."),)
        flags.sort(key=lambda flag: list(Compromise).index(flag.kind))
        return Pairing(first, second, handicap, reasons, tuple(flags))

    def explain_bye(self, entrant: int, passed_over: tuple[int, ...] | None = None) -> Bye:
        """Why this player has the bye. ``passed_over`` were ahead in line, and None means that the director chose."""
        field = self._field
        position = field.index[entrant]
        name = self._names[position]
        reasons = [say("The director gave this bye.")]
        if passed_over is not None:
            order = _BYE_ORDERS[self._settings.bye_order]
            reasons = [
                say("The field is odd. Of those with the fewest byes, the lowest by {order} sits out.", order=order)
            ]
        if passed_over:
            names = listing(self._names[field.index[other]] for other in passed_over)
            reasons.append(
                say("A bye for {names} would leave the rest unpairable, now or in a later round.", names=names)
            )
        again = Flag(Compromise.SECOND_BYE, say("{name} has already had a bye.", name=name))
        return Bye(entrant, tuple(reasons), (again,) if field.byes[position] else ())

    def _white(self, a: int, b: int, handicap: int) -> int:
        field = self._field
        if handicap:
            return a if field.level[a] > field.level[b] else b
        if field.balance[a] != field.balance[b]:
            return a if field.balance[a] < field.balance[b] else b
        first, second = sorted((a, b), key=lambda position: (field.alphabetical[position], position))
        return second if field.lots(ints([a]), ints([b]), 1)[0] else first

    def _score(self, position: int) -> str:
        return points(self._field.sheet.value(self._settings.main_score, self._field.entrants[position].id))

    def _score_reasons(self, upper: int, lower: int) -> Iterator[str]:
        field, high, low = self._field, self._names[upper], self._names[lower]
        if field.group[upper] == field.group[lower]:
            if (score := self._score(upper)) == self._score(lower):
                yield say("Both are on {score}.", score=score)
            else:
                yield say("Both are in the group on {score}.", score=int(field.score[upper]))
            if (size := int(field.size[upper])) > 2 and self._seeded:
                one, other = (ordinal(int(field.position[position]) + 1) for position in (upper, lower))
                yield say(
                    "{one} meets {other} of {size}; seeding is {seeding}.",
                    one=one,
                    other=other,
                    size=size,
                    seeding=_SEEDINGS[field.seeding],
                )
            return
        if field.category[upper] != field.category[lower]:
            first, second = (int(field.category[position]) + 1 for position in (upper, lower))
            yield say(
                "{high} is in category {first} and {low} in {second}.", high=high, first=first, low=low, second=second
            )
        yield say(
            "{high} on {high_score} is drawn down, and {low} on {low_score} is drawn up.",
            high=high,
            high_score=self._score(upper),
            low=low,
            low_score=self._score(lower),
        )
        from_the_top = int(np.sum(field.group <= field.group[upper]))
        if from_the_top % 2:
            yield say(
                "An odd number of players ({from_the_top}) are on {score} or more.",
                from_the_top=from_the_top,
                score=int(field.score[upper]),
            )
        else:
            yield from (reason for position in (upper, lower) for reason in self._crowded_out(position))
        if self._settings.compensate and not self._settings.strict:
            if field.ups[upper] > field.downs[upper]:
                yield say("This makes up for {high} being drawn up before.", high=high)
            if field.downs[lower] > field.ups[lower]:
                yield say("This makes up for {low} being drawn down before.", low=low)

    def _crowded_out(self, position: int) -> Iterator[str]:
        """What stands between a player and their own score group."""
        field, name = self._field, self._names[position]
        others = [other for other in np.flatnonzero(field.group == field.group[position]).tolist() if other != position]
        if not others:
            yield say("Nobody else is on {score} with {name}.", score=int(field.score[position]), name=name)
            return
        met = int(field.met[position, others].sum())
        close = sum(any(self._meeting_flags(position, other)) for other in others if not field.met[position, other])
        if met or close:
            yield _obstacles(name, int(field.score[position]), len(others), met, close)

    def _colour_reasons(self, a: int, b: int, handicap: int) -> Iterator[str]:
        field = self._field
        if not self._has_colours:
            return
        by_rule = int(field.handicap(ints([a]), ints([b]))[0])
        if handicap != by_rule:
            yield say("The handicap is {handicap}, where the rules give {by_rule}.", handicap=handicap, by_rule=by_rule)
        elif self._white(a, b, handicap) != a:
            yield say("The rules give the colours the other way round.")
        elif handicap:
            terms = self._handicap_terms(int(field.level[a] - field.level[b]), handicap)
            yield say(
                "Handicap {handicap}: {terms}. {name} takes White.", handicap=handicap, terms=terms, name=self._names[a]
            )
        elif field.balance[a] == field.balance[b]:
            yield say("Colours are by lot, since neither is owed one more than the other.")
        else:
            yield say(
                "{white} takes White, having had it in {white_had} of {white_games} even games, "
                "and {black} in {black_had} of {black_games}.",
                white=self._names[a],
                white_had=sum(field.colours[a]),
                white_games=len(field.colours[a]),
                black=self._names[b],
                black_had=sum(field.colours[b]),
                black_games=len(field.colours[b]),
            )

    def _handicap_terms(self, gap: int, handicap: int) -> str:
        """How a gap in strength comes to this handicap, such as "5 apart in rank, less 1, at most 3"."""
        by_rank, reduction = self._settings.handicap_basis is Basis.RANK, self._settings.handicap_reduction
        terms = [say("{gap} apart in rank", gap=gap) if by_rank else say("{gap} apart in McMahon score", gap=gap)]
        if reduction:
            terms.append(
                say("less {reduction}", reduction=reduction)
                if reduction > 0
                else say("plus {addition}", addition=-reduction)
            )
        if gap - reduction > handicap:
            terms.append(say("at most {handicap}", handicap=handicap))
        return joined(terms, ", ")

    def _both(self, a: int, b: int) -> str:
        return listing([self._names[a], self._names[b]])

    def _meeting_flags(self, a: int, b: int) -> Iterator[Flag]:
        field = self._field
        one, other = field.entrants[a], field.entrants[b]
        met = [n for n, turn in enumerate(field.sheet.turns[one.id], 1) if turn.opponent == other.id]
        # A round that is repaired after the next was drawn must not repeat that one's game either.
        met += (r.number for r in field.snapshot.rounds[field.round_number :] if r.opponents.get(one.id) == other.id)
        if met:
            yield Flag(
                Compromise.REMATCH, say("{names} met in round {rounds}.", names=self._both(a, b), rounds=listing(met))
            )
        for group in field.snapshot.apart:
            if not {one.id, other.id} <= group.members:
                continue
            if group.never:
                yield Flag(
                    Compromise.BAN,
                    say('{names} are in "{group}", who must not meet.', names=self._both(a, b), group=group.name),
                )
            else:
                yield Flag(
                    Compromise.KEEP_APART,
                    say('{names} are in "{group}", who should not meet.', names=self._both(a, b), group=group.name),
                )
        for affiliation in AFFILIATIONS:
            rule, shared = getattr(self._settings, f"same_{affiliation}"), getattr(one, affiliation)
            if not shared or fold(shared) != fold(getattr(other, affiliation)):
                continue
            if rule is Meeting.NEVER:
                text = say(
                    "{names} are from {place}, which is banned.",
                    names=self._both(a, b),
                    place=_the_same(affiliation, shared),
                )
                yield Flag(Compromise.BAN, text)
            # Most games are between compatriots where one country is most of the field: that is no news.
            elif rule is Meeting.AVOID and (affiliation, fold(shared)) != ("country", self._host_country):
                text = say("{names} are from {place}.", names=self._both(a, b), place=_the_same(affiliation, shared))
                yield Flag(Compromise(f"same {affiliation}"), text)

    def _score_flags(self, upper: int, lower: int) -> Iterator[Flag]:
        field, largest = self._field, self._settings.largest_gap
        gap = abs(int(field.score[upper] - field.score[lower]))
        if not gap:
            return
        high, low = (field.sheet.value(self._settings.main_score, field.entrants[p].id) for p in (upper, lower))
        apart = abs(high - low)
        both = self._both(upper, lower)
        # Half a point is singular, and one and a half are plural.
        distance = say_n("{points} point", "{points} points", max(1, math.ceil(apart)), points=points(apart))
        if largest is not None and gap > largest:
            yield Flag(
                Compromise.BAN,
                say(
                    "{names} are {distance} apart, and the largest gap allowed is {largest}.",
                    names=both,
                    distance=distance,
                    largest=largest,
                ),
            )
        yield Flag(Compromise.SCORE_GAP, say("{names} are {distance} apart.", names=both, distance=distance))
        if field.ups[lower]:
            yield Flag(Compromise.REPEATED_DRAW_UP, say("{name} has been drawn up before.", name=self._names[lower]))
        if field.downs[upper]:
            yield Flag(
                Compromise.REPEATED_DRAW_DOWN, say("{name} has been drawn down before.", name=self._names[upper])
            )

    def _colour_flags(self, a: int, b: int, handicap: int) -> Iterator[Flag]:
        if handicap >= self._settings.large_handicap:
            yield Flag(
                Compromise.LARGE_HANDICAP,
                say_n("{name} gives {n} stone.", "{name} gives {n} stones.", handicap, name=self._names[a]),
            )
        if handicap or not self._has_colours:
            return
        for position, white, colour in ((a, True, _WHITE), (b, False, _BLACK)):
            colours = [*self._field.colours[position], white]
            if colours[-3:] == [white] * 3:
                yield Flag(
                    Compromise.COLOUR_RUN,
                    say("{name} has {colour} three times running.", name=self._names[position], colour=colour),
                )
            elif (times := colours.count(white)) - colours.count(not white) >= 3:
                text = say(
                    "{name} has {colour} in {times} of {games} even games.",
                    name=self._names[position],
                    colour=colour,
                    times=times,
                    games=len(colours),
                )
                yield Flag(Compromise.COLOUR_RUN, text)


def _obstacles(name: str, score: int, others: int, met: int, kept: int) -> str:
    """How many of the others in a player's score group they have met, and how many they are kept from."""
    if met and kept:
        return say_n(
            "Of the {n} other on {score}, {name} has met {met} and is to be kept from {kept}.",
            "Of the {n} others on {score}, {name} has met {met} and is to be kept from {kept}.",
            others,
            score=score,
            name=name,
            met=met,
            kept=kept,
        )
    if met:
        return say_n(
            "Of the {n} other on {score}, {name} has met {met}.",
            "Of the {n} others on {score}, {name} has met {met}.",
            others,
            score=score,
            name=name,
            met=met,
        )
    return say_n(
        "Of the {n} other on {score}, {name} is to be kept from {kept}.",
        "Of the {n} others on {score}, {name} is to be kept from {kept}.",
        others,
        score=score,
        name=name,
        kept=kept,
    )


def _the_same(affiliation: str, name: str) -> str:
    match affiliation:
        case "team":
            return say("the same team ({name})", name=name)
        case "school":
            return say("the same school ({name})", name=name)
        case "club":
            return say("the same club ({name})", name=name)
    return say("the same country ({name})", name=name)
