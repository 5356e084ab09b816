import serial

from game_rules.link.lines import decode_line, encode_line
from tests.support.emulator.bench import Bench


def test_a_hub_on_a_pseudo_terminal_relays_a_burst_each_way_and_nothing_else():
    bench = Bench()
    hub = bench.add("hub")
    assert bench.run(5, hub.is_ready)
    sent = []
    hub.on_air = lambda _, packet: sent.append(packet)
    reports = [b"R" + bytes([number]) * 21 for number in range(30)]
    orders = [b"O" + bytes([number]) * 22 for number in range(30)]
    with serial.Serial(bench.plug(hub), 115200, timeout=0.1) as port, bench.in_real_time():
        with bench.lock:
            for packet in [b"B\1\2\3", *reports]:
                hub.radio.hear(hub.radio.settings, packet)
        bench.run(0.3)
        port.write("".join(encode_line(order) + "\n" for order in orders).encode())
        bench.run(1, until=lambda: len(sent) == 30)
        heard = [decode_line(line.decode()) for line in port.readlines()]
    bench.unplug(hub)
    assert [packet for packet in heard if packet != b"B\1\7\1\0"] == [r + b"\x37" for r in reports]
    assert sent == orders
