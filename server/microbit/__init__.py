"""Joins micro:bits to seats, and plays for them."""
