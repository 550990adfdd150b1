"""Pairgoth's tournament file."""
