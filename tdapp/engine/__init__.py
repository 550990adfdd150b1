"""The rules: typed functions over frozen data, with no storage, clock or unseeded randomness."""
