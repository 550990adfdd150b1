"""Pools and brackets: systems whose games follow from where each entrant is placed."""
