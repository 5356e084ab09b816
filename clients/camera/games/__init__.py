"""What the camera program shows and accepts in each game."""
