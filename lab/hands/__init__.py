"""Training and measuring the hand recogniser. Only `training` needs torch."""
