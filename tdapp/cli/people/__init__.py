"""Commands on players, entries and teams."""
