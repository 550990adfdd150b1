"""The Registration tab, with imports, entries and fees."""
