"""Erasing a pupil or whole lessons. A plan is made first, so that it can be shown and confirmed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property

from game_rules.errors import UserError
from game_rules.model import Model, SeatId
from game_rules.room import events
from game_rules.room.roster import Seat
from game_rules.text.folding import squash
from server.evidence.lessons import LoggedLesson
from server.evidence.mentions import Mentions, prompts_of
from server.evidence.selection import Selection
from server.evidence.store import Batch, Store, timestamp
from server.folder import DataFolder
from server.lists.classes import ClassStore

_NAMING = (events.Listed, events.Seated, events.Renamed)
_LESSONS_SHOWN = 12


class Forgetting(Model):
    """With a pupil, the other fields say where to look. Without, those lessons go whole."""

    pupil: str | None = None
    room: str | None = None
    class_name: str | None = None
    before: date | None = None

    @property
    def selection(self) -> Selection:
        until = self.before and max(self.before, date(1, 1, 2)) - timedelta(days=1)
        return Selection(room=self.room, class_name=self.class_name, until=until)


@dataclass(slots=True)
class Plan:
    summary: list[str] = field(default_factory=list)
    """What will go, in sentences."""
    rooms: list[str] = field(default_factory=list)
    """Every room that is touched."""
    whole: bool = False
    personal: list[tuple[str, int]] = field(default_factory=list)
    sequels: list[Batch] = field(default_factory=list)
    off_lists: set[str] = field(default_factory=set)

    def carry_out(self, store: Store, folder: DataFolder) -> None:
        for pupil_id in self.off_lists:
            ClassStore(folder).forget_pupil(pupil_id)
        store.erase(self.rooms if self.whole else (), self.personal, self.sequels)
        if not store.scrub():
            raise UserError(
                "It is erased, but an export or a full disk kept its traces from being wiped; "
                "restart Handplay, which will wipe them."
            )


def plan_forgetting(folder: DataFolder, request: Forgetting) -> Plan:
    selection = request.selection
    with Store.reading(folder.evidence) as store:
        if request.pupil is not None:
            return _plan_pupil(store, folder, request.pupil, selection)
        if not (request.room or squash(request.class_name or "") or request.before):
            raise UserError("Say what to forget: --pupil NAME, --room CODE or --before DATE.")
        lessons = [LoggedLesson(store, room) for room in selection.some_rooms(store)]
        summary = ["Every name, score, guess, drawing and throw of:", *_listing(lessons)]
        return Plan(summary, [lesson.code for lesson in lessons], whole=True)


def _plan_pupil(store: Store, folder: DataFolder, name: str, selection: Selection) -> Plan:
    rooms, key = dict.fromkeys(selection.rooms(store)), squash(name)
    everywhere = not (selection.room or selection.until)
    namesakes = {
        pupil_id: listed
        for pupil_id, listed in _on_lists(store, folder if everywhere else None, rooms, key)
        if selection.is_class(*listed)
    }
    # By each class's latest name: one that was renamed, or deleted and made again, is one class.
    if len(classes := set(dict(namesakes.values()).values())) > 1:
        where = ", ".join(sorted(classes))
        raise UserError(f"Pupils in several classes ({where}) are called {name}; choose a class.")

    ids = set(namesakes)
    plan = Plan(off_lists=ids if everywhere else set())
    # A class narrows down who is meant. Their id then finds them wherever else their list was used.
    traces = [
        _Traces(LoggedLesson(store, room), key if room in rooms else None, ids)
        for room in (store.heads() if everywhere else rooms)
    ]
    traces = [each for each in traces if each.names]
    if not (traces or ids):
        raise UserError(f"No pupil is called {name}; type the whole name as the log has it.")
    for each in traces:
        plan.rooms.append(each.lesson.code)
        plan.personal += ((each.lesson.code, seq) for seq in each.personal)
        if sequels := list(each.sequels()):
            plan.sequels.append(Batch(each.lesson.code, timestamp(), sequels))
    plan.summary = list(_summary(name, traces, on_list=bool(plan.off_lists)))
    return plan


def _on_lists(
    store: Store, folder: DataFolder | None, rooms: Iterable[str], key: str
) -> Iterator[tuple[str, tuple[str, str]]]:
    """The id of each listed pupil who has gone by this name, with their class's id and name."""
    for room in rooms:
        chosen, class_of = ("", ""), dict[str, tuple[str, str]]()
        for _, _, event in store.some_events(room, (events.ClassChosen, *_NAMING)):
            if isinstance(event, events.ClassChosen):
                chosen = (event.class_id or "", event.name)
            for called, pupil_id in _named_in(event):
                if pupil_id:
                    class_of.setdefault(pupil_id, chosen)
                if pupil_id and squash(called) == key:
                    yield pupil_id, class_of[pupil_id]
    for kept in ClassStore(folder).all() if folder else ():
        for pupil in kept.pupils:
            if pupil.id and squash(pupil.name) == key:
                yield pupil.id, (kept.id, kept.name)


