"""The instructor's desk: history, replay, reports and care of the data."""
