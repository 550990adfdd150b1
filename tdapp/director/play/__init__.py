"""Changing the games that are made: results, corrections, absences and repairs."""
