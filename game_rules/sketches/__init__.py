"""Guesses what a drawing shows, from its ink alone."""
