"""Sends each device the hand tracker, in turn, and no faster than play can bear."""
