"""One alarm is set for the earliest timer in the database. While nothing is due, nothing is asked."""

import asyncio
import logging
import time
from collections.abc import Callable

import discord

from bot.delivery import discord_api
from bot.delivery.membership import Membership
from bot.service.core.context import Context
from bot.service.playing import clock
from bot.service.upkeep import posts, privacy, servers

log = logging.getLogger(__name__)

BATCH = 100
RETRY_SECONDS = 60


class Timers:
    def __init__(self, context: Context, fired: Callable[[], None]) -> None:
        self.context, self.fired = context, fired
        self.task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._again = False
        self._closed = False
        self.membership = Membership(context)
        # No timer fires while a shard is in either: nobody can give an order, or the bot's servers are not known.
        self._down: set[int] = set()
        self._logging_in = set(context.db.shards.ids)
        self._up_at = time.monotonic()

    def shard_down(self, shard: int) -> None:
        self._down.add(shard)

    def shard_up(self, shard: int) -> None:
        if shard in self._down:
            self._down.remove(shard)
            self._restart()

    def shard_logging_in(self, shard: int) -> None:
        self._logging_in.add(shard)
        self._down.discard(shard)
        self.membership.logging_in(shard)

    def shard_ready(self, shard: int) -> None:
        self._logging_in.discard(shard)
        self._restart()

    def _restart(self) -> None:
        self._up_at = time.monotonic()
        self.check()

    @property
    def _held(self) -> bool:
        return bool(self._closed or self._down or self._logging_in)

    def check(self) -> None:
        self._again = True
        if not self._closed and (self.task is None or self.task.done()):
            self.task = asyncio.create_task(self._run())

    def close(self) -> None:
        self._closed = True
        self._set_alarm(None)

    def _set_alarm(self, due: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if due is not None and not self._closed:
            delay = due - discord.utils.utcnow().timestamp()
            self._alarm = asyncio.get_running_loop().call_later(max(delay, 0.01), self.check)

    async def _run(self) -> None:
        while self._again and not self._held:
            self._again = False
            try:
                if not self.membership.stored:
                    await self.membership.store()
                    self.fired()
                self._set_alarm(await self._fire_due())
            except Exception:
                log.exception("The timers could not be read")
                self._set_alarm(discord_api.now() + RETRY_SECONDS)

    async def _fire_due(self) -> int | None:
        """Fire what is due, and give the time to look again. One timer that fails does not hold up the rest."""
        retry = None
        for kind, subject, _, due in await posts.next_timers(self.context, BATCH):
            if due > discord_api.now() or self._held or not self.membership.stored:
                return min(due, retry or due)
            try:
                if kind == "purge":
                    await servers.purge(self.context, subject)
                elif kind == "forget":
                    await privacy.delete_next(self.context, subject, discord_api.now())
                else:
                    # Counted back from now, since the machine's clock may have been set since.
                    up_since = int(discord.utils.utcnow().timestamp() - (time.monotonic() - self._up_at))
                    await clock.timer_due(self.context, subject, discord_api.now(), up_since)
            except Exception:
                log.exception("The timer of %s %s failed", kind, subject)
                retry = discord_api.now() + RETRY_SECONDS
            else:
                self._again = True
                self.fired()
        return retry
