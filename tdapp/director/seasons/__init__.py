"""Ladders and leagues, whose games have dates and no rounds."""
