"""A stand-in for Discord on loopback, for tests and benchmarks.

async with StandIn() as standin:
    channel = standin.add_channel(standin.add_guild())
    async with launch(standin, ["firstswing"], cwd=folder) as bot:
        reply = await standin.slash(channel, 1001, "init start", name="Crypt")
        await bot.kill()
"""

from tests.loopback.driver import StandIn
from tests.loopback.interactions import Reply
from tests.loopback.process import FLOOR, BotProcess, LaunchError, launch
from tests.loopback.world import Channel, Guild, Message, User

__all__ = ["FLOOR", "BotProcess", "Channel", "Guild", "LaunchError", "Message", "Reply", "StandIn", "User", "launch"]
