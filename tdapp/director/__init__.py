"""What a director does and asks: commands and queries. Nothing else writes to an event file."""
