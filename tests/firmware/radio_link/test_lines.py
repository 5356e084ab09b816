from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from firmware.radio_link.lines import LineSplitter, decode_line, encode_line, line_length
from tests.firmware.classroom import firmware

payloads = st.binary(max_size=47).map(b"H".__add__)
junk = st.binary(max_size=300)


@given(payloads, junk, st.integers(1, 200), st.sampled_from([b"\n", b"\r\n"]))
def test_both_ends_read_a_line_after_junk_however_it_is_cut(payload, before, cut, ending):
    stream = before + encode_line(payload).encode() + ending
    chunks = [stream[start : start + cut] for start in range(0, len(stream), cut)]
    splitter = LineSplitter()
    lines = [line for chunk in chunks for line in splitter.feed(chunk)]
    assert decode_line(lines[-1]) == payload
    assert line_length(len(payload)) == len(encode_line(payload)) + 1

    uart = SimpleNamespace(read=iter(chunks).__next__)
    ports = firmware(uart=uart).module("lines").Ports(7, 1)
    assert [packet for _ in chunks for packet in ports.packets_by_cable()][-1] == payload


@given(payloads, st.data())
def test_a_changed_or_lost_character_is_noticed(payload, data):
    line = encode_line(payload)
    at = data.draw(st.integers(0, len(line) - 1))
    other = data.draw(st.sampled_from(["", *"0123456789abcdef"]).filter(line[at].__ne__))
    assert decode_line(line[:at] + other + line[at + 1 :]) is None


@given(payloads, st.integers(0, 127))
def test_a_board_writes_what_the_host_would(payload, weakness_db):
    written = []
    firmware(uart=SimpleNamespace(write=written.append)).module("lines").write_line(
        payload, weakness_db
    )
    assert written == [encode_line(payload + bytes([weakness_db])) + "\n"]
