"""Training and evaluation of the models that the games use."""
