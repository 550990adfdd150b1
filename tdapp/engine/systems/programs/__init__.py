"""Systems that only programs play."""
