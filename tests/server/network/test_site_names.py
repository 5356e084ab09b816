import pytest

from server.network.site_names import SiteNames
from tests.support.rooms import refused

NAMES = SiteNames(["Games.School.example"])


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
        NAMES.check(host, origin)


def test_a_given_hostname_is_let_in_and_only_where_given():
    site = ("games.school.example:8471", "https://games.school.example:8471")
    NAMES.check(*site)
    with refused("wrong_site"):
        SiteNames().check(*site)
