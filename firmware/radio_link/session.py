"""One session with a micro:bit, from an accepted offer until either side falls silent.

Each session has its own key, and within it a report counts only if it was sent later than the
last. So a line that is repeated, retained or recorded is never acted on twice.
"""

import math
from collections import deque

from firmware.radio_link import packets
from firmware.radio_link.events import Button, Event, Gesture, MicrobitId
from firmware.radio_link.keys import SealingKey
from firmware.radio_link.packets import OrderPacket, Report
from game_rules.microbit.inputs import Choice, Tilt
from game_rules.microbit.orders import Mode, Order, glyph_code

POLL_MS = 2000
RESEND_MS = 200
LEAST_GAP_MS = 40
"""A controller on a cable empties its serial input only every 20 ms."""

OLDEST_EVENT_MS = 5000
OLDEST_TILT_MS = 500
CLOCK_DRIFT = 0.002


class RadioSession:
    def __init__(self, microbit: MicrobitId, key: SealingKey, order: Order) -> None:
        self.key = key
        self.heard_ms = -math.inf
        self._microbit = microbit
        self._address = bytes.fromhex(microbit)[: packets.ADDRESS_BYTES]
        self._order = order
        self._counter = 0
        self._first_counter_of_order = 1
        self._counter_heard = 0
        self._wrote_ms = deque([-math.inf], maxlen=64)
        self._sequence = 0
        self._owes_acknowledgement = False
        self._awaits_reply = False
        self._last_sent_ms = -1
        self._clock_offset_ms = math.inf

    @property
    def order_confirmed(self) -> bool:
        return self._counter_heard >= self._first_counter_of_order

    def change(self, order: Order) -> None:
        self._order, self._first_counter_of_order = order, self._counter + 1

    def is_fresh(self, report: Report) -> bool:
        return report.sent_ms > self._last_sent_ms

    def accept(self, report: Report, now_ms: float) -> list[Event]:
        """What a fresh report adds to those before it."""
        self._counter_heard = self._counter - (self._counter - report.heard) % 0x10000
        delay_ms = self._delay_ms(report, now_ms)
        self.heard_ms, self._last_sent_ms, self._awaits_reply = now_ms, report.sent_ms, False
        events: list[Event] = []
        if report.code:
            self._owes_acknowledgement = True
            if report.sequence != self._sequence:
                self._sequence = report.sequence
                events += self._played(report.code, report.age_ms + delay_ms)
        if self._order.mode is Mode.BRUSH and delay_ms <= OLDEST_TILT_MS:
            events.append(self._tilt(report))
        return events

    @property
    def due_ms(self) -> float:
        wrote_ms = self._wrote_ms[-1]
        if self._owes_acknowledgement or self._counter < self._first_counter_of_order:
            return max(self.heard_ms, wrote_ms + LEAST_GAP_MS)
        return wrote_ms + (
            POLL_MS if self.order_confirmed and not self._awaits_reply else RESEND_MS
        )

    def next_packet(self, now_ms: float, *, retrain: bool) -> bytes:
        """The whole order and the acknowledgement, so that any one packet is enough."""
        self._awaits_reply = not (self._owes_acknowledgement and self.order_confirmed)
        self._owes_acknowledgement = False
        self._counter += 1
        self._wrote_ms.append(now_ms)
        flags = packets.RETRAIN * retrain | packets.WANTS_REPLY * self._awaits_reply
        flags |= packets.SHOW_PATTERN * self._order.show_pattern
        move_at_ms = move_for_ms = 0
        if cue := self._order.cue:
            flags |= packets.HAS_CUE
            move_at_ms = _clamp(cue.move_ms - self._clock_offset_ms, 0, 2**30 - 1)
            move_for_ms = _clamp(cue.reveal_ms - cue.move_ms, 0, 0xFFFF)
        return OrderPacket(
            counter=self._counter,
            acknowledged=self._sequence,
            mode=self._order.mode,
            glyph=glyph_code(self._order.show),
            flags=flags,
            move_at_ms=move_at_ms,
            move_for_ms=move_for_ms,
        ).seal(self._address, self.key)

    def _delay_ms(self, report: Report, now_ms: float) -> float:
        """How much longer this report took than the quickest, as in a broker's queue.

        It cannot have left before the order that it echoes, which corrects for a slow clock.
        """
        drift_ms = CLOCK_DRIFT * (report.sent_ms - self._last_sent_ms)
        left_ms = report.sent_ms + self._clock_offset_ms + drift_ms
        if (orders_since := self._counter - self._counter_heard) < len(self._wrote_ms):
            left_ms = max(left_ms, self._wrote_ms[-1 - orders_since])
        left_ms = min(left_ms, now_ms)
        self._clock_offset_ms = left_ms - report.sent_ms
        return now_ms - left_ms

    def _played(self, code: int, age_ms: float) -> list[Event]:
        if age_ms > OLDEST_EVENT_MS or code >= packets.FIRST_BUTTON + len(Choice):
            return []
        if code < packets.FIRST_BUTTON:
            return [Gesture(self._microbit, Choice(code - packets.FIRST_GESTURE), age_ms)]
        return [Button(self._microbit, Choice(code - packets.FIRST_BUTTON), age_ms)]

    def _tilt(self, report: Report) -> Tilt:
        return Tilt(
            self._microbit,
            report.tilt_x * packets.TILT_STEP_G,
            report.tilt_y * packets.TILT_STEP_G,
            a_held=bool(report.flags & packets.A_HELD),
            b_held=bool(report.flags & packets.B_HELD),
        )


def _clamp(value: float, least: int, most: int) -> int:
    return round(min(max(value, least), most))
