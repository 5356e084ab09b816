"""The desk, which is the page of past lessons: their scores, replays, exports and erasure."""
