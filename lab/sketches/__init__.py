"""Training and evaluation of the sketch guesser."""
