"""Runs the open rooms: their time, their saving and who is told what."""
