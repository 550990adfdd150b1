"""The Pairings tab."""
