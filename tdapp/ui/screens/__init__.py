"""For each kind of stage, which tabs the window has and where the next step leads."""
