"""Transactions, undo and the log, and what the start screen needs before any file is open. It knows no feature."""
