"""Pairings and tie-breaks of other programs, and FIDE's own exercises."""
