"""Training, evaluation and video tools, and the file handling that the server shares with them."""
