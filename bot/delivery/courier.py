"""A lane for each channel that is owed something, so that one channel's trouble never delays another's."""

import asyncio
import logging
from collections import deque
from dataclasses import dataclass

import discord

from bot.delivery import wire
from bot.delivery.outbox import Outbox
from bot.delivery.timers import Timers
from bot.delivery.trackers import Trackers
from bot.render.ink import Ink
from bot.service import posts
from bot.service.context import Context, Unavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 2, 5, 15, 60, 300)
# Discord allows 50 requests a second in all, and posts matter more than trackers.
TRACKER_EDITS_A_SECOND = 20
_PROBE_SECONDS = 1.0


@dataclass(slots=True)
class Lane:
    """Only a reminder of work that the database holds. It is rebuilt from there at each start."""

    guild: int
    channel: int
    posts: bool = False
    tracker: bool = False
    in_doubt: bool = False
    suspended: bool = False
    failures: int = 0
    edit_at: float | None = None
    task: asyncio.Task[None] | None = None
    alarm: asyncio.TimerHandle | None = None


def _clock() -> float:
    return discord.utils.utcnow().timestamp()


class Courier:
    def __init__(self, client: discord.Client, context: Context, ink: Ink, tracker_seconds: float) -> None:
        self.client, self.context, self.tracker_seconds = client, context, tracker_seconds
        self.outbox, self.trackers = Outbox(client, context, ink), Trackers(client, context, ink)
        self.timers = Timers(context, self.catch_up)
        self._lanes: dict[int, Lane] = {}
        self._edited: dict[int, float] = {}  # When each tracker was last edited, oldest first.
        self._turns: deque[float] = deque(maxlen=TRACKER_EDITS_A_SECOND)
        self._closing = False

    async def start(self) -> None:
        for guild, channel in await posts.channels_with_work(self.context):
            # It may have been suspended, or have been in mid-send, when the last process ended.
            self._lanes[channel] = Lane(guild, channel, posts=True, tracker=True, in_doubt=True, suspended=True)
            self._wake(self._lanes[channel])
        self.timers.start()

    def catch_up(self) -> None:
        """Act on every change that has been committed."""
        while self.context.news:
            news = self.context.news.pop()
            if news.timers:
                self.timers.check()
            if not self.context.db.shards.serves(news.guild):
                continue
            lane = self._lanes.setdefault(news.channel, Lane(news.guild, news.channel))
            lane.posts, lane.tracker = lane.posts or news.posts, True
            if not (lane.suspended or lane.failures) and (news.posts or lane.alarm is None):
                self._wake(lane)

    async def probe(self, channel: int) -> None:
        """Before a command in a suspended channel, find out whether it has been put right."""
        lane = self._lanes.get(channel)
        if lane and lane.suspended and not lane.failures:
            self._wake(lane)
            if lane.task:
                await asyncio.wait([lane.task], timeout=_PROBE_SECONDS)

    def access_changed(self, guild: int) -> None:
        for lane in list(self._lanes.values()):
            if lane.guild == guild and lane.suspended:
                self._wake(lane)

    async def channel_deleted(self, channel: int) -> None:
        await posts.set_trouble(self.context, channel, "gone", wire.now())
        self.catch_up()

    async def close(self, seconds: float) -> None:
        """Finish the sends in hand. Whatever is left is still in the database."""
        self._closing = True
        self.timers.close()
        for lane in self._lanes.values():
            if lane.alarm:
                lane.alarm.cancel()
        if tasks := [task for task in (self.timers.task, *(lane.task for lane in self._lanes.values())) if task]:
            _, unfinished = await asyncio.wait(tasks, timeout=seconds)
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)

    def _wake(self, lane: Lane) -> None:
        if lane.alarm:
            lane.alarm.cancel()
            lane.alarm = None
        if not self._closing and lane.task is None:
            lane.task = asyncio.create_task(self._run(lane))

    def _wake_in(self, lane: Lane, seconds: float) -> None:
        if not self._closing:
            lane.alarm = asyncio.get_running_loop().call_later(seconds, self._wake, lane)

    def _tracker_wait(self, lane: Lane) -> float:
        """How long until this lane may edit. Changes in the meantime share that one edit."""
        now = _clock()
        if lane.edit_at is None:
            while self._edited and next(iter(self._edited.values())) + self.tracker_seconds <= now:
                del self._edited[next(iter(self._edited))]
            if lane.channel in self._edited and (wait := self._edited[lane.channel] + self.tracker_seconds - now) > 0:
                return wait
            lane.edit_at = max(now, self._turns[0] + 1) if len(self._turns) == self._turns.maxlen else now
            self._turns.append(lane.edit_at)
        return lane.edit_at - now

    async def _work(self, lane: Lane) -> None:
        channel = self.client.get_partial_messageable(lane.channel, guild_id=lane.guild)
        while lane.posts or lane.tracker:
            # Posts go first, since only a post wakes an archived thread.
            if lane.posts:
                lane.posts = False
                await self.outbox.drain(channel, in_doubt=lane.in_doubt)
            elif not lane.suspended and (wait := self._tracker_wait(lane)) > 0.001:
                self._wake_in(lane, wait)
                return
            else:
                lane.tracker, lane.edit_at = False, None
                self._edited.pop(lane.channel, None)
                self._edited[lane.channel] = _clock()
                await self.trackers.refresh(channel, in_doubt=lane.in_doubt)
                lane.in_doubt, lane.failures = False, 0
                if lane.suspended:
                    await posts.set_trouble(self.context, lane.channel, None, wire.now())
                    lane.suspended = False
                    self.catch_up()
        del self._lanes[lane.channel]

    async def _run(self, lane: Lane) -> None:
        try:
            try:
                await self._work(lane)
            except wire.FAILURES as error:
                trouble = wire.outcome(error)
                if trouble in ("later", "rejected"):
                    raise
                log.warning("Channel %s is suspended: %s", lane.channel, error)
                lane.posts = lane.tracker = lane.suspended = True
                lane.failures = 0
                await posts.set_trouble(self.context, lane.channel, trouble, wire.now())
                self.catch_up()
                if trouble == "gone":
                    del self._lanes[lane.channel]
        except Exception as error:
            foreseen = isinstance(error, (*wire.FAILURES, Unavailable))
            log.warning("Channel %s will be retried: %r", lane.channel, error, exc_info=not foreseen)
            lane.posts = lane.tracker = lane.in_doubt = True
            self._wake_in(lane, RETRY_SECONDS[min(lane.failures, len(RETRY_SECONDS) - 1)])
            lane.failures += 1
        finally:
            lane.task = None
