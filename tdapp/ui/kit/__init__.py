"""Widgets, dialogs and background work that know no event."""
