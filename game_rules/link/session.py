"""One conversation with a board, from an accepted offer until either side falls silent.

Each session has its own key, and within it a report counts only if it was sent later than the
last. So a line that is repeated, retained or recorded is never acted on twice.
"""

import math

from game_rules.link import packets
from game_rules.link.events import BoardId, Button, Choice, Event, Gesture, Tilt
from game_rules.link.keys import Key
from game_rules.link.orders import Mode, Order, glyph_code
from game_rules.link.packets import OrderPacket, Report

POLL_MS = 2000
RESEND_MS = 150
LEAST_GAP_MS = 40
"""A controller on a cable empties its serial input only every 20 ms."""

OLDEST_EVENT_MS = 5000
OLDEST_TILT_MS = 500
CLOCK_DRIFT = 0.002


class Session:
    def __init__(self, board: BoardId, key: Key, order: Order) -> None:
        self.key = key
        self.heard_ms = -math.inf
        self.order_confirmed = False
        self._board = board
        self._address = bytes.fromhex(board)[: packets.ADDRESS_BYTES]
        self._order = order
        self._revision = 1
        self._told_revision = False
        self._counter = 0
        self._sequence = 0
        self._owes_acknowledgement = False
        self._last_sent_ms = -1
        self._wrote_ms = -math.inf
        self._clock_offset_ms = math.inf

    def change(self, order: Order) -> None:
        self._order = order
        self._revision = self._revision % 255 + 1  # A board with no order yet reports 0.
        self.order_confirmed = self._told_revision = False

    def is_fresh(self, report: Report) -> bool:
        return report.sent_ms > self._last_sent_ms

    def accept(self, report: Report, now_ms: float) -> list[Event]:
        """What a fresh report adds to those before it."""
        delay_ms = self._delay_ms(report, now_ms)
        self.heard_ms, self._last_sent_ms = now_ms, report.sent_ms
        self.order_confirmed = report.revision == self._revision
        events: list[Event] = []
        if report.code or not report.revision:
            self._owes_acknowledgement = True
        if report.code and report.sequence != self._sequence:
            self._sequence = report.sequence
            events += self._played(report.code, report.age_ms + delay_ms)
        if self._order.mode is Mode.BRUSH and delay_ms <= OLDEST_TILT_MS:
            events.append(self._tilt(report))
        return events

    @property
    def due_ms(self) -> float:
        if self._owes_acknowledgement:
            return max(self.heard_ms, self._wrote_ms + LEAST_GAP_MS)
        if not self.order_confirmed:
            return self._wrote_ms + (RESEND_MS if self._told_revision else LEAST_GAP_MS)
        if self._wrote_ms - self.heard_ms >= POLL_MS:
            return self._wrote_ms + 2 * RESEND_MS
        return min(self._wrote_ms, self.heard_ms) + POLL_MS

    def next_packet(self, now_ms: float, *, retrain: bool) -> bytes:
        """The whole order and the acknowledgement, so that any one packet puts a board right."""
        only_acknowledging = self._owes_acknowledgement and self.order_confirmed
        flags = packets.RETRAIN * retrain | packets.WANTS_REPLY * (not only_acknowledging)
        move_at_ms = move_for_ms = 0
        if cue := self._order.cue:
            flags |= packets.HAS_CUE
            move_at_ms = _clamp(cue.move_ms - self._clock_offset_ms, 0, 2**30 - 1)
            move_for_ms = _clamp(cue.reveal_ms - cue.move_ms, 0, 0xFFFF)
        self._counter += 1
        self._wrote_ms, self._owes_acknowledgement = now_ms, False
        self._told_revision = True
        return OrderPacket(
            counter=self._counter,
            acknowledged=self._sequence,
            revision=self._revision,
            mode=self._order.mode,
            glyph=glyph_code(self._order.show),
            flags=flags,
            move_at_ms=move_at_ms,
            move_for_ms=move_for_ms,
        ).seal(self._address, self.key)

    def _delay_ms(self, report: Report, now_ms: float) -> float:
        """How much longer this report took than the quickest, as in a broker's queue."""
        offset_ms = now_ms - report.sent_ms
        drift_ms = CLOCK_DRIFT * (report.sent_ms - self._last_sent_ms)
        self._clock_offset_ms = min(offset_ms, self._clock_offset_ms + drift_ms)
        return offset_ms - self._clock_offset_ms

    def _played(self, code: int, age_ms: float) -> list[Event]:
        if age_ms > OLDEST_EVENT_MS or code >= packets.FIRST_BUTTON + len(Choice):
            return []
        if code < packets.FIRST_BUTTON:
            return [Gesture(self._board, Choice(code - packets.FIRST_GESTURE), age_ms)]
        return [Button(self._board, Choice(code - packets.FIRST_BUTTON), age_ms)]

    def _tilt(self, report: Report) -> Tilt:
        return Tilt(
            self._board,
            report.tilt_x * packets.TILT_STEP_G,
            report.tilt_y * packets.TILT_STEP_G,
            a_held=bool(report.flags & packets.A_HELD),
            b_held=bool(report.flags & packets.B_HELD),
        )


def _clamp(value: float, least: int, most: int) -> int:
    return round(min(max(value, least), most))
