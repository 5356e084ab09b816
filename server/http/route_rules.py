"""Who may call each route that holds anyone's data. The list that a route is in is its rule.

    /mine/CODE   a pupil seated in that room            desk.pupil_routes
    /lab/...     a teacher, or a pupil in their room    lab.routes
    /api/...     a teacher                              teacher_routes
    /api/...     the owner                              owner_routes

All but the owner's are made for one teacher's workspace, and so can reach no other. Sharing is
the one exception, and reads only what colleagues have put in their `shared` folders.
"""

from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from game_rules.refusal import Refusal
from server.access import Access, Caller
from server.desk import routes as desk
from server.http.guard import Guard
from server.http.owner_api import owner_routes
from server.http.requests import bearer_of, json_response, peer_of, room_code
from server.http.teacher_api import teacher_routes
from server.lab import routes as lab
from server.lab.visitors import named_room
from server.teachers.bodies import SignedIn
from server.teachers.school import School
from server.teachers.sharing import sharing_routes
from server.teachers.workspace import Workspace


def guarded_routes(access: Access, school: School) -> list[BaseRoute]:
    def teacher(request: Request) -> Caller:
        return access.teacher(bearer_of(request), peer_of(request))

    def pupil(request: Request) -> Caller:
        return access.pupil(room_code(request), bearer_of(request))

    def teacher_or_pupil(request: Request) -> Caller:
        """A pupil sends `?room=CODE`, with `Authorization: Seat TOKEN`."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        return access.pupil(named_room(request), token) if scheme == "Seat" else teacher(request)

    def api_routes(workspace: Workspace) -> list[BaseRoute]:
        owners = owner_routes(school)
        return [
            *teacher_routes(workspace),
            *sharing_routes(workspace, school.teachers),
            Route("/me", partial(_signed_in, school, workspace)),
            Route("/damage", partial(_damage, school, workspace)),
            *(owners if workspace.teacher.is_owner else map(_refusing, owners)),
        ]

    lab_routes = partial(lab.routes, lab.SharedMachine(school.services.clock))
    return [
        Route("/mine/{code}", Guard(pupil, desk.pupil_routes)),
        Mount("/lab", Guard(teacher_or_pupil, lab_routes)),
        Mount("/api", Guard(teacher, api_routes)),
    ]


async def _signed_in(school: School, workspace: Workspace, request: Request) -> Response:
    signed_in = SignedIn(
        name=workspace.teacher.name,
        is_owner=workspace.teacher.is_owner,
        has_colleagues=len(school.teachers()) > 1,
        is_remote=not peer_of(request).is_local,
        keep_days=school.keep_days,
    )
    return json_response(signed_in)


def _damage(school: School, workspace: Workspace, request: Request) -> Response:
    return JSONResponse({"problem": " ".join(school.log_problems_for(workspace)) or None})


def _refusing(route: Route) -> Route:
    async def refuse(request: Request) -> Response:
        raise Refusal("not_allowed")

    return Route(route.path, refuse, methods=route.methods)
