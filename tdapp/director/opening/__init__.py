"""Opening, creating and copying an event file, with the desk wired to the rooms before this one."""
