"""Transactions, undo and the log, who acts, and the presets. It knows no feature."""
