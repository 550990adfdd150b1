"""Other programs' files to and from plain records, one module a format."""
