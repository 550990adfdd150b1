"""FIDE's rules: the Dutch system, the tie-breaks, and the lines of a tournament report file (TRF)."""
