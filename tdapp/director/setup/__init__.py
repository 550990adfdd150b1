"""The event's shape: its details, sections, stages, settings and directors."""
