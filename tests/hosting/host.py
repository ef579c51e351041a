"""Running the real `firstswing` against the stand-in, and a small fight to play on it."""

import asyncio
import json
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner
from sqlalchemy import NullPool, text
from sqlalchemy.ext.asyncio import create_async_engine

from bot.cli import main
from tests.loopback import StandIn, launch

GM, PLAYER = 1001, 1002
WAIT = 60


@dataclass
class Host:
    standin: StandIn
    folder: Path
    program: str = "firstswing"

    def start(self, url=None, *, env=None, **options):
        settings = {"FIRSTSWING_DATABASE__URL": url, "FIRSTSWING_LIMITS__TRACKER_SECONDS": 0}
        settings |= {"FIRSTSWING_LIMITS__CROSSING_SECONDS": 0} | (env or {})
        return launch(self.standin, [self.program], cwd=self.folder, env=settings, wait=WAIT, **options)

    async def fails(self, url=None, **options):
        """The exit status and output of a start that must not last."""
        async with self.start(url, ready=False, **options) as bot:
            status = await bot.exited(WAIT)
        assert "Traceback" not in bot.output, bot.output
        return status, bot.output

    async def do(self, channel, user, command, /, **options):
        reply = await self.standin.slash(channel, user, command, wait=WAIT, **options)
        assert reply.finished and not reply.text.startswith("❌"), reply
        return reply

    async def posted(self, channel, words):
        return await self.standin.until(lambda: saying(channel, words), wait=WAIT)

    async def open_fight(self, channel, **options):
        """Up to the call for the first orders, with the tracker pinned."""
        await self.do(channel, GM, "init start", name="Crypt", **options)
        await self.do(channel, PLAYER, "init join", name="Able", hp=500, weapon="long sword")
        await self.do(channel, GM, "gm add", name="Ogre", hd="4", hp=500)
        await self.do(channel, GM, "init begin", surprised="none")
        await self.posted(channel, f"<@{PLAYER}>")
        await self.standin.until(lambda: channel.pins, wait=WAIT)

    async def give_orders(self, channel):
        await self.do(channel, PLAYER, "init declare", action="attack", target="Ogre")
        await self.do(channel, GM, "init declare", who="Ogre", action="attack", target="Able")

    async def play_round(self, channel, number):
        await self.give_orders(channel)
        return await self.posted(channel, results(number))

    async def log(self, channel):
        reply = await self.do(channel, GM, "init log", format="json")
        return json.loads(reply.files["log.json"])


def results(number):
    return f"Round {number} · Results"


def saying(channel, words):
    return [message for message in channel.posts if words in message.text]


async def upkeep(*arguments):
    """A subcommand that needs no token, in this process. On a thread, since it runs its own event loop."""
    assert {"check", "backup", "copy-db"} & set(arguments)
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, arguments)), catch_exceptions=False)


async def sql(url, statement):
    engine = create_async_engine(url, poolclass=NullPool)
    async with engine.begin() as connection:
        result = await connection.execute(text(statement))
        return [tuple(row) for row in result] if result.returns_rows else None
