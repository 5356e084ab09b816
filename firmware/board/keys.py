"""The sums that let a board agree a secret key with the server while everyone listens."""

import struct

from firmware.board.aes import run_aes
from firmware.board.storage import read_memory

AES_UNIT = 0x4000E000
FACTORY_SECRET = 0x10000080
"""Sixteen random bytes that each chip is given at the factory (its "encryption root")."""
BASE_POINT = b"\x09"


def encrypt(key: bytes, block: bytes) -> bytes:
    """One block of AES-128, padded with zeros."""
    job = bytearray(struct.pack("16s32s", key, block))
    run_aes(job, AES_UNIT)
    return bytes(job[32:])


def times_secret(point: bytes) -> bytes:
    """X25519's ladder (RFC 7748), with a secret half the usual length to halve the wait."""
    prime = (1 << 255) - 19
    secret = int.from_bytes(read_memory(FACTORY_SECRET, 16), "little") << 3
    start = int.from_bytes(point, "little")
    low, high = (1, 0), (start, 1)
    for bit in range(130, -1, -1):
        swap = secret >> bit & 1
        (x, z), (other_x, other_z) = (high, low) if swap else (low, high)
        plus, minus = x + z, x - z
        left, right = (other_x - other_z) * plus % prime, (other_x + other_z) * minus % prime
        added = (left + right) ** 2 % prime, (left - right) ** 2 * start % prime
        plus, minus = plus * plus % prime, minus * minus % prime
        doubled = plus * minus % prime, (plus - minus) * (plus + 121665 * (plus - minus)) % prime
        low, high = (added, doubled) if swap else (doubled, added)
    # Euclid's algorithm divides x by z.
    (x, z), other_x, other_z = low, 0, prime
    while z > 1:
        times = other_z // z
        x, z, other_x, other_z = other_x - times * x, other_z - times * z, x, z
    return (x % prime).to_bytes(32, "little")
