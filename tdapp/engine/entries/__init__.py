"""Who may enter, the statuses that a tournament goes through, bands and prizes."""
