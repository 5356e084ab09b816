"""Every route and every greeting of a real server, tried with the key of a teacher next door."""

import re
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest
from starlette.responses import Response
from starlette.routing import Mount, Route

import clients
from benchmarks.local_server import LocalServer
from clients.catalogue import RefusedError
from game_rules.protocol import messages
from server.access import Access
from server.camera_download.session import CameraDownloads
from server.data_folder import DataFolder
from server.http.guard import Guard
from server.http.owner_api import owner_routes
from server.http.site import make_site
from server.network.addresses import LocalNetwork
from server.network.peers import Peer
from server.network.site_names import SiteNames
from server.rooms.services import RoomServices
from server.sockets.routes import SocketRoutes
from server.teachers.school import School
from server.teachers.staff import Staff
from tests.support.rooms import LIBRARY, refused
from tests.support.sockets import Lessons, until
from tests.support.teachers import Account

PAGES = Path(clients.__file__).parent / "web/dist"
OPEN_TO_ALL = {
    "/healthz",
    "/names/{code}",
    "/assets/*",
    "/",
    *(f"/{page.stem}" for page in PAGES.glob("pages/en/*.html")),
}
"""For reading. Every other route must be behind a `Guard`."""

SECRETS = ("Ottoline", "Hedgehogs", "xylophone")
"""A pupil, her class and a prompt."""
BANK = "Instruments"
ANYONES = {
    "format": ["jsonl"],
    "kind": ["none"],
    "panel": ["filters"],
    "round": [1],
    "symbol": [0],
}
"""Values for the parts of a path that name nothing of a teacher's."""
PLACEHOLDER = re.compile(r"\{(\w+)(?::\w+)?\}")


@pytest.fixture
async def local(tmp_path):
    """The same routes as the real server's, where they can be listed."""
    folder = DataFolder(tmp_path)
    with folder.hold():
        services = RoomServices(LocalNetwork("127.0.0.1", 1, 2, ()), LIBRARY)
        school = School(folder, services, None)
        access = Access(school, SiteNames())
        site = make_site(access, school, PAGES)
        yield SimpleNamespace(site=site, school=school, access=access)
        for workspace in school:
            await workspace.close()


@pytest.fixture(scope="module")
def school_server(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("school") / "data") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="module")
async def next_door(school_server):
    """Ms Vance has something of everything. Mr Ives has a lesson with one pupil."""
    owner, lessons = Account(school_server), Lessons()
    vance, ives = await owner.add_teacher("Ms Vance"), await owner.add_teacher("Mr Ives")
    lesson, own_lesson = await lessons.open(vance), await lessons.open(ives)
    class_id = await vance.save_class("Hedgehogs", "Ottoline", "Benedict")
    await vance.ask("PUT", f"rooms/{lesson.code}/class", {"id": class_id})
    await vance.save_bank(BANK, "xylophone")
    await lesson.join("Ottoline", "Benedict")
    await lesson.start(bank=BANK)
    await lesson.control("end_game")
    await until(lesson.teacher, lambda view: view.next_game)
    (run,) = (await vance.send("POST", "/lab/runs")).json()["runs"]
    await vance.send("DELETE", f"/lab/runs/{run['id']}")
    (pupil,) = await own_lesson.join("Sam")
    yield SimpleNamespace(
        owner=owner,
        vance=vance,
        ives=ives,
        lesson=lesson,
        own_lesson=own_lesson,
        pupil=pupil,
        class_id=class_id,
        folder=Staff(school_server.folder).named("Ms Vance").folder,
        hers={
            "code": [lesson.code],
            "id": [class_id, BANK, run["id"]],
            "name": [BANK],
            "teacher": [vance.id],
        },
    )
    await lessons.close()


