"""The camera program: a webcam, a hand tracker and a window, for playing and for capture."""
