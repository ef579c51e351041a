"""Sending to Discord, and what its errors mean for us."""

import io
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

import aiohttp
import discord

from bot.render.pages import Message
from bot.rules.table import Trouble

T = TypeVar("T")
Outcome = Trouble | Literal["later", "rejected"]

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

UNKNOWN_MESSAGE = 10008
ARCHIVED = 50083

_CODES: dict[int, Outcome] = {
    10003: "gone",
    10004: "permissions",
    50001: "permissions",
    50013: "permissions",
    160005: "locked",
    160006: "later",  # Too many active threads.
    20028: "later",
    20029: "later",
    30046: "later",
    ARCHIVED: "locked",  # By the time that this is asked, waking the thread has not helped.
    200000: "rejected",  # AutoMod and the link filter answer 403 or 400, but the next post may be fine.
    240000: "rejected",
}
_CLOCK_SLACK = 600
_MOST_HISTORY = 2000


def outcome(error: BaseException) -> Outcome:
    if not isinstance(error, discord.HTTPException):
        return "later"
    if error.code in _CODES:
        return _CODES[error.code]
    if error.status == 403:
        return "permissions"
    return "later" if error.status >= 500 or error.status in (401, 408, 429) else "rejected"


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def files_of(message: Message) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in message.files]


def arguments(message: Message) -> dict[str, Any]:
    """For any of discord.py's sends. Only the users named in `pings` can be pinged."""
    users = [discord.Object(user) for user in message.pings]
    allowed = discord.AllowedMentions(everyone=False, roles=False, users=users or False, replied_user=False)
    given = {"content": message.content, "embeds": message.embeds, "view": message.buttons, "files": files_of(message)}
    return {name: value for name, value in given.items() if value} | {"allowed_mentions": allowed}


async def own_messages(
    client: discord.Client, channel: discord.PartialMessageable, since: int, after: int | None = None
) -> list[discord.Message]:
    """What the bot has sent to a channel since a time, and after a message."""
    start = discord.utils.time_snowflake(datetime.fromtimestamp(since - _CLOCK_SLACK, UTC))
    history = channel.history(limit=_MOST_HISTORY, after=discord.Object(max(start, after or 0)))
    return [message async for message in history if message.author == client.user]


async def waking(client: discord.Client, channel: int, request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and if its thread is archived, wake that and make it once more."""
    try:
        return await request()
    except discord.HTTPException as error:
        if error.code != ARCHIVED:
            raise
    await client.http.edit_channel(channel, archived=False)
    return await request()
