"""Lucky Door for the Python clients."""
