"""A live room: who gets in, the run of a game, and what each role sees."""
