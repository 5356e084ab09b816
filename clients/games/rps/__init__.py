"""Beat the Machine and Duel, for the Python clients."""
