"""The pyramid league."""
