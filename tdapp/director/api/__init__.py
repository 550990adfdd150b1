"""Where the rooms are wired together: opening an event, commands that span rooms, and what Python is offered."""
