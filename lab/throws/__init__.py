"""Trains the throw predictor on generated throws, and measures it on files of clips."""
