"""The Registration tab."""
