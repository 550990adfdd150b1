"""Pools and brackets, whose games follow from the entrants' spots."""
