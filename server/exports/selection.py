"""Which lessons an export or an erasure is about."""

from datetime import date

from game_rules.errors import UserError
from game_rules.history.lessons import LoggedLesson
from game_rules.model import Model
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import squash
from server.exports.lessons import lessons_in, local_time
from server.log.store import Store


class Selection(Model):
    """A lesson must match every field that is given. Days are local, and both ends count."""

    room: str | None = None
    class_name: str | None = None
    """Its name, or its id."""
    since: date | None = None
    until: date | None = None
    simulated: bool | None = None

    @property
    def is_everything(self) -> bool:
        return all(getattr(self, field) is None for field in Selection.model_fields)

    def rooms(self, store: Store) -> list[str]:
        """Those with a lesson that matches, oldest first."""
        if self.is_everything:
            return list(store.heads())
        codes = [self.room.strip().upper()] if self.room else store.heads()
        return [code for code in codes if any(map(self.matches, lessons_in(store, code)))]

    def some_rooms(self, store: Store) -> list[str]:
        """As `rooms`, but a filter that matches nothing is taken for a mistake."""
        if (codes := self.rooms(store)) or self.is_everything:
            return codes
        raise UserError(Phrase("history.no_lesson"))

    def is_class(self, class_id: str | None, name: str | None) -> bool:
        wanted = self.class_name
        return not wanted or wanted == class_id or squash(wanted) == squash(name or "")

    def matches(self, lesson: LoggedLesson) -> bool:
        return (
            self.is_class(lesson.class_id, lesson.class_name)
            and (self.since or date.min)
            <= local_time(lesson.opened).date()
            <= (self.until or date.max)
            and self.simulated in (None, lesson.simulated)
        )
