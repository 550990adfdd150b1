"""Several tournaments in one event: adding them, splitting a field, and moving players between them."""
