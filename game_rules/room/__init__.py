"""A room: its seats, teams and scores, and the run of games played in it."""
