import ifaddr
import pytest

from server.network.addresses import LocalNetwork
from server.network.peers import Peer


@pytest.fixture
def adapters(monkeypatch):
    hosts = {"lo": "127.0.0.1", "utun3": "10.8.0.2", "en5": "169.254.3.3", "en0": "192.168.1.20"}

    def listing():
        return [ifaddr.Adapter(n, n, [ifaddr.IP(host, 24, n)]) for n, host in hosts.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", listing)
    return hosts


@pytest.fixture
def network(adapters):
    return LocalNetwork("0.0.0.0", 8470, 8471, ())


def test_the_qr_avoids_a_vpn_and_the_teacher_can_pick_another_address(network):
    listed = [(each.host, each.virtual) for each in network.join_check().addresses]
    assert listed == [("192.168.1.20", False), ("10.8.0.2", True)]
    assert network.join_link("BCDFG").url == "http://192.168.1.20:8470/?room=BCDFG"
    network.choose("10.8.0.2")
    assert network.join_link("BCDFG").url == "http://10.8.0.2:8470/?room=BCDFG"


def test_the_link_follows_a_switch_to_a_hotspot(network, adapters):
    network.choose("192.168.1.20")
    adapters["en0"] = "172.20.10.2"
    network.adapters = network.find_adapters()
    assert network.host == "172.20.10.2"


def test_only_another_device_shows_that_an_address_can_be_reached(network):
    for visitor, reached in (("192.168.1.20", False), ("192.168.1.77", True)):
        network.note_visit("192.168.1.20", Peer(visitor, encrypted=False))
        assert network.join_check().addresses[0].reached == reached


@pytest.mark.parametrize(
    "description",
    [
        "Cisco AnyConnect Virtual Miniport Adapter for Windows x64",
        "PANGP Virtual Ethernet Adapter Secure",
        "Fortinet Virtual Ethernet Adapter (NDIS 6.30)",
        "ZeroTier Virtual Port",
        "Wintun Userspace Tunnel",
        "bridge100",
    ],
)
def test_the_qr_prefers_the_hotspot_of_windows_to_a_vpn(adapters, description):
    adapters.clear()
    adapters[description] = "10.8.0.2"
    adapters["Microsoft Wi-Fi Direct Virtual Adapter #2"] = "192.168.137.1"
    assert LocalNetwork("0.0.0.0", 8470, 8471, ()).host == "192.168.137.1"
