import pytest
import serial

from firmware.radio_link.lines import decode_line, encode_line
from game_rules.microbit.inputs import Tilt
from game_rules.microbit.orders import Mode, Order
from tests.support.emulator.bench import Bench
from tests.support.emulator.host import Host


def test_a_hub_on_a_pseudo_terminal_relays_a_burst_each_way_and_nothing_else():
    bench = Bench()
    hub = bench.add("hub")
    assert bench.run(5, hub.is_ready)
    bench.run(0.1)  # Past its first beacon, which would otherwise be read in part.
    sent = []
    hub.on_air = lambda _, packet: sent.append(packet)
    reports = [b"R" + bytes([number]) * 21 for number in range(30)]
    orders = [b"O" + bytes([number]) * 22 for number in range(30)]
    with serial.Serial(bench.plug(hub), 115200, timeout=0.1) as port:
        for packet in [b"B\1\2\3", *reports]:
            hub.radio.hear(hub.radio.settings, packet)
        bench.run(0.3)
        heard = [decode_line(line.decode()) for line in port.readlines()]
        with bench.in_real_time():
            port.write("".join(encode_line(order) + "\n" for order in orders).encode())
            bench.run(5, until=lambda: len(sent) == 30)
    bench.unplug(hub)
    assert heard == [report + b"\x37" for report in reports]
    assert sent == orders


@pytest.mark.long
def test_a_hub_that_hangs_restarts_itself():
    bench = Bench()
    hub = bench.add("hub")
    host = Host(bench, usb=hub)
    bench.run(5)
    assert hub.seconds > 4.9, "A sound hub has restarted."
    stuck = hub.chip
    hub.radio.task = lambda _: None  # The runtime waits for ever for a radio that never answers.
    hub.write(encode_line(b"O").encode() + b"\n")
    assert bench.run(3.1, lambda: hub.chip is not stuck)
    host.link.close("usb")
    assert bench.run(2, host.link.hubs)


@pytest.mark.long
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("radio", "seconds"), [((22, 37), 20), ((2, 0), 12), ((80, 255), 12)])
def test_a_hub_and_two_controllers_keep_going(radio, seconds):
    bench = Bench()
    hub, *pupils = (bench.add(kind, radio) for kind in ("hub", "controller", "controller"))
    host = Host(bench, usb=hub)
    bench.run(7)
    for pupil in pupils:
        host.link.tell(host.claim(pupil), Order(Mode.BRUSH))
    while bench.seconds < seconds:
        host.events.clear()
        bench.run(1)
        assert len({tilt.microbit for tilt in host.seen(Tilt)}) == 2, bench.seconds
    assert hub.seconds > seconds - 0.1, "The hub has restarted."
