"""Dice whose faces depend only on a seed, a key and the number of sides."""

import hashlib
import secrets
from collections.abc import Callable

Dice = Callable[[str, int], int]


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def keyed_dice(seed: str) -> Dice:
    """HMAC-SHA256 of each key, with the seed's part hashed just once: `hmac` takes three times as long."""
    secret = seed.encode()
    secret = (hashlib.sha256(secret).digest() if len(secret) > 64 else secret).ljust(64, b"\0")
    inner, outer = (hashlib.sha256(bytes(byte ^ pad for byte in secret)) for pad in (0x36, 0x5C))

    def face(key: str, sides: int) -> int:
        first, second = inner.copy(), outer.copy()
        first.update(f"{key}|{sides}".encode())
        second.update(first.digest())
        return int.from_bytes(second.digest()) % sides + 1

    return face
