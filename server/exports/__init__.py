"""Lessons as files: spreadsheets, reports and the rest."""
