"""Past lessons, read from their events. Each game adds its own part in a `GameHistory`."""
