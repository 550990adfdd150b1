"""Read what the hall is shown."""

from tdapp.director.hall.content import hall

NAMES = """Last name,First name,Rank,Rating,Club,Country
Zeller,Anna,3d,2300,Basel,CH
Ålund,Bo,2d,2200,Umeå,SE
Berg,Ola,1d,2100,Oslo,NO
Bakke,Ola,1k,2000,Oslo,NO
Moreau,Inès,2k,1900,Lyon,FR
"""


def panels(running, **options):
    return {panel.title: panel for panel in hall(running.desk.path, **options).panels}


def lines(panel, *headings):
    """The rows of all its tables, under these headings."""
    found = []
    for table in panel.tables:
        own = [column.heading for column in table.columns]
        found += (tuple(str(row[own.index(heading)]) for heading in headings) for row in table.rows)
    return found
