"""Reads tables and lists as people really save them."""
