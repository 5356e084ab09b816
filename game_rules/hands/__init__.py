"""From a hand's 21 landmarks to what it shows: raised fingers, a move, a pinch, an open palm."""
