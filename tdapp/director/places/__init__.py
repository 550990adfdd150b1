"""Standings, charts, bands and prizes."""
