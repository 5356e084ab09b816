"""`handplay forget` and `handplay landmarks`."""

from contextlib import closing
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.evidence import ClassName, Room, day_option
from handplay.options import DataDir, data_folder
from handplay.running_server import ask_server
from handplay.whose_data import TeacherName, one_teacher, teachers_meant

if TYPE_CHECKING:
    from server.data_folder import DataFolder
    from server.privacy.forget import Forgetting
    from server.teachers.staff import Teacher


@app.command()
def forget(
    data_dir: DataDir = None,
    pupil: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this pupil, not whole lessons.")
    ] = None,
    room: Room = None,
    class_name: ClassName = None,
    before: Annotated[date | None, day_option("Only lessons before this day.")] = None,
    teacher: TeacherName = None,
    all_teachers: Annotated[
        bool, typer.Option("--all-teachers", help="On a shared server: every teacher's.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Erase a pupil, a lesson or all before a date, for good."""
    from server.privacy.forget import Forgetting

    folder = data_folder(data_dir)
    wish = Forgetting(pupil=pupil, room=room, class_name=class_name, before=before)
    meant = [one_teacher(folder, teacher, room)] if room else teachers_meant(folder, teacher)
    if len(meant) > 1 and not all_teachers:
        raise UserError("Several teachers share this server; add --teacher NAME or --all-teachers.")
    affected = _show_plans(meant, wish)
    if not yes:
        typer.confirm("Go ahead?", abort=True, err=True)
    for each in affected:
        _carry_out(folder, each, wish)
    typer.echo("Erased. Backups and exports made before now still hold it.", err=True)


def _show_plans(teachers: list[Teacher], wish: Forgetting) -> list[Teacher]:
    """Returns those who have anything to erase."""
    from server.privacy.forget import NoMatchError, plan_forgetting

    affected, no_match = [], []
    for teacher in teachers:
        labelled = teacher.labelled if len(teachers) > 1 else str
        try:
            summary = plan_forgetting(teacher.folder, wish).summary
        except NoMatchError as error:
            no_match.append(error)
        except UserError as error:
            raise UserError(labelled(str(error))) from None
        else:
            affected.append(teacher)
            typer.echo("\n".join([labelled("This erases, for good:"), *summary]), err=True)
    if not affected:
        raise no_match[0]
    return affected


def _carry_out(folder: DataFolder, teacher: Teacher, wish: Forgetting) -> None:
    from server.log.store import Store
    from server.privacy.forget import plan_forgetting

    if folder.is_served:
        ask_server(folder, "POST", f"teachers/{teacher.id}/forget", wish)
        return
    with folder.hold(), closing(Store.writing(teacher.folder.evidence)) as store:
        plan_forgetting(teacher.folder, wish).carry_out(store, teacher.folder)


@app.command()
def landmarks(
    data_dir: DataDir = None,
    keep: Annotated[
        bool | None, typer.Option("--keep/--no-keep", help="From now on.  [default: only show]")
    ] = None,
    teacher: TeacherName = None,
) -> None:
    """Show or set whether the log keeps the hand landmarks of throws."""
    from server.log.store import Store

    folder = data_folder(data_dir)
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    for each in teachers_meant(folder, teacher):
        with closing(Store.writing(each.folder.evidence)) as store:
            if keep is not None:
                store.set_flag("no_landmarks", not keep)
            state = "not kept" if store.flag("no_landmarks") else "kept"
        typer.echo(f"Landmarks are {state}{'' if each.is_owner else f' for {each.name}'}.")
