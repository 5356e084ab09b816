"""The JSON bodies about teachers, from which the pages' types are generated."""

from game_rules.model import Model


class SignedIn(Model):
    """What the key that asked is good for."""

    name: str
    is_owner: bool
    has_colleagues: bool
    is_remote: bool
    """The page is not on the machine that runs Handplay."""
    keep_days: int | None
    """Lessons older than this are erased, if the server is set to."""


class ListedTeacher(Model):
    id: str
    name: str
    has_link: bool
    removed: bool


class NewTeacher(Model):
    name: str


class PrivateLink(Model):
    """Shown once, since only the key's hash is kept."""

    url: str


class Leaving(Model):
    heir: str | None
    """The id of the teacher who gets their data, or null for nobody."""


class SharedList(Model):
    teacher_id: str
    teacher: str | None
    """Their name, or null for the owner."""
    name: str
    mine: bool


class Shelf(Model):
    shared: list[SharedList]
    shareable: list[str]
    """The names of the asker's own lists of this kind."""


BODIES: tuple[type[Model], ...] = (SignedIn, ListedTeacher, NewTeacher, PrivateLink, Leaving, Shelf)
