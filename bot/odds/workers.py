"""Sharing fights among worker processes, which last only as long as the question."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import loky
from msgspec import json

from bot.odds.prepare import Setup
from bot.odds.simulate import Result
from bot.odds.summary import Odds, Report
from bot.odds.worker import Prepared, Share
from bot.text import Refusal

MOST_WAITING = 8  # Servers. The last is still answered within Discord's 15 minutes.
FIGHTS_A_WORKER = 25  # Fewer are not worth a process.

_ROOT = Path(__file__).parents[2]
_COMMAND = (sys.executable, "-m", "bot.odds.worker")
_LONGEST_LINE = 2**24  # The first may list every spell and note of 300 figures.
_STOPPED = "The odds were stopped before they were done. Nothing has changed. Ask again."


def _kill(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


async def _next_line(process: Process) -> bytes:
    assert process.stdout
    line = await process.stdout.readline()
    if not line.endswith(b"\n"):
        raise Refusal(_STOPPED)
    return line


async def _prepared(process: Process) -> Prepared:
    answer: Prepared | str = json.decode(await _next_line(process), type=Prepared | str)
    if isinstance(answer, str):
        raise Refusal(answer)
    return answer


class Workers:
    def __init__(self, size: int | None = None) -> None:
        self.size = size or loky.cpu_count()  # Unlike os.cpu_count, it keeps to a container's quota.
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
            *_COMMAND, stdin=PIPE, stdout=PIPE, limit=_LONGEST_LINE, cwd=_ROOT, start_new_session=True
        )
        started.append(process)
        self.processes.add(process)
        if self._closed:
            raise Refusal(_STOPPED)
        assert process.stdin
        process.stdin.write(pickle.dumps(share))

    async def play(
        self,
        setup: Setup,
        fights: int,
        *,
        seed: int = 0,
        seconds: float | None = None,
        enough: Callable[[Odds], object] = lambda _: False,
    ) -> Report:
        """Fights are counted in order, so the answer does not depend on the number of workers.

        Each worker prepares the fight for itself, within the `seconds`, since a big one would hold up the event loop.
        """
        report, size = Report(Odds({}), fights, [], []), min(self.size, -(-fights // FIGHTS_A_WORKER))
        started: list[Process] = []
        try:
            for first in range(size):
                await self._start(Share(setup, seed, range(first, fights, size)), started)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    prepared, *_ = [await _prepared(process) for process in started]
                    report = Report(
                        Odds(prepared.characters), fights, prepared.assumed, prepared.unplayed, prepared.warning
                    )
                    for number in range(fights):
                        report.odds.add(json.decode(await _next_line(started[number % size]), type=Result))
                        if enough(report.odds):
                            break
        finally:
            for process in started:
                _kill(process)
            await asyncio.gather(*(process.communicate() for process in started))
            self.processes.difference_update(started)
        return report

    def close(self) -> None:
        self._closed = True
        for process in self.processes:
            _kill(process)
