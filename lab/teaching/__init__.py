"""Small networks to take apart in class. Only training.py imports torch."""
