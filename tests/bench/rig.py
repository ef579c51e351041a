"""A bot process with a stand-in and a database of its own."""

import asyncio
import contextlib
import os
import signal
import sqlite3
import tempfile
from pathlib import Path

from bot.config import Config, DatabaseConfig
from bot.hosting.upkeep import copy_database
from tests.loopback import FLOOR, StandIn, launch
from tests.support import postgres

CHANNELS_A_SERVER = 10
# For the rows that play one table faster than people can. Commands are still counted.
UNLIMITED = {"FIRSTSWING_LIMITS__COMMANDS_PER_MINUTE": 1_000_000}


class BenchError(Exception):
    """The bot did not do what was being timed."""


class Skipped(Exception):
    """The run needs something that is not here."""


def checked(reply):
    if not reply.finished or reply.text.startswith("❌"):
        raise BenchError(f"A command failed: {reply!r}")
    return reply


class Rig:
    def __init__(self, standin, folder, postgres_url):
        self.standin, self.folder, self.postgres_url = standin, folder, postgres_url
        self.path = folder / "firstswing.db"
        self.process = None
        self._guild = None
        self._settings = {}

    def new_channel(self):
        if self._guild is None or len(self._guild.channels) == CHANNELS_A_SERVER:
            self._guild = self.standin.add_guild()
        return self.standin.add_channel(self._guild)

    async def copy_to_postgres(self):
        """As a host would. From now on the bot runs there, and `value` and `settled` are of no use."""
        config = Config.model_construct(database=DatabaseConfig(url=f"sqlite:///{self.path}"))
        await copy_database(config, self.postgres_url)
        self._settings = {"FIRSTSWING_DATABASE__URL": self.postgres_url}

    @contextlib.asynccontextmanager
    async def running(self, *, floor=False, env=None):
        settings = {name: None for name in os.environ if name.startswith("FIRSTSWING_")}
        # Its players answer a new round at once, which a person could not.
        settings |= {"FIRSTSWING_LIMITS__CROSSING_SECONDS": 0}
        settings |= {"FLOOR_DATABASE": self.postgres_url or self.path} | self._settings | (env or {})
        command = FLOOR if floor else ["firstswing"]
        async with launch(self.standin, command, env=settings, cwd=self.folder) as self.process:
            yield self
            if "Traceback" in self.process.output:
                raise BenchError(f"The bot logged an error:\n{self.process.output[-4000:]}")

    @contextlib.asynccontextmanager
    async def alone(self, other):
        """Freeze `other`, so that its leftover tracker edits take no processor time from this one."""
        other.process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(1)
            yield
        finally:
            other.process.send_signal(signal.SIGCONT)

    def connect(self):
        return contextlib.closing(sqlite3.connect(self.path))

    def value(self, query):
        with self.connect() as database:
            return database.execute(query).fetchone()[0]

    async def settled(self, wait=60, channel=None):
        """Wait until no post or tracker is owed, in any channel or in that one."""
        there = f"channel_id = {channel.id}" if channel else "TRUE"
        owed = (
            f"SELECT EXISTS (SELECT 1 FROM outbox WHERE {there})"
            f" OR EXISTS (SELECT 1 FROM encounters WHERE tracker_stale AND {there})"
        )
        await self.standin.until(lambda: not self.value(owed), wait=wait, every=0.05)

    def cpu_seconds(self):
        """Of all its threads."""
        if self.process.returncode is not None:
            raise BenchError(f"The bot exited with {self.process.returncode}:\n{self.process.output[-4000:]}")
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


@contextlib.asynccontextmanager
async def rig(parent, *, on_postgres=False, **discord):
    if on_postgres and not postgres.SERVER:
        raise Skipped("TEST_POSTGRES_URL is not set")
    with tempfile.TemporaryDirectory(prefix="firstswing-bench-", dir=parent) as folder:
        async with (
            StandIn(**discord) as standin,
            postgres.new_database() if on_postgres else contextlib.nullcontext() as url,
        ):
            yield Rig(standin, Path(folder), url)
