"""Short ways to say things about entries and statuses."""

from tdapp.director.oversight import statuses
from tdapp.director.people import entries, entry_list


def rules(running, **changes):
    entries.change_rules(*running.at, {key: str(value) for key, value in changes.items()})


def states(running):
    return {each.name.split(",")[0]: each.standing for each in entry_list.entry_views(*running.at)}


def ids(running, *family_names):
    """Also of those who are not registered."""
    found = {each.name.split(",")[0]: each.entry for each in entry_list.entry_views(*running.at)}
    return [found[name] for name in family_names]


def view(running, entry):
    return next(each for each in entry_list.entry_views(*running.at) if each.entry == entry)


def status(running):
    return statuses.situation(*running.at).status.value
