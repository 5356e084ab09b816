"""Air Art, for the Python clients."""
