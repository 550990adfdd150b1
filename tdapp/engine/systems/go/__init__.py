"""Swiss and McMahon as Go plays them, and rounds that are paired by hand."""
