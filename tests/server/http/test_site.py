import httpx
import pytest

from benchmarks.local_server import LocalServer

TEACHER_ROUTES = [
    ("GET", "/api/rooms"),
    ("POST", "/api/rooms"),
    ("GET", "/api/rooms/BCDFG/log.csv"),
    ("GET", "/api/rooms/BCDFG/teacher-link"),
    ("GET", "/api/banks/easy"),
    ("PUT", "/api/network"),
]


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


@pytest.fixture
def as_teacher(http, server):
    http.headers["authorization"] = f"Bearer {server.key}"
    return http


@pytest.mark.parametrize(("method", "path"), TEACHER_ROUTES)
def test_every_teacher_route_needs_the_key(http, method, path):
    response = http.request(method, path, headers={"authorization": "Bearer wrong"})
    assert (response.status_code, response.json()["code"]) == (401, "wrong_key")


@pytest.mark.parametrize(
    "header", [{"host": "rebound.example"}, {"origin": "http://other.example"}]
)
def test_another_site_is_turned_away_even_with_the_key(as_teacher, header):
    assert as_teacher.post("/api/rooms", headers=header).json()["code"] == "wrong_site"


@pytest.mark.parametrize("path", ["/", "/screen", "/teacher", "/assets/tracker.js"])
def test_pages_and_workers_may_connect_to_this_server_alone(http, server, path):
    response = http.get(path).raise_for_status()
    assert "connect-src 'self';" in response.headers["content-security-policy"]
    assert server.key not in response.text


def test_a_script_is_the_same_compressed_or_not_and_is_not_sent_twice(http):
    packed, plain = (
        http.get("/assets/pupil.js", headers={"accept-encoding": each}) for each in ("gzip", "")
    )
    assert packed.content == plain.content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    again = http.get("/assets/pupil.js", headers={"if-none-match": packed.headers["etag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("POST", "/api/rooms", b"[", "bad_message"),
        ("POST", "/api/rooms", b" " * 9000 + b"{}", "too_large"),
        ("GET", "/api/rooms/AAAAA/log.csv", None, "no_such_room"),
        ("GET", "/api/banks/nothing", None, "no_such_bank"),
        ("PUT", "/api/network", b'{"host": "nowhere"}', "no_such_address"),
    ],
)
def test_a_bad_request_is_refused_by_name(as_teacher, method, path, body, code):
    assert as_teacher.request(method, path, content=body).json()["code"] == code


def test_a_teachers_own_banks_are_served_and_a_broken_bank_is_named(tmp_path):
    (tmp_path / "data/prompts").mkdir(parents=True)
    (tmp_path / "data/prompts/easy.csv").write_text("volcano\n")
    (tmp_path / "data/prompts/broken.csv").write_text("a,b\n")
    with (
        LocalServer(tmp_path / "data") as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        bank = http.get("/api/banks/easy", headers={"authorization": f"Bearer {server.key}"})
    assert bank.json() == ["volcano"]
    assert "broken.csv. Which column holds" in server.log.read_text()
