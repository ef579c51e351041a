"""Sharing fights among worker processes, which last only as long as the question."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from msgspec import json

from bot.odds.simulate import Result, Scenario
from bot.odds.summary import Odds
from bot.odds.worker import Share
from bot.text import Refusal

MOST_WAITING = 8  # Servers. The last is still answered within Discord's 15 minutes.
FIGHTS_A_WORKER = 25  # Fewer are not worth a process.

_ROOT = Path(__file__).parents[2]
_STOPPED = "The odds were stopped before they were done. Nothing has changed. Ask again."


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


async def _next_result(process: Process) -> Result:
    assert process.stdout
    line = await process.stdout.readline()
    if not line.endswith(b"\n"):
        raise Refusal(_STOPPED)
    return json.decode(line, type=Result)


class Workers:
    def __init__(self, size: int | None = None) -> None:
        self.size = size or cores()
        self.processes: set[Process] = set()
        self._servers: set[int] = set()
        self._turn = asyncio.Lock()
        self._closed = False

    @asynccontextmanager
    async def turn(self, server: int) -> AsyncIterator[None]:
        """One question uses every core, so other servers' wait for it."""
        if server in self._servers:
            raise Refusal("I am already working out odds for this server. Ask again once that answer has come.")
        if len(self._servers) >= MOST_WAITING:
            raise Refusal("Too many servers are waiting for odds. Ask again in a minute.")
        self._servers.add(server)
        try:
            async with self._turn:
                yield
        finally:
            self._servers.remove(server)

    async def _start(self, share: Share, started: list[Process]) -> None:
        # Not multiprocessing, whose workers would import the whole bot. In its own session, Ctrl-C passes it by.
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "bot.odds.worker", stdin=PIPE, stdout=PIPE, cwd=_ROOT, start_new_session=True
        )
        started.append(process)
        self.processes.add(process)
        if self._closed:
            raise Refusal(_STOPPED)
        assert process.stdin
        process.stdin.write(json.encode(share) + b"\n")

    async def play(
        self,
        scenario: Scenario,
        fights: int,
        *,
        seed: int = 0,
        seconds: float | None = None,
        enough: Callable[[Odds], object] = lambda _: False,
    ) -> Odds:
        """Fights are counted in order, so the answer does not depend on the number of workers."""
        odds, size = Odds(scenario.characters), min(self.size, -(-fights // FIGHTS_A_WORKER))
        started: list[Process] = []
        try:
            for first in range(size):
                await self._start(Share(scenario, seed, (first, fights, size)), started)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    for number in range(fights):
                        odds.add(await _next_result(started[number % size]))
                        if enough(odds):
                            break
        finally:
            for process in started:
                _kill(process)
            await asyncio.gather(*(process.communicate() for process in started))
            self.processes.difference_update(started)
        return odds

    def close(self) -> None:
        self._closed = True
        for process in self.processes:
            _kill(process)
