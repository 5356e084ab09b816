"""Builds the download for Windows, on Linux."""
