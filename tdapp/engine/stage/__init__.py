"""What all systems share: the snapshot of a stage, matches, proposals, places, and the interface of a system."""
