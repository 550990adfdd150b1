"""One module for each tournament system."""
