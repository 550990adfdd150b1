"""Matches between programs: the rules interpreter, the players' protocol and the match loop."""
