"""What a game and its settings are: results, ranks, ratings, countries, ages and tables."""
