"""Finger Maths: sums up to ten, answered by holding up fingers."""
