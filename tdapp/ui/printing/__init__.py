"""Previewing, printing and exporting."""
