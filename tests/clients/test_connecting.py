import socket

from clients.connecting import by_address


async def test_a_lesson_on_this_computer_never_asks_where_localhost_is(
    server, lessons, monkeypatch
):
    asked, look_up = [], socket.getaddrinfo

    def noting(host, *others, **options):
        asked.append(host)
        return look_up(host, *others, **options)

    monkeypatch.setattr(socket, "getaddrinfo", noting)
    await (await lessons.open(server)).join("Sam")
    assert "//localhost:" in server.url
    assert not {"localhost", b"localhost"} & {*asked}


def test_other_names_are_left_alone():
    for url in ("http://localhost.school.example", "https://localhost:8471"):
        assert by_address(url) == url
