"""Colours and handicap for two players, and the game explained in plain words."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from tdapp.engine.pairing.arrays import ints
from tdapp.engine.stage.proposal import AFFILIATIONS, Bye, Compromise, Flag, Pairing
from tdapp.engine.stage.round_system import Review
from tdapp.engine.systems.go.field import Field
from tdapp.engine.systems.go.settings import Basis, ByeOrder, Meeting, Seeding
from tdapp.engine.words import count, fold, listing, ordinal, points

_SEEDINGS = {
    Seeding.FOLD: "split and fold",
    Seeding.SLIDE: "split and slide",
    Seeding.SPLIT_RANDOM: "split and random",
    Seeding.RANDOM: "by lot",
    Seeding.ADJACENT: "adjacent",
}
_BYE_ORDERS = {
    ByeOrder.RANK_AND_SCORE: "rank and McMahon score together",
    ByeOrder.SCORE_THEN_RANK: "score, then rank",
    ByeOrder.SCORE_THEN_SOS: "score, then SOS and SOSOS, then by lot",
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
            reasons += ("Both are contenders, so club and country do not keep them apart.",) * shared
        flags.sort(key=lambda flag: list(Compromise).index(flag.kind))
        return Pairing(first, second, handicap, reasons, tuple(flags))

    def explain_bye(self, entrant: int, passed_over: tuple[int, ...] | None = None) -> Bye:
        """``passed_over`` were ahead in line. None means that the director chose."""
        field = self._field
        position = field.index[entrant]
        name = self._names[position]
        reasons = ["The director gave this bye."]
        if passed_over is not None:
            order = _BYE_ORDERS[self._settings.bye_order]
            reasons = [f"The field is odd. Of those with the fewest byes, the lowest by {order} sits out."]
        if passed_over:
            names = listing(self._names[field.index[other]] for other in passed_over)
            reasons.append(f"A bye for {names} would leave the rest unpairable, now or in a later round.")
        again = Flag(Compromise.SECOND_BYE, f"{name} has already had a bye.")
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
            equal = self._score(upper) == self._score(lower)
            yield (f"Both are on {self._score(upper)}." if equal else f"Both are in the group on {field.score[upper]}.")
            places = [ordinal(int(field.position[position]) + 1) for position in (upper, lower)]
            if field.size[upper] > 2 and self._seeded:
                yield f"{places[0]} meets {places[1]} of {field.size[upper]}; seeding is {_SEEDINGS[field.seeding]}."
            return
        if field.category[upper] != field.category[lower]:
            yield f"{high} is in category {field.category[upper] + 1} and {low} in {field.category[lower] + 1}."
        yield f"{high} on {self._score(upper)} is drawn down, and {low} on {self._score(lower)} is drawn up."
        from_the_top = int(np.sum(field.group <= field.group[upper]))
        if from_the_top % 2:
            yield f"An odd number of players ({from_the_top}) are on {field.score[upper]} or more."
        else:
            yield from (reason for position in (upper, lower) for reason in self._crowded_out(position))
        if self._settings.compensate and not self._settings.strict:
            if field.ups[upper] > field.downs[upper]:
                yield f"This makes up for {high} being drawn up before."
            if field.downs[lower] > field.ups[lower]:
                yield f"This makes up for {low} being drawn down before."

    def _crowded_out(self, position: int) -> Iterator[str]:
        """What stands between a player and their own score group."""
        field, name = self._field, self._names[position]
        others = [other for other in np.flatnonzero(field.group == field.group[position]).tolist() if other != position]
        if not others:
            yield f"Nobody else is on {field.score[position]} with {name}."
            return
        met = int(field.met[position, others].sum())
        close = sum(any(self._meeting_flags(position, other)) for other in others if not field.met[position, other])
        obstacles = [f"has met {met}"] * bool(met) + [f"is to be kept from {close}"] * bool(close)
        if obstacles:
            yield f"Of the {count(len(others), 'other')} on {field.score[position]}, {name} {listing(obstacles)}."

    def _colour_reasons(self, a: int, b: int, handicap: int) -> Iterator[str]:
        field, settings = self._field, self._settings
        if not self._has_colours:
            return
        by_rule = int(field.handicap(ints([a]), ints([b]))[0])
        if handicap != by_rule:
            yield f"The handicap is {handicap}, where the rules give {by_rule}."
        elif self._white(a, b, handicap) != a:
            yield "The rules give the colours the other way round."
        elif handicap:
            basis = "rank" if settings.handicap_basis is Basis.RANK else "McMahon score"
            gap = int(field.level[a] - field.level[b])
            reduction = settings.handicap_reduction
            change = f", {'less' if reduction > 0 else 'plus'} {abs(reduction)}" if reduction else ""
            limit = f", at most {handicap}" if gap - reduction > handicap else ""
            yield f"Handicap {handicap}: {gap} apart in {basis}{change}{limit}. {self._names[a]} takes White."
        elif field.balance[a] == field.balance[b]:
            yield "Colours are by lot, since neither is owed one more than the other."
        else:
            white, black = (f"{sum(field.colours[side])} of {len(field.colours[side])}" for side in (a, b))
            yield f"{self._names[a]} takes White, having had it in {white} even games, and {self._names[b]} in {black}."

    def _meeting_flags(self, a: int, b: int) -> Iterator[Flag]:
        field = self._field
        one, other = field.entrants[a], field.entrants[b]
        both = listing([self._names[a], self._names[b]])
        met = [n for n, turn in enumerate(field.sheet.turns[one.id], 1) if turn.opponent == other.id]
        # A round that is repaired after the next was drawn must not repeat that one's game either.
        met += (r.number for r in field.snapshot.rounds[field.round_number :] if r.opponents.get(one.id) == other.id)
        if met:
            yield Flag(Compromise.REMATCH, f"{both} met in round {listing(met)}.")
        for group in field.snapshot.apart:
            if {one.id, other.id} <= group.members:
                kind, verb = (Compromise.BAN, "must") if group.never else (Compromise.KEEP_APART, "should")
                yield Flag(kind, f'{both} are in "{group.name}", who {verb} not meet.')
        for affiliation in AFFILIATIONS:
            rule, shared = getattr(self._settings, f"same_{affiliation}"), getattr(one, affiliation)
            if not shared or fold(shared) != fold(getattr(other, affiliation)):
                continue
            text = f"{both} are from the same {affiliation} ({shared})"
            if rule is Meeting.NEVER:
                yield Flag(Compromise.BAN, f"{text}, which is banned.")
            # Most games are between compatriots where one country is most of the field: that is no news.
            elif rule is Meeting.AVOID and (affiliation, fold(shared)) != ("country", self._host_country):
                yield Flag(Compromise(f"same {affiliation}"), f"{text}.")

    def _score_flags(self, upper: int, lower: int) -> Iterator[Flag]:
        field, largest = self._field, self._settings.largest_gap
        gap = abs(int(field.score[upper] - field.score[lower]))
        if not gap:
            return
        high, low = (field.sheet.value(self._settings.main_score, field.entrants[p].id) for p in (upper, lower))
        apart = abs(high - low)
        text = f"{listing([self._names[upper], self._names[lower]])} are {points(apart)} point{'s' * (apart > 1)} apart"
        if largest is not None and gap > largest:
            yield Flag(Compromise.BAN, f"{text}, and the largest gap allowed is {largest}.")
        yield Flag(Compromise.SCORE_GAP, f"{text}.")
        if field.ups[lower]:
            yield Flag(Compromise.REPEATED_DRAW_UP, f"{self._names[lower]} has been drawn up before.")
        if field.downs[upper]:
            yield Flag(Compromise.REPEATED_DRAW_DOWN, f"{self._names[upper]} has been drawn down before.")

    def _colour_flags(self, a: int, b: int, handicap: int) -> Iterator[Flag]:
        if handicap >= self._settings.large_handicap:
            yield Flag(Compromise.LARGE_HANDICAP, f"{self._names[a]} gives {count(handicap, 'stone')}.")
        if handicap or not self._has_colours:
            return
        for position, white, colour in ((a, True, "White"), (b, False, "Black")):
            colours = [*self._field.colours[position], white]
            if colours[-3:] == [white] * 3:
                yield Flag(Compromise.COLOUR_RUN, f"{self._names[position]} has {colour} three times running.")
            elif (times := colours.count(white)) - colours.count(not white) >= 3:
                text = f"{self._names[position]} has {colour} in {times} of {len(colours)} even games."
                yield Flag(Compromise.COLOUR_RUN, text)
