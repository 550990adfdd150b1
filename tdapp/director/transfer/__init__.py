"""Taking players and tournaments from other files, and handing them to other programs."""
