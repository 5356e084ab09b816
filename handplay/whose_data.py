"""Which teacher's data a command means, on a server that several share."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from server.data_folder import DataFolder
    from server.teachers.staff import Teacher

TeacherName = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="On a shared server: this teacher's, or the `owner`'s."),
]


def teachers_meant(folder: DataFolder, name: str | None) -> list[Teacher]:
    """All of them, unless one is named."""
    from server.teachers.staff import Staff

    return Staff(folder).everyone() if name is None else [Staff(folder).named(name)]


def one_teacher(folder: DataFolder, name: str | None, room: str | None) -> Teacher:
    """The one who is named, or who taught in that room, or else the owner."""
    first, *others = teachers_meant(folder, name)
    if room:
        return next((each for each in others if _taught_in(each, room)), first)
    if others:
        typer.echo("These are the owner's lessons; --teacher NAME chooses another's.", err=True)
    return first


def _taught_in(teacher: Teacher, room: str) -> bool:
    from server.log.store import Store

    with Store.reading(teacher.folder.evidence) as store:
        return room.strip().upper() in store.heads()
