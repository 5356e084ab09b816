"""Guessing a rock-paper-scissors move before it is finished."""
