"""Finger Maths, for the Python clients."""
