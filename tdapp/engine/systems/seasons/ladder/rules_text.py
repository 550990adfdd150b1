"""A ladder's rules in a few sentences, for the players to read."""

from tdapp.engine.systems.seasons.ladder.moves import LABELS
from tdapp.engine.systems.seasons.ladder.settings import ANYONE, LadderSettings
from tdapp.engine.words import count


def rules_in_words(settings: LadderSettings) -> str:
    ranges = [f"up to {count(settings.range, 'place')} above you"] if settings.range > 0 else []
    if settings.range_percent:
        ranges.append(f"up to {settings.range_percent}% of your position above you")
    offset = settings.rating_offset
    by_rating = f"{count(abs(offset), 'place')} {'below' if offset > 0 else 'above'} " if offset else ""
    if settings.range_by_rating:
        ranges.append(f"up to {by_rating}where your rating would put you")
    reach = "anyone above you" if settings.range == ANYONE else ", or ".join(ranges)
    defences = count(settings.defences, "open defence")
    groups = ((settings.top_defences, settings.top_places), (settings.next_defences, settings.next_places))
    if special := [f"{most} down to position {places}" for most, places in groups if places]:
        defences += f" ({', '.join(special)})"
    wait = count(settings.rematch_wait, "club night" if settings.wait_in_nights else "day")
    return " ".join(
        [
            f"You may challenge {reach}, and have {count(settings.challenges, 'open challenge')} and {defences}.",
            *([f"A rematch waits {wait}."] if settings.rematch_wait else []),
            *([f"Play within {count(settings.play_within, 'day')}."] if settings.play_within else []),
            f"If the challenger wins, {LABELS[settings.on_win].lower()}.",
            f"After a draw, {LABELS[settings.on_draw].lower()}.",
        ]
    )
