"""Key agreement and sealing: X25519, then single-block AES, which the chip has in hardware."""

import hmac

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

BLOCK_BYTES = 16
TAG_BYTES = 4


class SealingKey:
    """A keyed function of one block. Messages are never longer, so they need no chaining."""

    def __init__(self, secret: bytes) -> None:
        self._aes = Cipher(algorithms.AES(secret[:BLOCK_BYTES]), modes.ECB()).encryptor()

    def seal(self, kind: bytes, body: bytes) -> bytes:
        """The body, hidden, and then its tag. The tag also picks the mask, as in AES-SIV."""
        tag = self._encrypt(kind + body)[:TAG_BYTES]
        return self._masked(body, tag) + tag

    def open(self, kind: bytes, sealed: bytes) -> bytes | None:
        body = self._masked(sealed[:-TAG_BYTES], sealed[-TAG_BYTES:])
        return body if hmac.compare_digest(self.seal(kind, body), sealed) else None

    def derive(self, nonces: bytes) -> SealingKey:
        return SealingKey(self._encrypt(nonces))

    def _masked(self, body: bytes, tag: bytes) -> bytes:
        mask = self._encrypt(b"M" + tag)[: len(body)]
        return (int.from_bytes(body) ^ int.from_bytes(mask)).to_bytes(len(body))

    def _encrypt(self, block: bytes) -> bytes:
        return self._aes.update(block.ljust(BLOCK_BYTES, b"\0"))


class HostKeys:
    def __init__(self, secret: bytes) -> None:
        self._private = X25519PrivateKey.from_private_bytes(secret)
        self._nonces_made = 0
        self.public = self._private.public_key().public_bytes_raw()

    def shared_with(self, microbit_public: bytes) -> SealingKey:
        """Raises ValueError for a key that no micro:bit could hold."""
        return SealingKey(
            self._private.exchange(X25519PublicKey.from_public_bytes(microbit_public))
        )

    def new_nonce(self) -> bytes:
        """A count will do, because the secret is new each time the server starts."""
        self._nonces_made += 1
        return self._nonces_made.to_bytes(4, "little")
