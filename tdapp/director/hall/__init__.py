"""What the players in the hall are shown: panels, announcements and the clock."""
