"""Commands that show, print or export what has been played."""
