"""FIDE's tournament report file, TRF16 and TRF26. The encoding of its lines is in `engine.systems.chess.trf`."""
