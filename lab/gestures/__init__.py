"""Measuring the micro:bit's gesture learner, by running its own source on recordings."""