class _Traces:
    """One pupil in one lesson."""

    def __init__(self, lesson: LoggedLesson, key: str | None, ids: set[str]) -> None:
        self.lesson = lesson
        self.names: set[str] = set()
        self._naming: set[int] = set()
        """The events that name them."""
        places: set[tuple[SeatId, int]] = set()
        naming = list(lesson.store.some_events(lesson.code, _NAMING))
        for _, _, event in naming:
            for place, (called, pupil_id) in enumerate(_named_in(event)):
                theirs = pupil_id in ids if pupil_id else squash(called) == key
                if theirs and isinstance(event, events.Seated | events.Renamed):
                    places.add((event.seat, place))
        for seq, _, event in naming:
            for place, (called, pupil_id) in enumerate(_named_in(event)):
                nickname = not pupil_id and (getattr(event, "seat", None), place) in places
                if pupil_id in ids or nickname:
                    self.names.add(called)
                    self._naming.add(seq)
        # A name picked by mistake, and then put right, does not make the seat theirs.
        seats = lesson.roster.seats
        self._places = {
            (seat, place)
            for seat, place in places
            if lesson.pupil_ids(seats[seat])[place] in {None, *ids}
        }
        self._seats = {seat for seat, _ in self._places}

    @property
    def partners(self) -> list[str]:
        return [
            name
            for seat in self._seats
            for place, name in enumerate(self.lesson.roster.seats[seat].names)
            if (seat, place) not in self._places
        ]

    def _find_personal(self) -> Iterator[tuple[int, bool]]:
        store, code = self.lesson.store, self.lesson.code
        mentions, prompts = Mentions(self.names), prompts_of(store, code)
        for record in store.records(code):
            event = record.event
            match record.personal:
                case None:
                    pass
                case _ if record.seq in self._naming or event.get("seat") in self._seats:
                    yield record.seq, False
                case {"note": str(text)} if mentions.found_in(text):
                    yield record.seq, False
                case {"move": {"text": str(text)}} if mentions.found_in_guess(
                    text, event["facts"].get("verdict"), prompts.get(event["round"], {})
                ):
                    yield record.seq, True

    @cached_property
    def personal(self) -> dict[int, bool]:
        """Each event to erase, and whether it is another pupil's guess."""
        return dict(self._find_personal())

    def sequels(self) -> Iterator[events.Event]:
        """A pair's names are erased together, so the partner's is put on record again."""
        is_open = self.lesson.store.is_open(self.lesson.code)
        for seat in (self.lesson.roster.seats[each] for each in sorted(self._seats)):
            gone = [(seat.id, place) in self._places for place in range(seat.people)]
            if not all(gone):
                yield self._renamed(seat, gone)
            elif is_open and seat.status == "seated":
                yield events.Unseated(seat=seat.id, reason="removed")

    def _renamed(self, seat: Seat, gone: list[bool]) -> events.Renamed:
        ids = self.lesson.pupil_ids(seat)
        return events.Renamed(
            seat=seat.id,
            pupils=[None if out else ids[place] for place, out in enumerate(gone)],
            names=[f"(erased {seat.id})" if out else seat.names[at] for at, out in enumerate(gone)],
        )


def _named_in(event: events.Event) -> list[tuple[str, str | None]]:
    """Each name that has not been erased, with its id in the class list."""
    if isinstance(event, events.Listed) and event.name:
        return [(event.name, event.pupil)]
    if isinstance(event, events.Seated | events.Renamed):
        return list(zip(event.names, event.pupils or [None] * len(event.names), strict=False))
    return []


def _summary(name: str, traces: list[_Traces], *, on_list: bool) -> Iterator[str]:
    if traces:
        yield f"The name, guesses, drawings and landmarks of {name}, and text that names them, in:"
        yield from _listing(each.lesson for each in traces)
    if guesses := sum(sum(each.personal.values()) for each in traces):
        count = "1 guess" if guesses == 1 else f"{guesses} guesses"
        yield f"That includes {count} by other pupils with a word of this name."
    if partners := sorted({partner for each in traces for partner in each.partners}):
        yield f"What they made on a device shared with {', '.join(partners)} goes too."
    if rooms := ", ".join(each.lesson.code for each in traces if _is_mid_round(each.lesson)):
        yield f"The unfinished round in {rooms} may be void for everyone; end it first to keep it."
    if on_list:
        yield f"{name} is taken off the class list."
    if traces:
        yield "Their points stay, with no name, so that team scores still add up."


def _is_mid_round(lesson: LoggedLesson) -> bool:
    store, code = lesson.store, lesson.code
    return store.count(code, events.RoundStarted) > store.count(code, events.RoundEnded)


def _listing(lessons: Iterable[LoggedLesson]) -> list[str]:
    lines = [
        f"• {each.code}, {each.opened:%Y-%m-%d %H:%M}, {each.class_name or 'no class list'}"
        for each in lessons
    ]
    others = len(lines) - _LESSONS_SHOWN
    return lines if others <= 0 else [f"• {others} earlier lessons", *lines[others:]]
