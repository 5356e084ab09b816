"""The sizes and counts that the rules refuse to pass. The server's own are in `server.limits`."""

PLAYERS = 200
TEAMS = 8
ROUNDS_IN_GAME = 60
ROUNDS_IN_LESSON = 2_000
NAME_LENGTH = 40
REASON_LENGTH = 200
ADJUSTMENT_POINTS = 10_000

PROMPT_LENGTH = 60
PROMPTS_IN_BANK = 5_000
GUESS_LENGTH = 80
GUESSES_IN_WINDOW = 5
GUESS_WINDOW_MS = 5_000
POINTS_ON_BOARD = 40_000
MOST_LANES = 6
"""Pupils side by side before one camera."""
