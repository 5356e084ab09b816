"""Recording and saving, with the firmware's source under CPython."""

import itertools
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from firmware.hosted import HostedFirmware
from lab.gestures.microbit import NUMPY_KERNELS

A, B, BOTH, LONG_A = 1, 2, 3, 4
CROSS, SMALL_DIAMOND = 5, 10


class PowerCutError(Exception):
    pass


class Flash:
    def __init__(self):
        self.page = bytearray(b"\xff" * 4096)
        self.changes_left = -1

    def __getitem__(self, address):
        return address > 0x40000000 or int.from_bytes(self.page[address % 4096 :][:4], "little")

    def __setitem__(self, address, word):
        if address == 0x4001E504:
            return
        if not self.changes_left:
            raise PowerCutError
        self.changes_left -= 1
        if address == 0x4001E508:
            self.page[:] = b"\xff" * 4096
        else:
            self.page[address % 4096 : address % 4096 + 4] = (self[address] & word).to_bytes(
                4, "little"
            )


def module(name, **stand_ins):
    hardware = {name: MagicMock() for name in ("machine", "microbit", "micropython", "radio")}
    return HostedFirmware(NUMPY_KERNELS | hardware | stand_ins).module(name)


def storage_on(flash):
    bytes_of = MagicMock(__getitem__=lambda _, address: flash.page[address % 4096])
    storage = module("storage", machine=SimpleNamespace(mem32=flash, mem8=bytes_of))

    def load():
        counts = storage.load(examples := bytearray(storage.ROOM_FOR_EXAMPLES))
        return counts and (counts, examples[: 72 * sum(counts)])

    return SimpleNamespace(save=storage.save, load=load)


def test_a_power_cut_at_any_point_leaves_the_old_model_or_none():
    old, new = ([1, 1, 2], bytes(range(144)) * 2), ([1, 1, 1], bytes(range(216)))
    storage = storage_on(flash := Flash())
    assert storage.load() is None
    for changes in itertools.count():
        flash.changes_left = -1
        storage.save(*old)
        flash.changes_left = changes
        try:
            storage.save(*new)
            break
        except PowerCutError:
            assert storage.load() == (None if changes else old)
    assert changes > 50
    assert storage.load() == new
    flash.page[100] ^= 1
    assert storage.load() is None


def record(recorder, name, strength_mg=500):
    recorder.press(A, 1000)
    recorder.watch(MagicMock(), (b"the press", 900), 1100)
    recorder.watch(MagicMock(), (name, strength_mg), 2000)


def test_the_recorder_counts_undoes_and_insists_on_three_examples():
    recorder = module("recorder").Recorder(bytearray(36 * 72))
    for name in (b"1", b"2", b"mistake"):
        assert recorder.press(B, 0) == CROSS
        record(recorder, name)
    recorder.press(BOTH, 0)
    record(recorder, b"twitch", strength_mg=10)
    assert recorder.watch(MagicMock(is_holding=False), None, 20_000) == CROSS
    record(recorder, b"3")
    for count in (14, 3):
        recorder.press(B, 0)
        for _ in range(count):
            record(recorder, b".")
    assert not recorder.finished
    recorder.press(B, 0)
    assert recorder.finished
    assert (recorder.counts, recorder.examples[: 18 * 72 : 72]) == ([3, 12, 3], b"123" + b"." * 15)


def test_a_board_that_is_held_still_for_the_whole_wait_records_its_pose():
    recorder, motion = module("recorder").Recorder(bytearray(36 * 72)), module("motion").Motion()
    recorder.press(A, 0)
    answers = {
        now_ms: recorder.watch(motion, motion.feed((500, 0, -875)), now_ms)
        for now_ms in range(0, 9000, 20)
    }
    assert {now_ms: answer for now_ms, answer in answers.items() if answer} == {8320: SMALL_DIAMOND}
    assert (recorder.counts, [*recorder.examples[:3]]) == ([1], [140, 128, 107])
    assert recorder.examples[7] == 1


@pytest.mark.parametrize(
    ("held", "presses"),
    [
        ("A.B.", [A, B]),
        ("AA3B.", [BOTH]),
        ("A" * 30 + ".B.", [LONG_A, B]),
        ("3" * 30 + ".", [BOTH]),
    ],
)
def test_buttons(held, presses):
    microbit = MagicMock()
    microbit.button_a.is_pressed.side_effect = [state in "A3" for state in held]
    microbit.button_b.is_pressed.side_effect = [state in "B3" for state in held]
    buttons = module("buttons", microbit=microbit).Buttons()
    assert [*filter(None, (buttons.poll(100 * tick) for tick in range(len(held))))] == presses
