"""The commands and queries of the window, from a terminal."""
