import pytest

from clients.camera.room_link import read_link
from game_rules.errors import UserError

PIN = "ab" * 32


@pytest.mark.parametrize(
    ("link", "parts"),
    [
        (f"https://10.0.0.2:8471/?room=ABCD#cert={PIN}", ("https://10.0.0.2:8471", "ABCD", PIN)),
        (f' "HTTPS://h/?room=abcd#cert={PIN.upper()}" ', ("https://h", "ABCD", PIN)),
        ("localhost:8470/?room=ABCD", ("http://localhost:8470", "ABCD", None)),
        (f"10.0.0.2:8471/?room=ABCD#cert={PIN}", ("https://10.0.0.2:8471", "ABCD", PIN)),
        ("http://[::1]:8470?room=ABCD", ("http://[::1]:8470", "ABCD", None)),
        ("https://school.test/games/?room=ABCD", ("https://school.test/games", "ABCD", None)),
    ],
)
def test_a_link_gives_the_server_the_room_and_the_pin(link, parts):
    assert read_link(link) == parts


@pytest.mark.parametrize(
    "link",
    [
        "ABCD",
        "http://host/",
        "host:8470",
        "https:/host/?room=ABCD",
        "host/?room=ABCD#cert=",
        "http:///?room=ABCD",
        "http://a..b/?room=ABCD",
        "http://host:port/?room=ABCD",
        "http://host/?room=../api",
        "ftp://host/?room=ABCD",
        "https://host/?room=ABCD#cert=",
        f"https://host/?room=ABCD#cert={PIN[1:]}",
        f"http://host/?room=ABCD#cert={PIN}",
    ],
)
def test_a_damaged_link_is_refused_with_where_to_get_one(link):
    with pytest.raises(UserError, match="teacher page"):
        read_link(link)
