"""Who plays: players, entries, teams, fees and the rating lists."""
