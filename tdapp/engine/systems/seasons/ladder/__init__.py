"""The ladder, whose order is replayed from what has happened."""
