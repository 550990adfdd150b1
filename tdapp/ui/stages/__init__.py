"""The stages of a tournament, and the spots in its pools and brackets."""
