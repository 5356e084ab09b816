"""The teachers who share a server. Each has a folder, a log and rooms of their own."""
