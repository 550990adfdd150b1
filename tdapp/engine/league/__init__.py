"""The rules of a pyramid league."""
