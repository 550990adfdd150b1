"""Making a round's games, and giving them tables."""
