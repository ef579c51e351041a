"""One person's flood of commands must not slow other tables."""

import asyncio
from weakref import WeakValueDictionary

WINDOW = 60


class FloodGate:
    """This counts each person's commands in the current minute, and lets them through one at a time."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._minute = 0
        self._counts: dict[tuple[int, bool], int] = {}
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def admits(self, user: int, now: int, *, typing: bool = False) -> bool:
        """Autocomplete is `typing`: it comes with every key, so it has a larger allowance of its own."""
        if now // WINDOW != self._minute:
            self._minute, self._counts = now // WINDOW, {}
        count = self._counts[user, typing] = self._counts.get((user, typing), 0) + 1
        return count <= self.per_minute * (5 if typing else 1)

    def turn(self, user: int) -> asyncio.Lock:
        """Hold this while working for someone. Others then wait behind one of their commands, not all of them."""
        return self._turns.setdefault(user, asyncio.Lock())