def guarded_routes(site, workspace):
    """Each as its method and path. Fails for a route that has no rule."""
    found, still_open = [], {*OPEN_TO_ALL}
    for entry in site.routes:
        if not isinstance(entry.app, Guard):
            path = f"{entry.path}/*" if isinstance(entry, Mount) else entry.path
            assert path in still_open, f"{path} has no rule; see route_rules.py"
            assert isinstance(entry, Mount) or entry.methods == {"GET", "HEAD"}, path
            still_open.remove(path)
            continue
        prefix = entry.path if isinstance(entry, Mount) else ""
        for route in entry.app.routes_for(workspace):
            found += [(method, prefix + route.path) for method in route.methods - {"HEAD"}]
    return found


def filled_in(path, hers):
    """The path with each of her things that could fit it. A new kind of thing needs a sample."""
    choices = [(ANYONES | hers)[name] for name in PLACEHOLDER.findall(path)]
    return [PLACEHOLDER.sub("{}", path).format(*values) for values in product(*choices)]


async def attempt(caller, method, path, url, next_door):
    """With a body that would work for Ms Vance, so that nothing is refused for its form."""
    bodies = {
        "/corrections": {"command": {"type": "adjust", "team": 0, "points": 5}},
        "/forget": {"pupil": "Benedict"},
        "/forget/preview": {"room": next_door.lesson.code},
        "/class": {"id": None},
        "/class/preview": {"id": None},
        "/landmarks": {"keep": False},
        "/leave": {"heir": next_door.ives.id},
        "/permission": {"pupils_may_train": True},
        "/classes/{id}": {"name": "Taken", "rows": [{"name": "Eve"}]},
        "/banks/{id}": {"name": "Taken", "rows": [{"prompt": "cuckoo"}]},
        "/lab/runs": "no run need start",
    }
    body = next((body for ending, body in bodies.items() if path.endswith(ending)), {})
    room = {"room": next_door.lesson.code}
    return await caller.send(method, url, params=room, json=None if method == "GET" else body)


async def all_of_hers(next_door):
    files = (each for each in next_door.folder.path.rglob("*") if each.is_file())
    stored = {each: each.read_bytes() for each in files if not each.name.endswith("-shm")}
    bench = await next_door.vance.send("GET", "/lab/bench", params={"room": next_door.lesson.code})
    return stored, bench.raise_for_status().json()


@pytest.mark.parametrize("who", ["ives", pytest.param("owner", marks=pytest.mark.long)])
async def test_no_route_shows_or_changes_anything_of_another_teachers(local, next_door, who):
    caller, before = getattr(next_door, who), await all_of_hers(next_door)
    owners = {f"/api{route.path}" for route in owner_routes(local.school)} - {"/api/network"}
    for method, path in guarded_routes(local.site, local.school.owner):
        if path in owners and who == "owner":
            continue
        for url in filled_in(path, next_door.hers):
            answer = await attempt(caller, method, path, url, next_door)
            assert not answer.is_server_error, url
            shown = [each for each in (*SECRETS, next_door.vance.key) if each in answer.text]
            assert not shown, f"{method} {url}"
            if path in owners:
                assert answer.json()["code"] == "not_allowed", url
            elif next_door.hers.keys() & {*PLACEHOLDER.findall(path)}:
                assert not answer.is_success, f"{method} {url}"
    assert await all_of_hers(next_door) == before

    assert (await caller.send("GET", "/lab/bench")).json()["runs"] == []
    for listing in ("rooms", "history", "lists/banks", "shared/prompts"):
        answer = str(await caller.ask("GET", listing))
        assert next_door.lesson.code not in answer
        assert BANK not in answer
    assert (await next_door.ives.send("PUT", "/api/network", json={"host": ""})).status_code == 403


@pytest.mark.long
async def test_the_same_requests_with_her_own_key_do_show_her_things(local, next_door):
    shown = ""
    for method, path in guarded_routes(local.site, local.school.owner):
        for url in filled_in(path, next_door.hers) if method == "GET" else ():
            shown += (await attempt(next_door.vance, method, path, url, next_door)).text
    assert all(secret in shown for secret in SECRETS)


