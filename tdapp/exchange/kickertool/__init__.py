"""Kickertool's export of an evening."""
