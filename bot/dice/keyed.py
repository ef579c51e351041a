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
    keyed = hmac.new(seed.encode(), digestmod="sha256")

    def face(key: str, sides: int) -> int:
        own = keyed.copy()
        own.update(f"{key}|{sides}".encode())
        return int.from_bytes(own.digest()) % sides + 1

    return face
