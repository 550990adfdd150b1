"""What every tab and dialog of an open event shares: the workspace, and dialogs that follow it."""
