"""Copies a leaver's lessons, classes and banks to another teacher, replacing nothing of theirs.

The leaver's folder is erased only afterwards, and a hand-over that was cut short can be repeated.
"""

from contextlib import closing

from server.lists.classes import ClassStore
from server.lists.prompt_files import bundled_bank_files
from server.log.damage import check_log
from server.log.store import Store
from server.teachers.copies import add_class, add_file
from server.teachers.staff import Teacher


def hand_over(leaver: Teacher, heir: Teacher, heirs_log: Store) -> None:
    if damaged := ClassStore(leaver.folder).damaged():
        raise damaged[min(damaged)]
    # Ended in the leaver's own log, or a server that started meanwhile would add to one copy.
    with closing(Store.writing(leaver.folder.evidence)) as leavers_log:
        for teacher in (leaver, heir):
            check_log(teacher.folder.evidence)
        leavers_log.end_open_lessons()
    heirs_log.take_lessons_of(leaver.folder.evidence)
    for kept in ClassStore(leaver.folder).all():
        add_class(ClassStore(heir.folder), kept)
    originals = bundled_bank_files()
    for file in sorted(leaver.folder.prompts.glob("[!.]*")):
        if file.is_file() and (content := file.read_bytes()) != originals.get(file.name):
            add_file(heir.folder.prompts, file.name, content)
