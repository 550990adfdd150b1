"""From the rows of the file to the frozen snapshot that the rules work on."""
