"""What every change must pass, whichever command makes it: locks, statuses and entry rules."""
