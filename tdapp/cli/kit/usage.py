"""Wrong usage that argparse cannot find by itself."""

from tdapp.engine.errors import Refusal


class WrongUsage(Refusal):
    """Options that do not go together. The exit status is 2."""
