"""The error that a person, rather than a programmer, is meant to read."""

from game_rules.text.catalogue import ENGLISH, Phrase


class UserError(Exception):
    """Something that the user can put right. Its text is one sentence, with the remedy.

    One that a page can show is given a `Phrase`. Plain English is for the command line, and for
    faults of a disk or a file, which quote the system's own words.
    """

    def worded(self, language: str) -> str:
        if isinstance(said := self.args[0], Phrase):
            return said.worded(language)
        if language == ENGLISH:
            return str(self)
        return Phrase("problem.in_english", reason=str(self)).worded(language)
