"""The hall's content as one web page that needs no other file, and reads well on a phone."""

import datetime
from itertools import groupby

from tdapp.reports.hall import Hall
from tdapp.reports.html import render_page


def render_hall(hall: Hall, published: datetime.datetime) -> bytes:
    notices = [panel.notice for panel in hall.panels if panel.notice]
    others = (panel for panel in hall.panels if not panel.notice)
    sections = [(section, list(own)) for section, own in groupby(others, lambda panel: panel.section)]
    return render_page("hall.html", hall=hall, published=published, notices=notices, sections=sections)
