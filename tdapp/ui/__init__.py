"""The window. It holds no rule of any tournament, and never touches the file itself."""
