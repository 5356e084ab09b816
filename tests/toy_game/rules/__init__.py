"""Lucky Door: each pupil picks one of three doors, and one of them hides the prize."""
