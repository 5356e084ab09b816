"""The error that a person, rather than a programmer, is meant to read."""


class UserError(Exception):
    """Something that the user can put right. Its text is one sentence, with the remedy."""
