"""What builds and checks Handplay. None of it is in the wheel."""
