"""Backups, copies, and going on when the event's file fails."""
