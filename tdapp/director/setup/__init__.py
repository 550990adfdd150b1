"""The event's shape: its details, stages, settings and directors."""
