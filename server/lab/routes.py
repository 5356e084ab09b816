"""HTTP routes for the Lab."""

from starlette.routing import BaseRoute

from server.folder import DataFolder
from server.hub import Hub


def routes(hub: Hub, folder: DataFolder) -> list[BaseRoute]:
    return []
