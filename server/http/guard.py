"""The only way to a route that is not open to everyone."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.routing import BaseRoute, Router
from starlette.types import Receive, Scope, Send

from server.access import Caller
from server.teachers.workspace import Workspace


class Guard:
    """Finds whose request it is, and passes it to routes that were made for that teacher alone."""

    def __init__(
        self,
        admit: Callable[[Request], Caller],
        routes_for: Callable[[Workspace], list[BaseRoute]],
    ) -> None:
        self.routes_for = routes_for
        self._admit = admit
        self._routers: dict[Workspace, Router] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        workspace, request.state.seat = self._admit(request)
        if workspace not in self._routers:
            self._routers = {key: each for key, each in self._routers.items() if not key.closed}
            self._routers[workspace] = Router(self.routes_for(workspace))
        await self._routers[workspace](scope, receive, send)
