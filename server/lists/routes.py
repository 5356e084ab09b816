"""HTTP routes for lists."""

from starlette.routing import BaseRoute

from server.folder import DataFolder
from server.hub import Hub


def teacher_routes(hub: Hub, folder: DataFolder) -> list[BaseRoute]:
    return []
