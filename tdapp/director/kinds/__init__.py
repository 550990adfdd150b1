"""The kinds of stage: played in rounds, on any night, or by programs. Each answers `reading.kinds.StageKind`."""
