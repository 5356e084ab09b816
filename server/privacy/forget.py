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
from game_rules.text.catalogue import Phrase
from game_rules.text.names import is_erased, name_key, names_meant
from server.data_folder import DataFolder
from server.exports.lessons import local_time
from server.exports.selection import Selection
from server.lists.classes import ClassStore
from server.lists.prompt_files import PROMPTS
from server.lists.whole_files import read_file
from server.log.store import Batch, Store, timestamp
from server.privacy.erasure import Erasure
from server.privacy.mentions import Mentions
from server.privacy.people import Naming, People, SchoolClass
from server.teachers.staff import TEACHERS_FOLDER

_MOST_SHOWN = 12
_SECOND_SEAT = re.compile(r"(\S+ .*\S) \d+")
"""A second "Sam Lee" is the same pupil again, but a second "Sam" is as likely another."""


class NoMatchError(UserError):
    """This teacher has nothing of what was to be forgotten."""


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
    sentences: list[Phrase] = field(default_factory=list)
    """What will go and what must stay."""
    rooms: list[str] = field(default_factory=list)
    """Those that must start again from what is left, if they are open."""
    whole_rooms: list[str] = field(default_factory=list)
    personal: list[tuple[str, int]] = field(default_factory=list)
    follow_ups: list[Batch] = field(default_factory=list)
    off_lists: set[str] = field(default_factory=set)

    @property
    def summary(self) -> list[str]:
        """For the command line."""
        return [str(each) for each in self.sentences]

    def worded(self, language: str) -> list[str]:
        return [each.worded(language) for each in self.sentences]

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
            raise UserError(Phrase("forgetting.not_wiped"))


def _delete_drafts(folder: DataFolder) -> None:
    """A save or a restore that was cut off leaves a copy of what it was writing."""
    for draft in [*folder.path.rglob(".*.partial")]:
        if draft.is_relative_to(folder.path / TEACHERS_FOLDER):
            continue  # Another teacher may be saving it at this moment.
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
        raise NoMatchError(Phrase("history.no_lesson"))
    if whole:
        plan.sentences += [Phrase("forgetting.whole"), *_listing(whole)]
    if shared:
        plan.sentences += [
            Phrase("forgetting.of_class", name=wish.class_name),
            *_listing(shared),
            Phrase("forgetting.shared_room"),
        ]
    return plan


def _traces_of_class(store: Store, room: People, ids: set[str | None]) -> Erasure:
    traces = Erasure(store, room, lambda naming: naming.in_class.id in ids)
    traces.add(lambda seq, _: room.lesson_at(seq).class_id in ids)
    return traces


def _plan_pupil(store: Store, folder: DataFolder, name: str, wish: Forgetting) -> ForgettingPlan:
    if not name_key(name) or is_erased(name):
        raise UserError(Phrase("forgetting.no_name"))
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
        raise NoMatchError(Phrase("forgetting.nobody", name=name))

    plan = ForgettingPlan(off_lists=ids.intersection(each.pupil for each in listed_now))
    for each in touched:
        plan.add(each)
    plan.sentences = [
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
        raise UserError(Phrase("forgetting.several", classes=sorted(classes), name=name))
    return ids


def _check_nobody_else_is_meant(name: str, wish: Forgetting, namings: Sequence[Naming]) -> None:
    """Or a slip would erase a few guesses, report success, and leave the pupil."""
    in_class = [each.name for each in namings if wish.is_class(each.in_class)]
    if wish.class_name and not in_class:
        raise NoMatchError(Phrase("forgetting.no_class", name=wish.class_name))
    if longer := names_meant(name, in_class):
        raise UserError(Phrase("forgetting.part_name", name=name, example=longer[0]))


def _files_naming(folder: DataFolder, lists: list[KeptClass], mentions: Mentions) -> Iterator[str]:
    """The teacher's own files, which only the teacher can reword."""
    labels = {
        f"{kept.id}.json": " ".join([kept.name, *(each.team or "" for each in kept.pupils)])
        for kept in lists
    }
    banks = (*folder.prompts.glob("*.*"), *folder.shared.glob("*/*.*"))
    for file in sorted((*banks, *folder.path.glob("classes/*.json"))):
        with suppress(OSError):
            data = file.read_bytes()
            text = labels.get(file.name) or data.decode(errors="replace")
            if file.parent.name == folder.prompts.name:
                with suppress(UserError):
                    text = str(read_file(PROMPTS, file.name, data).table.rows)
            if mentions.plainly_in(f"{file.stem} {text}"):
                yield str(file.relative_to(folder.path))


def _what_goes(
    name: str, names: set[str], traces: list[Erasure], *, on_list: bool
) -> Iterator[Phrase]:
    if theirs := [lesson for each in traces for lesson in each.lessons]:
        yield Phrase("forgetting.of_pupil", name=name)
        yield from _listing(theirs)
    if others := sorted(each for each in names if name_key(each) != name_key(name)):
        yield Phrase("forgetting.other_names", names=others)
    if count := sum(each.mentions for each in traces):
        rooms = [each.code for each in traces if each.mentions]
        yield Phrase("forgetting.mentions", count=count, name=name, rooms=_some(rooms))
    if partners := sorted({partner for each in traces for partner in each.partners}):
        yield Phrase("forgetting.shared_device", names=partners)
    if on_list:
        yield Phrase("forgetting.off_list", name=name)
    if rooms := [each.code for each in traces if each.costs_a_round]:
        yield Phrase("forgetting.unfinished", rooms=_some(rooms))
    if theirs:
        yield Phrase("forgetting.points_stay")


def _what_stays(traces: list[Erasure], files: list[str], mentions: Mentions) -> Iterator[Phrase]:
    guests = [
        Phrase("forgetting.guest", name=name, room=each.code)
        for each in traces
        for name in each.guests_named(mentions)
    ]
    if guests:
        yield Phrase("forgetting.guests_stay", guests=_some(guests))
    if rooms := [each.code for each in traces if each.named_in_set_up]:
        yield Phrase("forgetting.in_prompts", rooms=_some(rooms))
    if files:
        yield Phrase("forgetting.in_files", files=_some(files))


def _some(items: Sequence[Phrase | str]) -> list[Phrase | str]:
    shown, more = list(items[-_MOST_SHOWN:]), len(items) - _MOST_SHOWN
    return [*shown, Phrase("forgetting.more", count=more)] if more > 0 else shown


def _listing(lessons: Sequence[LoggedLesson]) -> list[Phrase]:
    lines = [
        Phrase(
            "forgetting.lesson",
            room=each.code,
            when=f"{local_time(each.opened):%Y-%m-%d %H:%M}",
            name=each.class_name or Phrase("forgetting.no_list"),
        )
        for each in lessons[-_MOST_SHOWN:]
    ]
    earlier = len(lessons) - _MOST_SHOWN
    return [Phrase("forgetting.earlier", count=earlier), *lines] if earlier > 0 else lines
