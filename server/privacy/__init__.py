"""Forgetting pupils, and pseudonyms."""
