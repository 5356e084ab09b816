"""`handplay teachers`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from game_rules.errors import UserError
from handplay.app import group
from handplay.options import DataDir, data_folder
from handplay.running_server import ask_server

if TYPE_CHECKING:
    from server.data_folder import DataFolder
    from server.teachers.staff import Staff, Teacher

teachers = group("teachers", "Share one server among teachers, with it running or not.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The teacher's.")]


@teachers.command()
def add(name: Name, data_dir: DataDir = None) -> None:
    """Add a teacher, and print their private link."""
    from server.log.store import Store
    from server.teachers.bodies import NewTeacher

    folder = data_folder(data_dir)
    if folder.is_served:
        link = ask_server(folder, "POST", "teachers", NewTeacher(name=name))["url"]
    else:
        with _holding(folder) as staff:
            Store.writing(folder.evidence).close()  # The server may never have run here.
            link = _link(folder, staff.add(name)[1])
    _show(link, name)


@teachers.command("list")
def list_teachers(data_dir: DataDir = None) -> None:
    """Print each teacher's name."""
    from server.teachers.staff import Staff

    everyone = Staff(data_folder(data_dir)).others()
    for teacher in everyone:
        if teacher.record.removed:
            typer.echo(f"Removed, with their data kept: {teacher.name}", err=True)
        else:
            typer.echo(teacher.name if teacher.record.key_hash else f"{teacher.name}\tno link")
    if not everyone:
        typer.echo("There is only the owner; `handplay teachers add NAME` adds one.", err=True)


@teachers.command()
def reset(name: Name, data_dir: DataDir = None) -> None:
    """Print a new link for a teacher. Their old one stops working."""
    from server.teachers.staff import Staff

    folder = data_folder(data_dir)
    teacher = Staff(folder).named(name)
    if folder.is_served:
        link = ask_server(folder, "POST", f"teachers/{teacher.id}/link")["url"]
    else:
        with _holding(folder) as staff:
            link = _link(folder, staff.reset(teacher)[1])
    _show(link, teacher.name)


@teachers.command()
def remove(
    name: Name,
    data_dir: DataDir = None,
    hand_over_to: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give their data to a teacher, or `owner`.")
    ] = None,
    erase: Annotated[bool, typer.Option("--erase", help="Erase their data for good.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Revoke a teacher's link. Their data is kept, unless you hand it over or erase it."""
    from server.teachers.staff import Staff

    if erase and hand_over_to is not None:
        raise UserError("Their data cannot be both handed over and erased; choose one.")
    folder = data_folder(data_dir)
    leaver = Staff(folder).named(name)
    leaver.check_is_not_owner()
    if not erase and hand_over_to is None:
        _revoke(folder, leaver)
        return
    if heir := None if hand_over_to is None else Staff(folder).named(hand_over_to):
        heir.check_can_inherit(leaver)
    fate = f"given to {heir.name}" if heir else "erased"
    if not yes:
        question = f"Every lesson, class and bank of {leaver.name} will be {fate}, for good. Go on?"
        typer.confirm(question, abort=True, err=True)
    _erase(folder, leaver, heir)
    typer.echo(f"{leaver.name} is removed, and their data is {fate}.", err=True)


def _revoke(folder: DataFolder, leaver: Teacher) -> None:
    if folder.is_served:
        ask_server(folder, "DELETE", f"teachers/{leaver.id}/link")
    else:
        with _holding(folder) as staff:
            staff.revoke(leaver)
    typer.echo(
        f"The link of {leaver.name} no longer works. Their data is kept until you run this again "
        "with --hand-over-to NAME or --erase.",
        err=True,
    )


def _erase(folder: DataFolder, leaver: Teacher, heir: Teacher | None) -> None:
    from server.log.store import Store
    from server.teachers.bodies import Leaving
    from server.teachers.hand_over import hand_over

    if folder.is_served:
        leaving = Leaving(heir=heir.id if heir else None)
        ask_server(folder, "POST", f"teachers/{leaver.id}/leave", leaving)
        return
    with _holding(folder) as staff:
        staff.revoke(leaver)
        if heir:
            with closing(Store.writing(heir.folder.evidence)) as heirs_log:
                hand_over(leaver, heir, heirs_log)
        staff.erase(leaver)


@contextmanager
def _holding(folder: DataFolder) -> Iterator[Staff]:
    from server.teachers.staff import Staff

    with folder.hold():
        yield Staff(folder)


def _link(folder: DataFolder, key: str) -> str:
    from server.teachers.staff import private_link

    return private_link(folder.last_remote_url() or _likely_url(), key)


def _likely_url() -> str:
    from server.network.addresses import EVERY_ADDRESS, LocalNetwork
    from server.serve import USUAL_HTTPS_PORT, USUAL_PORT

    typer.echo("Handplay has not run here yet, so the link's address is a guess.", err=True)
    return LocalNetwork(EVERY_ADDRESS, USUAL_PORT, USUAL_HTTPS_PORT, ()).secure_url


def _show(link: str, name: str) -> None:
    typer.echo(f"Give this link to {name} alone. It cannot be shown again:", err=True)
    typer.echo(link)
