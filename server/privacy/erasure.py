"""What must be erased from one room's log for some people to be gone from it."""

from collections.abc import Callable, Iterator

from game_rules.lesson import events
from game_rules.room.replay import played_again
from game_rules.text.look_alikes import words_by_look
from game_rules.text.names import erased_name, name_key
from server.log.store import Store
from server.privacy.mentions import Mentions, parts_of
from server.privacy.people import NAMING_EVENTS, Naming, People
from server.privacy.personal import PERSONAL_EVENTS, personal_values, strings_in

_TYPED = {*PERSONAL_EVENTS} - {*NAMING_EVENTS, events.ClassChosen, events.Recorded}


class Erasure:
    def __init__(self, store: Store, people: People, meant: Callable[[Naming], bool]) -> None:
        self._store = store
        self._people = people
        self.code = people.code
        named = {each for each in people.namings if meant(each)}
        # A name that was picked by mistake goes, but does not make that seat theirs.
        self._sitters = {e.sitter for e in named if e.sitter and e.sitter.pupil == e.pupil}
        nicknames = {e for e in people.namings if e.sitter in self._sitters and not e.pupil}
        self._named = named | nicknames
        self.names = {each.name for each in self._named}
        self.erased = {each.seq for each in self._named}
        """The events whose personal part goes."""
        self.lessons = [e for e in people.lessons if any(seq in e.span for seq in self.erased)]
        """Those that have any of the names."""
        self.mentions = 0
        """How many of the erased events are text that someone else typed."""
        self.named_in_set_up = False
        """In a prompt or a setting, which is part of the chain."""
        self.in_memory = bool(self.erased)
        """Whether the room, if it is open, still holds any of it."""
        if self._sitters:
            self.add(lambda seq, seat: any(e.seat == seat and seq in e.span for e in self._sitters))

    def add(self, goes: Callable[[int, int | None], bool]) -> None:
        """Takes what was typed, drawn or recorded, by its place in the chain and its seat."""
        for seq, _, event in self._store.some_events(self.code, {*_TYPED, events.Recorded}):
            if goes(seq, getattr(event, "seat", None)) and personal_values(event):
                self.erased.add(seq)
                self.in_memory = True

    def add_mentions(self, mentions: Mentions) -> None:
        set_up: list[str] = []
        in_latest_round = False
        set_ups = (events.GameChosen, events.GameStarted, events.RoundStarted)
        for seq, _, event in self._store.some_events(self.code, (*_TYPED, *set_ups)):
            match event:
                case events.GameChosen() | events.GameStarted():
                    chosen = strings_in(event.settings)
                    self.named_in_set_up |= any(map(mentions.plainly_in, chosen))
                case events.RoundStarted():
                    set_up, in_latest_round = [*{event.prompt, *strings_in(event.setup)}], False
                    self.named_in_set_up |= any(map(mentions.plainly_in, set_up))
                case _ if seq not in self.erased and any(
                    (parts := mentions.parts_in(text))
                    and not _repeats(text, set_up)
                    and parts - self._parts_of_namesakes(text, seq, event)
                    for text in strings_in(personal_values(event))
                ):
                    self.erased.add(seq)
                    self.mentions += 1
                    in_latest_round = True
                    self.in_memory |= not isinstance(event, events.Played)
        self.in_memory |= in_latest_round

    @property
    def partners(self) -> set[str]:
        shared = {each.seat for each in self._sitters}
        return {each.name for each in self._others() if each.sitter and each.sitter.seat in shared}

    def guests_named(self, mentions: Mentions) -> list[str]:
        """Nothing but the name connects them with the pupil, so they stay."""
        return [e.name for e in self._others() if not e.pupil and mentions.plainly_in(e.name)]

    @property
    def costs_a_round(self) -> bool:
        """The room starts again from its log, from which only an untimed round can carry on."""
        store, code = self._store, self.code
        unfinished = store.count(code, events.RoundStarted) > store.count(code, events.RoundEnded)
        if not (self.in_memory and unfinished):
            return False
        *_, (_, _, started) = store.some_events(code, (events.RoundStarted,))
        again = isinstance(started, events.RoundStarted) and played_again(started, [])
        return not again or again.timed

    def follow_ups(self) -> Iterator[events.Event]:
        """A pair's names are erased together, so the partner's is put on record again."""
        for seat, places in self._people.seats.items():
            if places[0].latest.seq not in self.erased:
                continue
            left = [e.latest if self._stays(e.latest) else None for e in places.values()]
            if any(left):
                yield events.Renamed(
                    seat=seat,
                    pupils=[each.pupil if each else None for each in left],
                    names=[each.name if each else erased_name(seat) for each in left],
                )
            elif self._store.is_open(self.code):
                yield events.Unseated(seat=seat, reason="removed")

    def _stays(self, naming: Naming) -> bool:
        return bool(naming.name) and naming not in self._named

    def _others(self) -> Iterator[Naming]:
        sitters = (each for places in self._people.seats.values() for each in places.values())
        return filter(self._stays, (each.latest for each in sitters))

    def _parts_of_namesakes(self, text: str, seq: int, event: events.Event) -> set[str]:
        """In a lesson without Sam Lee, "Sam" is its own Sam. With both, "Sam Roy" still is."""
        others = [each for each in self._people.namings if self._stays(each)]
        if self._people.lesson_at(seq) in self.lessons:
            subject = None if isinstance(event, events.Played) else getattr(event, "seat", None)
            others = [
                each
                for each in others
                if (each.sitter and each.sitter.seat == subject)
                or (each.name not in self.names and _is_in_full(each.name, text))
            ]
        return {part for each in others for part in parts_of(each.name)}


def _is_in_full(name: str, text: str) -> bool:
    return " " in name and name_key(name) in name_key(text)


def _repeats(text: str, set_up: list[str]) -> bool:
    """The answer "rose" is not about Rose."""
    words = {*words_by_look(text)}
    return bool(words) and words <= {*words_by_look(" ".join(set_up))}
