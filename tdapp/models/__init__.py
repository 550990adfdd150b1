"""The event file: its tables, and how it is opened, locked, upgraded, backed up and undone."""
