"""The Lab page's side of the server."""
