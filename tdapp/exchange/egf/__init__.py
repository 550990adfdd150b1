"""The result tables of the European and the French federation."""
