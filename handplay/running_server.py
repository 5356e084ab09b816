"""Asks the server that holds a data folder to change it, since it has that data in memory too."""

from typing import TYPE_CHECKING, Any

from game_rules.errors import UserError

if TYPE_CHECKING:
    from game_rules.model import Model
    from server.data_folder import DataFolder


def ask_server(folder: DataFolder, method: str, path: str, body: Model | None = None) -> Any:
    """As its owner. Returns the answer's JSON, if there is any."""
    import httpx

    from clients.connecting import by_address

    try:
        response = httpx.request(
            method,
            f"{by_address(folder.server_url())}/api/{path}",
            content=body.model_dump_json() if body else None,
            headers={"authorization": f"Bearer {folder.teacher_key()}"},
            timeout=httpx.Timeout(10, read=None),
            trust_env=False,
        )
        if response.status_code == httpx.codes.UNPROCESSABLE_ENTITY:
            raise UserError(response.json()["problem"])
        response.raise_for_status()
        return response.json() if response.content else None
    except httpx.HTTPError:
        raise UserError("The running server did not do it; stop Handplay and try again.") from None
