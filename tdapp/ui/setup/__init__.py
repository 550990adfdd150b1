"""A new event, and its settings."""
