"""`handplay forget` and `handplay landmarks`."""

from contextlib import closing
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from game_rules.errors import UserError
from handplay.app import app
from handplay.evidence import ClassName, Room, day_option
from handplay.options import DataDir, data_folder

if TYPE_CHECKING:
    from server.data_folder import DataFolder
    from server.privacy.forget import Forgetting


@app.command()
def forget(
    data_dir: DataDir = None,
    pupil: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this pupil, not whole lessons.")
    ] = None,
    room: Room = None,
    class_name: ClassName = None,
    before: Annotated[date | None, day_option("Only lessons before this day.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Erase a pupil, a lesson or all before a date, for good."""
    from server.log.store import Store
    from server.privacy.forget import Forgetting, plan_forgetting

    folder = data_folder(data_dir)
    wish = Forgetting(pupil=pupil, room=room, class_name=class_name, before=before)
    summary = plan_forgetting(folder, wish).summary
    typer.echo("\n".join(["This erases, for good:", *summary]), err=True)
    if not yes:
        typer.confirm("Go ahead?", abort=True, err=True)
    if folder.is_served:
        _ask_server(folder, wish)
    else:
        with folder.hold(), closing(Store.writing(folder.evidence)) as store:
            plan_forgetting(folder, wish).carry_out(store, folder)
    typer.echo("Erased. Backups and exports made before now still hold it.", err=True)


def _ask_server(folder: DataFolder, wish: Forgetting) -> None:
    """It has open rooms in memory too."""
    import httpx

    from clients.connecting import by_address

    try:
        response = httpx.post(
            f"{by_address(folder.server_url())}/api/forget",
            content=wish.model_dump_json(),
            headers={"authorization": f"Bearer {folder.teacher_key()}"},
            timeout=httpx.Timeout(10, read=None),
            trust_env=False,
        )
        if response.status_code == httpx.codes.UNPROCESSABLE_ENTITY:
            raise UserError(response.json()["problem"])
        response.raise_for_status()
    except httpx.HTTPError:
        raise UserError("The running server did not do it; stop Handplay and try again.") from None


@app.command()
def landmarks(
    data_dir: DataDir = None,
    keep: Annotated[
        bool | None, typer.Option("--keep/--no-keep", help="From now on.  [default: only show]")
    ] = None,
) -> None:
    """Show or set whether the log keeps the hand landmarks of throws."""
    from server.log.store import Store

    folder = data_folder(data_dir)
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(Store.writing(folder.evidence)) as store:
        if keep is not None:
            store.set_flag("no_landmarks", not keep)
        typer.echo(f"Landmarks are {'not kept' if store.flag('no_landmarks') else 'kept'}.")
