"""Statuses, rulings and what lets a director account for the event: the log, checks and backups."""
