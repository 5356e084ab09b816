"""What a room puts on record, and the roster and results that follow from it."""
