"""The JSON bodies of these routes, from which the page's types are generated."""

from game_rules.lesson.class_list import WrittenPupil
from game_rules.model import Model
from server.lists.prompt_files import WrittenPrompt


class ListSummary(Model):
    id: str
    name: str
    size: int
    bundled: bool = False
    """It came with Handplay, so deleting it brings the original back."""
    problem: str | None = None
    """Why its file cannot be used."""


class ClassDraft(Model):
    name: str = ""
    rows: list[WrittenPupil]
    notes: list[str] = []
    """What an import left out or guessed."""


class BankDraft(Model):
    name: str = ""
    rows: list[WrittenPrompt]
    notes: list[str] = []


class ChooseClass(Model):
    id: str | None


BODIES: tuple[type[Model], ...] = (ListSummary, ClassDraft, BankDraft, ChooseClass)
