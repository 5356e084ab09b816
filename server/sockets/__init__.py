"""The game socket: its transport, and the conversation on it."""
