"""A new event, its settings and its rules."""
