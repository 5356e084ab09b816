"""The languages of a room's devices. Each says its own whenever it connects, so none is logged."""

from dataclasses import dataclass, field

from game_rules.text.catalogue import ENGLISH
from game_rules.text.language_rules import known_languages


@dataclass(slots=True)
class LanguagesInUse:
    of_teacher: str = ENGLISH
    of_anyone: set[str] = field(default_factory=set)
    """Only those that have rules, so that no client can make it grow."""

    def note(self, language: str, *, is_teacher: bool) -> None:
        if is_teacher:
            self.of_teacher = language
        if language in known_languages():
            self.of_anyone.add(language)
