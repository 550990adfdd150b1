"""FIDE's Dutch system and its tie-breaks."""
