"""All tables together, and the revision of the file format that they describe."""

from tdapp.models import event, hall, journal, play, tournament
from tdapp.models import programs as programs
from tdapp.models import rulings as rulings
from tdapp.models.base import Base

__all__ = ["HEAD", "METADATA", "event", "hall", "journal", "play", "tournament"]

METADATA = Base.metadata
# Stated here so that opening a current file need not load alembic. A test holds it equal to the scripts.
HEAD = "0002"
