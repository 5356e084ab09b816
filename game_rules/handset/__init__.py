"""A micro:bit as a player: it is shown a pupil's view, and answers with a pupil's commands."""
