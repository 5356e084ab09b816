"""Erasing a pupil or whole lessons. A plan is made first, so that it can be shown and confirmed."""

import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

from game_rules.errors import UserError
from game_rules.history.lessons import LoggedLesson
from game_rules.lesson.class_list import KeptClass
from game_rules.model import Model
from game_rules.text.names import is_erased, name_key, names_meant
from server.data_folder import DataFolder
from server.exports.lessons import local_time
from server.exports.selection import Selection
from server.lists.classes import ClassStore
from server.lists.prompt_files import PROMPTS
from server.lists.whole_files import open_file
from server.log.store import Batch, Store, timestamp
from server.privacy.erasure import Erasure
from server.privacy.mentions import Mentions
from server.privacy.people import Naming, People, SchoolClass

_MOST_SHOWN = 12
_SECOND_SEAT = re.compile(r"(\S+ .*\S) \d+")
"""A second "Sam Lee" is the same pupil again, but a second "Sam" is as likely another."""


class Forgetting(Model):
    """With a pupil, the other fields say where to look. Without, those lessons go whole."""

    pupil: str | None = None
    room: str | None = None
    class_name: str | None = None
    before: date | None = None

    def rooms(self, store: Store) -> list[People]:
        """Of whatever class."""
        until = self.before and max(self.before, date(1, 1, 2)) - timedelta(days=1)
        return [People(store, code) for code in Selection(room=self.room, until=until).rooms(store)]

    def is_class(self, candidate: SchoolClass) -> bool:
        return Selection(class_name=self.class_name).is_class(*candidate)


@dataclass(slots=True)
class ForgettingPlan:
    summary: list[str] = field(default_factory=list)
    """What will go and what must stay, in sentences."""
    rooms: list[str] = field(default_factory=list)
    """Those that must start again from what is left, if they are open."""
    whole_rooms: list[str] = field(default_factory=list)
    personal: list[tuple[str, int]] = field(default_factory=list)
    follow_ups: list[Batch] = field(default_factory=list)
    off_lists: set[str] = field(default_factory=set)

    def add(self, traces: Erasure) -> None:
        code = traces.code
        self.personal += ((code, seq) for seq in traces.erased)
        if traces.in_memory:
            self.rooms.append(code)
        if follow_ups := list(traces.follow_ups()):
            self.follow_ups.append(Batch(code, timestamp(), follow_ups))

    def carry_out(self, store: Store, folder: DataFolder) -> None:
        for pupil_id in self.off_lists:
            ClassStore(folder).forget_pupil(pupil_id)
        _delete_drafts(folder)
        store.erase(self.whole_rooms, self.personal, self.follow_ups)
        if not store.scrub():
            raise UserError(
                "It is erased, but an export or a full disk kept its traces from being wiped; "
                "restart Handplay, which will wipe them."
            )


def _delete_drafts(folder: DataFolder) -> None:
    """A save or a restore that was cut off leaves a copy of what it was writing."""
    for draft in [*folder.path.rglob(".*.partial")]:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.unlink()


def plan_forgetting(folder: DataFolder, wish: Forgetting) -> ForgettingPlan:
    with Store.reading(folder.evidence) as store:
        if wish.pupil is not None:
            return _plan_pupil(store, folder, wish.pupil.strip(), wish)
        if not (wish.room or name_key(wish.class_name or "") or wish.before):
            raise UserError("Say what to forget: --pupil NAME, --room CODE or --before DATE.")
        return _plan_lessons(store, wish)


def _plan_lessons(store: Store, wish: Forgetting) -> ForgettingPlan:
    plan, whole, shared = ForgettingPlan(), list[LoggedLesson](), list[LoggedLesson]()
    for room in wish.rooms(store):
        ids = {each.id for each in room.classes if wish.is_class(each)}
        if all(each.class_id in ids for each in room.lessons):
            whole += room.lessons
            plan.rooms.append(room.code)
            plan.whole_rooms.append(room.code)
        elif ids and (traces := _traces_of_class(store, room, ids)).erased:
            shared += [each for each in room.lessons if each.class_id in ids] or traces.lessons
            plan.add(traces)
    if not (whole or shared):
        raise UserError("No lesson matches; check the room, the class's name and the dates.")
    if whole:
        plan.summary += ["Every name, score, guess, drawing and throw of:", *_listing(whole)]
    if shared:
        plan.summary += [
            f"The names, guesses, notes, drawings and landmarks of {wish.class_name} in:",
            *_listing(shared),
            "Another class used the same room, so its rounds stay, as do all the points.",
        ]
    return plan


def _traces_of_class(store: Store, room: People, ids: set[str | None]) -> Erasure:
    traces = Erasure(store, room, lambda naming: naming.in_class.id in ids)
    traces.add(lambda seq, _: room.lesson_at(seq).class_id in ids)
    return traces


def _plan_pupil(store: Store, folder: DataFolder, name: str, wish: Forgetting) -> ForgettingPlan:
    if not name_key(name) or is_erased(name):
        raise UserError("Type the name of a pupil who has not been erased yet.")
    rooms, lists = wish.rooms(store), ClassStore(folder).all()
    listed_now = [] if wish.room or wish.before else [*_entries(lists)]
    namings = [*(naming for room in rooms for naming in room.namings), *listed_now]
    ids = _ids_called(name, wish, namings)
    entries = [each for each in namings if each.pupil in ids and not each.sitter]
    in_own_class = {(each.in_class.id, name_key(each.name)) for each in entries}

    def meant(naming: Naming) -> bool:
        if naming.pupil:
            return naming.pupil in ids
        again = _SECOND_SEAT.fullmatch(naming.name)
        return any(
            (key == name_key(name) and wish.is_class(naming.in_class))
            or (naming.in_class.id, key) in in_own_class
            for key in map(name_key, (naming.name, again[1] if again else ""))
        )

    traces = [Erasure(store, room, meant) for room in rooms]
    listed_names = {each.name for each in entries}
    names = listed_names.union(*(each.names for each in traces))
    if not names:
        _check_nobody_else_is_meant(name, wish, namings)
    mentions = Mentions(listed_names or [name], nicknames=names)
    for each in traces:
        each.add_mentions(mentions)
    touched = [each for each in traces if each.erased]
    if not (touched or ids):
        raise UserError(f"No pupil is called {name}, and no guess or note names them.")

    plan = ForgettingPlan(off_lists=ids.intersection(each.pupil for each in listed_now))
    for each in touched:
        plan.add(each)
    plan.summary = [
        *_what_goes(name, names, touched, on_list=bool(plan.off_lists)),
        *_what_stays(traces, [*_files_naming(folder, lists, mentions)], mentions),
    ]
    return plan


