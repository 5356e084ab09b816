"""The sizes and counts that the rules refuse to pass. The server's own are in `server.limits`."""

PLAYERS = 200
SEATS_EVER = 1_000  # Seats that were removed or left stay in the log, so they are counted too.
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
