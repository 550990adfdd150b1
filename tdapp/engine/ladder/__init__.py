"""The rules of a ladder."""