def _entries(lists: Iterable[KeptClass]) -> Iterator[Naming]:
    for kept in lists:
        yield from (Naming(0, e.name, e.id, SchoolClass(kept.id, kept.name)) for e in kept.pupils)


def _ids_called(name: str, wish: Forgetting, namings: Sequence[Naming]) -> set[str]:
    """The listed pupils whose name this is, or else those who have ever gone by it."""
    key = name_key(name)
    latest = {each.pupil: each for each in namings if each.pupil and not each.sitter}
    called = (e.pupil for e in namings if name_key(e.name) == key and wish.is_class(e.in_class))
    ever = {pupil for pupil in called if pupil and pupil in latest}
    ids = {pupil for pupil in ever if name_key(latest[pupil].name) == key} or ever
    # By each class's latest name: one that was renamed, or deleted and made again, is one class.
    class_names = dict(each.in_class for each in namings if not each.sitter)
    if len(classes := {class_names[latest[pupil].in_class.id] or "" for pupil in ids}) > 1:
        where = ", ".join(sorted(classes))
        raise UserError(f"Pupils in several classes ({where}) are called {name}; choose a class.")
    return ids


def _check_nobody_else_is_meant(name: str, wish: Forgetting, namings: Sequence[Naming]) -> None:
    """Or a slip would erase a few guesses, report success, and leave the pupil."""
    in_class = [each.name for each in namings if wish.is_class(each.in_class)]
    if wish.class_name and not in_class:
        raise UserError(f"No class called {wish.class_name} has pupils; check its name.")
    if longer := names_meant(name, in_class):
        raise UserError(f"No pupil is called {name}; type a whole name, such as {longer[0]}.")


def _files_naming(folder: DataFolder, lists: list[KeptClass], mentions: Mentions) -> Iterator[str]:
    """The teacher's own files, which only the teacher can reword."""
    labels = {
        f"{kept.id}.json": " ".join([kept.name, *(each.team or "" for each in kept.pupils)])
        for kept in lists
    }
    for file in sorted((*folder.prompts.glob("*.*"), *folder.path.glob("classes/*.json"))):
        with suppress(OSError):
            data = file.read_bytes()
            text = labels.get(file.name) or data.decode(errors="replace")
            if file.parent == folder.prompts:
                with suppress(UserError):
                    text = str(open_file(PROMPTS, file.name, data).rows)
            if mentions.plainly_in(f"{file.stem} {text}"):
                yield str(file.relative_to(folder.path))


def _what_goes(
    name: str, names: set[str], traces: list[Erasure], *, on_list: bool
) -> Iterator[str]:
    if theirs := [lesson for each in traces for lesson in each.lessons]:
        yield f"The name, guesses, drawings and landmarks of {name}, in:"
        yield from _listing(theirs)
    if others := sorted(each for each in names if name_key(each) != name_key(name)):
        yield f"Their other names: {', '.join(others)}."
    if count := sum(each.mentions for each in traces):
        texts = "1 guess or note" if count == 1 else f"{count} guesses or notes"
        where = _some([each.code for each in traces if each.mentions])
        yield f"{texts} by other people that may name {name}, in {where}."
    if partners := sorted({partner for each in traces for partner in each.partners}):
        yield f"What they typed and drew on a device shared with {', '.join(partners)} goes too."
    if on_list:
        yield f"{name} is taken off the class list."
    if rooms := [each.code for each in traces if each.costs_a_round]:
        yield f"The unfinished round in {_some(rooms)} is played again; finish it first to keep it."
    if theirs:
        yield "Their points stay, with no name, so that team scores still add up."


def _what_stays(traces: list[Erasure], files: list[str], mentions: Mentions) -> Iterator[str]:
    guests = [f"{name} in {each.code}" for each in traces for name in each.guests_named(mentions)]
    if guests:
        yield f"Guests with a like name stay, unless you forget them too: {_some(guests)}."
    if rooms := [each.code for each in traces if each.named_in_set_up]:
        yield (
            f"The name stays in a prompt, or a bank's name, in {_some(rooms)}. "
            "To remove it, forget the whole lesson."
        )
    if files:
        yield f"The name stays in your own wording of {_some(files)}, until you edit or delete it."


def _some(items: Sequence[str]) -> str:
    more = len(items) - _MOST_SHOWN
    return ", ".join(items[-_MOST_SHOWN:]) + (f" and {more} more" if more > 0 else "")


def _listing(lessons: Sequence[LoggedLesson]) -> list[str]:
    lines = [
        f"• {each.code}, {local_time(each.opened):%Y-%m-%d %H:%M}, "
        f"{each.class_name or 'no class list'}"
        for each in lessons[-_MOST_SHOWN:]
    ]
    earlier = len(lessons) - _MOST_SHOWN
    return [f"• {earlier} earlier lessons", *lines] if earlier > 0 else lines
