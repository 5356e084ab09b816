import pytest

from server.access import Access, Peer
from tests.support.rooms import refused

ACCESS = Access("key", ["Games.School.example"])


def test_the_key_is_never_accepted_over_plain_http_from_the_network():
    ACCESS.check_teacher("key", Peer("127.0.0.1", encrypted=False))
    ACCESS.check_teacher("key", Peer("192.168.1.9", encrypted=True))
    with refused("insecure"):
        ACCESS.check_teacher("key", Peer("192.168.1.9", encrypted=False))


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        (None, None),
        ("[", None),
        ("rebound.example", "http://rebound.example"),
        ("localhost:8470", "http://localhost:9999"),
        ("localhost:8470", "null"),
    ],
)
def test_other_sites_are_refused(host, origin):
    with refused("wrong_site"):
        ACCESS.check_site(host, origin)


def test_a_given_hostname_is_let_in_and_only_where_given():
    site = ("games.school.example:8471", "https://games.school.example:8471")
    ACCESS.check_site(*site)
    with refused("wrong_site"):
        Access("key").check_site(*site)


def test_a_screen_token_opens_one_room():
    with refused("wrong_key"):
        ACCESS.check_screen(ACCESS.screen_token("BCDFG"), "GFDCB")
