"""What Python is offered, the samples, and commands over all sections."""
