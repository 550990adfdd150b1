"""The hall display, and the dialogs for what it shows."""
