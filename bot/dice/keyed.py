"""Dice whose faces depend only on a seed, a key and the number of sides."""

import hashlib
import hmac
import secrets
from collections.abc import Callable

Dice = Callable[[str, int], int]


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def keyed_dice(seed: str) -> Dice:
    def face(key: str, sides: int) -> int:
        digest = hmac.digest(seed.encode(), f"{key}|{sides}".encode(), "sha256")
        return int.from_bytes(digest) % sides + 1

    return face
