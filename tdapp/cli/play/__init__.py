"""Commands on rounds, games and results."""
