"""Several tournaments in one event."""