async def test_no_guarded_route_answers_a_wrong_key_or_a_token_from_another_room(local, next_door):
    tokens = (next_door.pupil.welcome.token, next_door.lesson.teacher.welcome.token)
    for secret in ("", *tokens):
        stranger = Account(next_door.vance, secret or "wrong")
        for method, path in guarded_routes(local.site, local.school.owner):
            url = filled_in(path, next_door.hers)[0]
            answer = await attempt(stranger, method, path, url, next_door)
            assert answer.json()["code"] in ("wrong_key", "seat_gone"), url


@pytest.mark.parametrize(
    "route",
    [
        Route("/marks", lambda _: Response()),
        Route("/teachers", lambda _: Response(), methods=["POST"]),
        Mount("/desk", Response()),
    ],
)
async def test_a_new_route_that_has_no_rule_is_found_even_under_a_pages_name(local, route):
    local.site.routes.append(route)
    with pytest.raises(AssertionError, match=f"{route.path}.* has no rule"):
        guarded_routes(local.site, local.school.owner)


async def test_no_greeting_gets_into_another_teachers_room(next_door):
    lesson, his = next_door.lesson, next_door.own_lesson
    keys = (next_door.ives.key, next_door.owner.key)
    secrets = (*keys, his.teacher.welcome.token, next_door.pupil.welcome.token)
    tries = {
        messages.Teach: [messages.Teach(key=each) for each in secrets],
        messages.Watch: [messages.Watch(screen_token=each) for each in secrets],
        messages.Resume: [messages.Resume(token=each) for each in secrets],
        messages.ComeBack: [messages.ComeBack(readmit_pass=each) for each in secrets],
        messages.Join: [],  # It takes no key: the room's code makes anyone a pupil.
    }
    assert {*tries} == {*get_args(messages.Greeting.__value__)}, "a greeting has no rule"
    for greeting in (each for kind in tries.values() for each in kind):
        with pytest.raises(RefusedError):
            await lesson.enter(greeting)
    assert (await lesson.enter(lesson.screen_pass)).view.role == "screen"


async def test_every_kind_of_socket_is_tried_here(local):
    sockets = SocketRoutes(local.access, local.school.services, downloads=None)
    assert {*sockets.by_prefix} == {"/socket/", "/camera-download"}, "a socket has no rule"


async def test_only_a_rooms_own_pupils_get_into_its_line_for_the_cameras_download(local):
    keys = [await local.school.add(name) for name in ("Ms Vance", "Mr Ives")]
    codes = [await local.school.with_key(key).rooms.open_room(simulated=False) for key in keys]
    socket = SimpleNamespace(peer=Peer("127.0.0.1", encrypted=False), send=lambda packet: None)
    joining = messages.Join(names=["Sam"], attempt="a" * 16)
    hers, his = (local.access.greet(joining, code, socket.peer).token for code in codes)
    her_screen = local.access.greet(messages.Teach(key=keys[0]), codes[0], socket.peer).token
    downloads = CameraDownloads(local.access, local.school.services.clock, PAGES / "camera", None)

    def line_for(token):
        asking = SimpleNamespace(version="", bytes=0, room=codes[0], token=token)
        line, download = downloads.join(socket, asking)
        downloads.leave(line, download)
        return line

    assert line_for(hers) == codes[0]
    assert {line_for(each) for each in (his, her_screen, keys[1], "")} == {""}


async def test_a_key_is_refused_over_plain_http_unless_it_is_from_this_machine(local):
    key = local.school.folder.teacher_key()
    local.access.teacher(key, Peer("127.0.0.1", encrypted=False))
    local.access.teacher(key, Peer("192.168.1.9", encrypted=True))
    for peer in (Peer("192.168.1.9", False), Peer("127.0.0.1", False, proxied=True)):
        with refused("insecure"):
            local.access.teacher(key, peer)
