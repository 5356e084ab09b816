"""The controller's side of the conversation with the server.

Unclaimed, it says hello. Once offered a key, it follows the server's orders and sends reports,
repeating each event until it is acknowledged. If the server falls silent, it says hello again.
"""

import struct
from random import getrandbits, randrange

import radio

from firmware.board.keys import BASE_POINT, encrypt, times_secret
from firmware.board.lines import PROTOCOL_VERSION, write_line

IDLE, THROW, PICK, BRUSH, RELEASED = 0, 1, 2, 3, 4
WANTS_REPLY, RETRAIN, HAS_CUE, SHOW_PATTERN = 1, 2, 4, 8
OFFER_BYTES, ORDER_BYTES = 45, 23
RESEND_MS, SLOW_RESEND_MS = 40, 200
QUICK_TRIES = 12
HELLO_MS = 800
TILT_MS = 50
WORRIED_MS = 3000
GIVE_UP_MS = 6000
MOST_WAITING = 8


class Link:
    def __init__(self) -> None:
        self.public_key = times_secret(BASE_POINT)
        self.address = self.public_key[:4]
        self.server_key = self.shared_secret = b""
        self.sent_flags = self.heard_ms = self.cue_ms = self.cue_length_ms = 0
        self.leave()

    def leave(self) -> None:
        # A new nonce means a new key, so nothing recorded earlier will be believed.
        self.nonce = getrandbits(30)
        self.session_key = b""
        self.mode = self.glyph = self.order_flags = self.counter = self.due_ms = self.tries = 0
        self.sequence = 1
        self.owes_reply = False
        self.waiting: list[tuple[int, int]] = []

    def tag(self, kind: bytes, body: bytes) -> bytes:
        return encrypt(self.session_key, kind + body)[:4]

    def masked(self, body: bytes, tag: bytes) -> bytes:
        """Hides a body from listeners. Doing it again brings the body back."""
        mask = encrypt(self.session_key, b"M" + tag)
        return bytes(byte ^ mask[index] for index, byte in enumerate(body))

    def hear(self, packet: bytes, now_ms: int) -> None:
        if packet[1:5] != self.address:
            return
        if not self.session_key:
            if len(packet) == OFFER_BYTES and packet[5:9] == struct.pack("<I", self.nonce):
                self.accept_offer(packet[5:13], packet[13:])
                self.heard_ms = now_ms
        elif len(packet) == ORDER_BYTES:
            order = self.masked(packet[5:-4], packet[-4:])
            if packet[-4:] == self.tag(b"O", order):
                self.obey(order, now_ms)

    def accept_offer(self, nonces: bytes, server_key: bytes) -> None:
        if server_key != self.server_key:
            self.server_key, self.shared_secret = server_key, times_secret(server_key)
        self.session_key = encrypt(self.shared_secret, nonces)
        self.due_ms = 0

    def obey(self, order: bytes, now_ms: int) -> None:
        counter, acknowledged = struct.unpack_from("<IB", order)
        if counter <= self.counter:
            return
        self.counter, self.heard_ms = counter, now_ms
        self.mode, self.glyph, self.order_flags = order[5:8]
        self.cue_ms, self.cue_length_ms = struct.unpack_from("<iH", order, 8)
        if self.waiting and acknowledged == self.sequence:
            self.waiting.pop(0)
            self.sequence = (self.sequence + 1) % 256
            self.tries = self.due_ms = 0
        if self.order_flags & WANTS_REPLY:
            self.owes_reply = True
        if self.mode == RELEASED:
            self.leave()

    def tell(self, code: int, happened_ms: int) -> None:
        if not self.waiting:
            self.tries = self.due_ms = 0
        if len(self.waiting) < MOST_WAITING:
            self.waiting.append((code, happened_ms))

    def speak(self, now_ms: int, flags: int, tilt_x: int, tilt_y: int) -> None:
        """Sends at most one packet, by cable and by radio. Call it at every sample."""
        silence_ms = now_ms - self.heard_ms
        if self.session_key and silence_ms > GIVE_UP_MS:
            self.leave()
        # The radio cannot tell when two boards talk at once, so every wait is a random one.
        if self.session_key and (self.waiting or not self.counter):
            wait_ms = RESEND_MS if self.tries < QUICK_TRIES else SLOW_RESEND_MS
        elif self.mode == BRUSH:
            wait_ms = TILT_MS
        elif not self.session_key or silence_ms > WORRIED_MS:
            wait_ms = HELLO_MS
        else:
            wait_ms = 0
        if self.owes_reply or flags != self.sent_flags or (wait_ms and now_ms >= self.due_ms):
            self.owes_reply, self.sent_flags = False, flags
            self.tries += 1
            self.due_ms = now_ms + wait_ms + randrange(50 + wait_ms // 4)
            packet = self.packet(now_ms, flags, tilt_x, tilt_y)
            radio.send_bytes(packet)
            write_line(packet, 0)

    def packet(self, now_ms: int, flags: int, tilt_x: int, tilt_y: int) -> bytes:
        if not self.session_key:
            return b"H" + struct.pack("<BBI", PROTOCOL_VERSION, flags, self.nonce) + self.public_key
        code, happened_ms = self.waiting[0] if self.waiting else (0, now_ms)
        age_ms = min(now_ms - happened_ms, 65535)
        body = struct.pack("<IHBH", now_ms, self.counter % 65536, self.sequence, age_ms)
        body += struct.pack("<BBbb", code, flags, tilt_x, tilt_y)
        tag = self.tag(b"R", body)
        return b"R" + self.address + self.masked(body, tag) + tag
