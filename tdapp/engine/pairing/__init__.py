"""From pair weights and bans to a round. Nothing here knows a game or a system."""
