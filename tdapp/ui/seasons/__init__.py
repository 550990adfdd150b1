"""The tabs and dialogs of ladders and leagues."""
