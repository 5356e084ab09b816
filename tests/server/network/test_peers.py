from ipaddress import IPv4Network

import pytest
from starlette.datastructures import Headers

from server.network.peers import Peer, Proxies

TRUSTING = Proxies([IPv4Network("127.0.0.1"), IPv4Network("10.0.5.0/28")], declared=True)


def seen(proxies, address, headers, *, encrypted=False):
    return proxies.peer(Peer(address, encrypted), Headers({"host": "localhost:8470"} | headers))


def forwarded(hops, scheme="https"):
    return {"x-forwarded-for": hops, "x-forwarded-proto": scheme}


@pytest.mark.parametrize(
    ("hops", "client"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("made up, 192.0.2.1, 192.0.2.7", "192.0.2.7"),
        ("192.0.2.7, 10.0.5.2", "192.0.2.7"),
        ("192.0.2.7:50123", "192.0.2.7"),
        ("[2001:DB8::7]:50123", "2001:db8::7"),
        ("192.0.2.7, unknown", "127.0.0.1"),
        ("", "127.0.0.1"),
        ("127.0.0.1", "127.0.0.1"),
    ],
)
def test_a_trusted_proxy_is_believed_about_the_address_that_it_saw(hops, client):
    assert seen(TRUSTING, "127.0.0.1", forwarded(hops)) == Peer(client, True, proxied=True)


def test_a_request_is_encrypted_only_if_every_stretch_of_network_was():
    assert not seen(TRUSTING, "127.0.0.1", forwarded("192.0.2.7", "http")).encrypted
    assert not seen(TRUSTING, "127.0.0.1", {"x-forwarded-for": "192.0.2.7"}).encrypted
    assert not seen(TRUSTING, "10.0.5.2", forwarded("192.0.2.7")).encrypted
    assert seen(TRUSTING, "10.0.5.2", forwarded("192.0.2.7"), encrypted=True).encrypted


@pytest.mark.parametrize("proxies", [Proxies(), TRUSTING])
def test_nobody_else_is_believed(proxies):
    assert seen(proxies, "192.0.2.9", forwarded("127.0.0.1")) == Peer("192.0.2.9", False)


@pytest.mark.parametrize("sign", [forwarded("192.0.2.7"), {"host": "school.example"}, {"via": "x"}])
def test_a_proxy_on_loopback_is_not_the_owners_machine_even_if_nobody_declared_it(sign):
    assert seen(Proxies(), "127.0.0.1", {}).is_local
    assert seen(Proxies(), "127.0.0.1", sign) == Peer("127.0.0.1", False, proxied=True)


def test_a_declared_proxy_that_adds_no_header_still_carries_a_key_but_is_not_local():
    peer = seen(Proxies(declared=True), "127.0.0.1", {"x-forwarded-for": "192.0.2.7"})
    assert (peer.address, peer.encrypted, peer.is_local) == ("127.0.0.1", True, False)
    assert not seen(Proxies(declared=True), "127.0.0.1", {"x-forwarded-proto": "http"}).encrypted
