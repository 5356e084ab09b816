"""A class's downloads over a modelled access point, on a clock of the test's own."""

import heapq
import itertools
from functools import partial
from random import Random
from statistics import median

import pytest

from game_rules.room.view_builder import CameraNeed
from server.camera_download.files import CameraFiles
from server.camera_download.line import Download, Line

FILES = CameraFiles([bytes(2_000_000), bytes(2_000_000), bytes(1_000_000)])
ROUND_TRIP_MS, JITTER_MS = 40, 5


class Classroom:
    def __init__(self, megabits_per_s=20):
        self.now_ms = 0.0
        self.started, self.places, self.queues_ms = [], {}, []
        self._bytes_per_ms = megabits_per_s * 125
        self._line, self._chance = Line(), Random(0)
        self._events, self._numbers = [], itertools.count()
        self._busy_ms = 0.0

    def ask(self, name, need=CameraNeed, *, answers=True):
        received = 0

        def send(message):
            if answers:
                size = len(message) if isinstance(message, bytes) else 20
                self._carry(size, partial(receive, message))

        def receive(message):
            nonlocal received
            if not isinstance(message, bytes):
                self.places[name] = message.ahead
            elif received < FILES.bytes_to_start <= (received := received + len(message)):
                self.started.append(name)
            self._carry(20, lambda: download.note_answer(self.now_ms))

        download = Download(FILES, 0, send, need)
        self._line.add(download, self.now_ms)

    def run(self, until):
        while not until():
            assert self.now_ms < 120_000
            due_ms = max(self._line.advance(self.now_ms), self.now_ms + 1)
            if self._events and self._events[0][0] < due_ms:
                self.now_ms, _, happen = heapq.heappop(self._events)
                happen()
            else:
                self.now_ms = due_ms

    def _carry(self, size, arrive):
        self.queues_ms.append(max(self._busy_ms - self.now_ms, 0))
        self._busy_ms = max(self._busy_ms, self.now_ms) + size / self._bytes_per_ms
        due_ms = self._busy_ms + ROUND_TRIP_MS / 2 + self._chance.uniform(0, JITTER_MS)
        heapq.heappush(self._events, (due_ms, next(self._numbers), arrive))


@pytest.mark.parametrize("megabits_per_s", [8, 20, 50])
def test_downloads_fill_a_link_of_any_speed_and_leave_only_a_short_queue(megabits_per_s):
    room = Classroom(megabits_per_s)
    for name in range(6):
        room.ask(name)
    room.run(until=lambda: len(room.started) == 6)
    least_ms = 6 * FILES.bytes_to_start / (megabits_per_s * 125)
    assert room.now_ms < 1.25 * least_ms
    assert 2 * median(room.queues_ms) < ROUND_TRIP_MS  # A message meets it both ways.


def test_the_artist_goes_first_and_one_who_has_drawn_goes_last():
    room = Classroom()
    for name in "abc":
        room.ask(name)
    room.ask("has drawn", lambda: CameraNeed(turns_had=1))
    for name in "def":
        room.ask(name)
    room.run(until=lambda: room.places)
    room.ask("artist", lambda: CameraNeed(now=True))
    room.run(until=lambda: room.started)
    assert room.started == ["artist"]
    assert room.places["has drawn"] == 7


def test_devices_that_have_gone_to_sleep_hold_nobody_up_for_long():
    room = Classroom()
    for name in "abc":
        room.ask(name, answers=False)
    room.ask("awake")
    room.run(until=lambda: room.started)
    assert room.now_ms < 8_000
