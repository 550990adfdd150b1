"""Tournaments of programs: their addresses, the library of games, and playing and keeping their matches."""
