"""Doubles in which partners change from round to round."""
