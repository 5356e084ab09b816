"""The log of every lesson: storing it, exporting it and checking it."""
