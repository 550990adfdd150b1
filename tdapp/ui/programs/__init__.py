"""Tournaments of programs in the window: playing a round, watching it, and stepping through its games."""
