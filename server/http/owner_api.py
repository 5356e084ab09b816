"""The owner's HTTP routes, which are about the whole server."""

import signal
from functools import partial

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from game_rules.refusal import Refusal
from server.backups.backup import back_up
from server.http.bodies import ChooseAddress
from server.http.downloads import download
from server.http.requests import json_response, peer_of, read_body
from server.privacy.forget import Forgetting
from server.teachers import bodies
from server.teachers.school import School
from server.teachers.staff import private_link


def owner_routes(school: School) -> list[Route]:
    api = _OwnerApi(school)
    return [
        Route("/backup", api.backup),
        Route("/network", api.choose_address, methods=["PUT"]),
        Route("/quit", _quit, methods=["POST"]),
        Route("/teachers", api.list_teachers),
        Route("/teachers", api.add, methods=["POST"]),
        Route("/teachers/{teacher}/link", api.reset, methods=["POST"]),
        Route("/teachers/{teacher}/link", api.revoke, methods=["DELETE"]),
        Route("/teachers/{teacher}/leave", api.erase, methods=["POST"]),
        Route("/teachers/{teacher}/forget", api.forget, methods=["POST"]),
    ]


async def _quit(request: Request) -> Response:
    """Only from the machine itself, since nobody elsewhere could start it again."""
    if not peer_of(request).is_local:
        raise Refusal("not_allowed")
    return Response(status_code=204, background=BackgroundTask(signal.raise_signal, signal.SIGTERM))


class _OwnerApi:
    def __init__(self, school: School) -> None:
        self._school = school
        self._network = school.services.network

    async def backup(self, request: Request) -> Response:
        return await download(partial(back_up, self._school.folder), "backup.zip")

    async def choose_address(self, request: Request) -> Response:
        self._school.services.choose_address((await read_body(request, ChooseAddress)).host)
        return json_response(self._network.join_check())

    async def list_teachers(self, request: Request) -> Response:
        listed = [
            bodies.ListedTeacher(
                id=teacher.id,
                name=teacher.name,
                has_link=bool(teacher.record.key_hash),
                removed=teacher.record.removed,
            )
            for teacher in self._school.teachers()
            if not teacher.is_owner
        ]
        listed.sort(key=lambda each: each.name.casefold())
        return JSONResponse([each.model_dump() for each in listed])

    async def add(self, request: Request) -> Response:
        name = (await read_body(request, bodies.NewTeacher)).name
        return self._link(await self._school.add(name))

    async def reset(self, request: Request) -> Response:
        return self._link(await self._school.reset(request.path_params["teacher"]))

    async def revoke(self, request: Request) -> Response:
        await self._school.revoke(request.path_params["teacher"])
        return Response(status_code=204)

    async def erase(self, request: Request) -> Response:
        heir = (await read_body(request, bodies.Leaving)).heir
        await self._school.erase(request.path_params["teacher"], heir)
        return Response(status_code=204)

    async def forget(self, request: Request) -> Response:
        """For the command line, by which a school answers a request to erase a pupil."""
        await self._school.with_id(request.path_params["teacher"]).forget(
            await read_body(request, Forgetting)
        )
        return Response(status_code=204)

    def _link(self, key: str) -> Response:
        return json_response(bodies.PrivateLink(url=private_link(self._network.secure_url, key)))
