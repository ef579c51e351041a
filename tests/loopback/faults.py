"""Trouble on demand: errors, dropped connections, latency and rate limits."""

import asyncio
from dataclasses import dataclass

from tests.loopback.world import ApiError


@dataclass(slots=True, eq=False)
class Fault:
    route: str
    channel_id: int | None
    code: int
    status: int | None
    retry_after: float
    after: bool  # The request takes effect first, though the bot never learns that.
    drop: bool  # The connection is cut in place of an answer.
    times: int  # How many more requests it will strike.

    def error(self):
        return ApiError(self.code, status=self.status, retry_after=self.retry_after)


class Faults:
    def __init__(self):
        self.pending = []
        self.latency_before = self.latency_after = 0
        self.rate = None
        self._windows = {}

    def take(self, route, channel_id):
        for fault in self.pending:
            if fault.times > 0 and fault.route == route and fault.channel_id in (None, channel_id):
                fault.times -= 1
                if not fault.times:
                    self.pending.remove(fault)
                return fault
        return None

    def spend(self, route, channel_id, now):
        """Count a request against the rate of its route and channel, and give the headers that announce it."""
        limit, seconds = self.rate
        ends, used = self._windows.get((route, channel_id), (now, 0))
        if now >= ends:
            ends, used = now + seconds, 0
        # Rounded up, so that a client that waits this long is never early.
        reset_after = round(ends - now + 0.001, 3)
        if used >= limit:
            raise ApiError(status=429, text="You are being rate limited.", retry_after=reset_after)
        self._windows[route, channel_id] = (ends, used + 1)
        return {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(limit - used - 1),
            "X-RateLimit-Reset-After": str(reset_after),
        }


async def pause(latency):
    if latency:
        await asyncio.sleep(latency() if callable(latency) else latency)
