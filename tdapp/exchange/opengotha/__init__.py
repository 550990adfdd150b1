"""OpenGotha's tournament file."""
