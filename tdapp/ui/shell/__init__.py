"""The window around the event: its start screen, menus, manual, and opening and saving files."""
