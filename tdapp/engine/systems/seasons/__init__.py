"""Systems whose games are played on any night."""
