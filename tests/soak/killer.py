"""Choosing when the bot dies, and counting what each death left in doubt."""

import asyncio
import contextlib
import signal
import time
from collections import Counter

from tests.soak.runs import reported
from tests.soak.tables import is_tracker

LATENCY = 0.06  # The most that a send spends on its way, in each direction.
MOMENTS = {"any moment": 6, "start-up": 1, "before a send": 2, "after a send": 4, "inside a long post": 3}
MOMENTS |= {"after a tracker": 2, "as deadlines fall": 5, "inside a run": 5}
SERVER_LIST = 2.2  # No timer fires until discord.py has waited 2 seconds for more servers.
_LONG = 4500  # A message this full is nearly always followed by more of the same post.


class Killer:
    def __init__(self, standin, rng):
        self.standin, self.rng = standin, rng
        self.counts = Counter()
        self._bot = self._moment = None
        self._dead = asyncio.Event()
        self._unanswered = {}  # Each message that is in a channel, and when the bot will be told so.
        self._seen = 0
        standin.set_latency(before=self._before_send, after=self._after_send)

    def _strike(self):
        self._bot.send_signal(signal.SIGKILL)
        now, self._moment = time.perf_counter(), None
        self._in_doubt = [message for message, told in self._unanswered.items() if told > now]
        self._dead.set()

    def _before_send(self):
        if self._moment == "before a send":
            self._strike()
        return self.rng.uniform(0, LATENCY)

    def _after_send(self):
        delay = self.rng.uniform(0.001, LATENCY)
        message = next(reversed(self.standin.world.messages.values()), None)
        if message is None or message.id <= self._seen:
            return delay
        self._seen, self._unanswered[message] = message.id, time.perf_counter() + delay
        wanted = {"after a tracker": is_tracker(message), "inside a long post": len(message.text) > _LONG}
        if self._moment == "after a send" or wanted.get(self._moment):
            self._strike()
        return delay

    async def end_one_life(self, bot):
        rng, standin = self.rng, self.standin
        self._bot, self._unanswered = bot, {}
        self._dead.clear()
        (moment,) = rng.choices(list(MOMENTS), list(MOMENTS.values()))
        if moment == "start-up":
            # From the first request, which takes in migrating, syncing and sending what the last life owed.
            asked = standin.count("me")
            await standin.until(lambda: standin.count("me") > asked or bot.returncode is not None, wait=120, every=0.02)
            await asyncio.sleep(rng.uniform(0, 0.3))
        else:
            await bot.ready(120)
            if rng.random() < 0.3:
                standin.fail("send", after=True, **rng.choice([{"drop": True}, {"status": 502}, {"status": 503}]))
                self.counts["answers to sends withheld"] += 1
            await asyncio.sleep(rng.uniform(0, 0.8))
        if moment == "as deadlines fall":
            await asyncio.sleep(SERVER_LIST)
            # They fall on whole seconds. This takes in the roll, its commit and its post.
            await asyncio.sleep(2 - time.time() % 1 + rng.uniform(0, 0.05))
            self.counts["kills as deadlines fall"] += 1
        elif moment == "inside a run":
            rolls = rng.randint(1, 6)
            with contextlib.suppress(TimeoutError):
                await standin.until(lambda: len(reported(bot.output)) >= rolls, wait=SERVER_LIST + 2)
            # This takes in the roll and its commit.
            await asyncio.sleep(rng.uniform(0, 0.02))
        elif moment not in ("start-up", "any moment"):
            self._moment = moment
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._dead.wait(), 1.5)
        if not self._dead.is_set():
            self._strike()
        if await bot.exited() != -signal.SIGKILL:
            raise RuntimeError(f"The bot ended by itself:\n{bot.output[-4000:]}")
        await self._outage()

    async def _outage(self):
        await asyncio.sleep(2 * LATENCY)
        forgotten = self.rng.random() < 0.5
        if forgotten:
            self.standin.forget_nonces()
        self.counts["kills"] += 1
        self.counts["kills after which Discord forgot every nonce"] += forgotten
        for message in self._in_doubt:
            kind = "trackers" if is_tracker(message) else "messages of posts"
            self.counts[f"{kind} stored but unanswered at a kill"] += 1
            self.counts[f"{kind} stored but unanswered, nonce then forgotten"] += forgotten
            self.counts["messages unanswered inside a long post"] += kind != "trackers" and len(message.text) > _LONG
