"""Commands on the event and its shape."""
