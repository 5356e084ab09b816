"""A folder for each game: its panel in the camera program, and its simulated pupil."""
