"""The error that a person, rather than a programmer, is meant to read."""

from game_rules.text.catalogue import Phrase


class UserError(Exception):
    """Something that the user can put right. Its text is one sentence, with the remedy.

    One that a page can show is given a `Phrase`. Plain English is for the command line alone.
    """

    def worded(self, language: str) -> str:
        said = self.args[0]
        return said.worded(language) if isinstance(said, Phrase) else str(self)
