"""What goes on each printed document, and writing it to a file."""
