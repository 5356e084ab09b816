"""HTTP routes for the Lab."""

import asyncio
import math
from collections.abc import Awaitable, Callable
from functools import partial

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from game_rules.errors import UserError
from game_rules.model import Model
from game_rules.protocol.frames import HandsFrame, decode_frames
from game_rules.refusal import Refusal
from game_rules.text.catalogue import Phrase
from lab.teaching.hand_measures import MeasuringBrush
from lab.teaching.symbols import SYMBOLS
from server.http.requests import read_body, read_bytes
from server.lab import bodies, limits, panels
from server.lab.listings import PANELS, listings
from server.lab.panel_queue import PanelQueue
from server.lab.runs import Runs
from server.lab.visitors import LabAllowances, Visitor, named_room
from server.rooms.clock import Clock
from server.rooms.registry import RoomRegistry
from server.teachers.workspace import Workspace

type Handler = Callable[[Request, Visitor], Awaitable[object]]


class SharedMachine:
    """What every teacher's Lab takes turns on."""

    def __init__(self, clock: Clock) -> None:
        self.allowances = LabAllowances(clock)
        self.panel_queue = PanelQueue()
        self.training = asyncio.Lock()


def routes(machine: SharedMachine, workspace: Workspace) -> list[BaseRoute]:
    lab = LabApi(workspace.rooms, machine)

    def route(method: str, path: str, handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            visitor = Visitor(named_room(request), request.state.seat)
            machine.allowances.charge(workspace.teacher.id, visitor)
            answer = await handler(request, visitor)
            return Response(to_json(answer), media_type="application/json")

        return Route(f"/{path}", endpoint, methods=[method])

    return [
        route("GET", "kit", _kit),
        route("GET", "python/{panel}", _python),
        route("GET", "examples/{symbol:int}", _example),
        route("POST", "filters", partial(lab.work_out, bodies.FilterQuestion, panels.apply_filter)),
        route("POST", "shapes", partial(lab.work_out, bodies.ShapeQuestion, panels.measure_shapes)),
        route("POST", "step", partial(lab.work_out, bodies.StepQuestion, panels.take_step)),
        route("POST", "hand", lab.measure_hand),
        route("GET", "bench", lab.bench),
        route("PUT", "permission", lab.set_permission),
        route("POST", "runs", lab.start_run),
        route("GET", "runs/{id:int}", lab.history),
        route("DELETE", "runs/{id:int}", lab.cancel_run),
        route("POST", "runs/{id:int}/look", lab.look),
    ]


class LabApi:
    """What one teacher's Lab remembers, which is only until the server stops."""

    def __init__(self, registry: RoomRegistry, machine: SharedMachine) -> None:
        self._registry = registry
        self._runs = Runs(machine.training)
        self._queue = machine.panel_queue
        self._rooms_that_may_train: set[str] = set()
        self._brushes: dict[Visitor, MeasuringBrush] = {}

    async def work_out[Body: Model](
        self,
        question: type[Body],
        answer: Callable[[Body], Model],
        request: Request,
        visitor: Visitor,
    ) -> Model:
        return await self._queue.take(visitor, partial(answer, await read_body(request, question)))

    async def bench(self, request: Request, visitor: Visitor) -> bodies.LabBench:
        permission = bodies.LabPermission(
            pupils_may_train=visitor.room in self._rooms_that_may_train
        )
        return bodies.LabBench(
            may_train=self._may_train(visitor),
            permission=permission if visitor.is_teacher and visitor.room else None,
            runs=[run.summary(visitor) for run in self._runs],
        )

    async def set_permission(self, request: Request, visitor: Visitor) -> bodies.LabBench:
        if not visitor.is_teacher:
            raise Refusal("not_allowed")
        room = self._registry.room(visitor.room, "no_such_room").code
        if (await read_body(request, bodies.LabPermission)).pupils_may_train:
            self._rooms_that_may_train.add(room)
        else:
            self._rooms_that_may_train.discard(room)
        return await self.bench(request, visitor)

    async def start_run(self, request: Request, visitor: Visitor) -> bodies.LabBench:
        if not self._may_train(visitor):
            raise UserError(Phrase("problem.lab.teacher_only"))
        self._runs.start(visitor, await read_body(request, bodies.RunSettings))
        return await self.bench(request, visitor)

    async def cancel_run(self, request: Request, visitor: Visitor) -> bodies.LabBench:
        run = self._runs[request.path_params["id"]]
        if not run.answers_to(visitor):
            raise Refusal("not_allowed")
        self._runs.cancel(run)
        return await self.bench(request, visitor)

    async def history(self, request: Request, visitor: Visitor) -> bodies.RunHistory:
        return bodies.RunHistory(epochs=self._runs[request.path_params["id"]].epochs)

    async def look(self, request: Request, visitor: Visitor) -> bodies.LookInside:
        question = await read_body(request, bodies.LookQuestion, limits.DRAWING_BYTES)
        run = self._runs[request.path_params["id"]]
        if question.epoch >= len(run.weights):
            raise UserError(Phrase("problem.lab.no_epoch"))
        look = partial(panels.look_inside, run.blueprint, run.weights[question.epoch], question)
        return await self._queue.take(visitor, look)

    async def measure_hand(self, request: Request, visitor: Visitor) -> bodies.LiveHand:
        """Only gaps between frames matter, so their times stay on the page's own clock."""
        frame, *more = decode_frames(await read_bytes(request, limits.FRAME_BYTES), math.inf)
        if more or not isinstance(frame, HandsFrame):
            raise Refusal("bad_message")
        brush = self._brushes[visitor] = self._brushes.pop(visitor, MeasuringBrush())
        if len(self._brushes) > limits.LIVE_HANDS:
            del self._brushes[next(iter(self._brushes))]  # The one that was used longest ago.
        return bodies.LiveHand(measures=brush.measure(frame, self._registry.library.recogniser))

    def _may_train(self, visitor: Visitor) -> bool:
        return visitor.is_teacher or visitor.room in self._rooms_that_may_train


async def _kit(request: Request, visitor: Visitor) -> bodies.LabKit:
    return panels.kit()


async def _python(request: Request, visitor: Visitor) -> list[bodies.PythonListing]:
    if (panel := request.path_params["panel"]) not in PANELS:
        raise Refusal("bad_message")
    return listings(panel)


async def _example(request: Request, visitor: Visitor) -> bodies.SymbolDrawing:
    if (symbol := request.path_params["symbol"]) >= len(SYMBOLS):
        raise Refusal("bad_message")
    return panels.example_drawing(SYMBOLS[symbol])
