"""Ladders and leagues: events that run for months, and whose games carry dates instead of round numbers."""
