"""The American Go Association's register, round files and results report."""
