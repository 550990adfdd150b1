"""Swiss and McMahon as Go plays them: scores, placement, handicap and pair weights."""
