"""The hash-chained log of every lesson, in SQLite."""
