"""Backing up, restoring and rescuing a data folder."""
