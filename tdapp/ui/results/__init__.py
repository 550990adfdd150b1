"""Entering results, alike on lists, grids and brackets."""
