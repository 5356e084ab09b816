"""Rock, paper, scissors: Beat the Machine and Duel."""
