"""Ink, and the brush that makes it from a hand."""
