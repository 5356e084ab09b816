"""micro:bits: their pipes, their claims, and their place in a room."""
