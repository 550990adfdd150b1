"""The organising around the games: statuses, entries, fees, directors, rulings, the log and the check."""
