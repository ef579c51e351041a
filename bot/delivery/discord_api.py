"""These functions send to Discord, and say what its errors mean."""

import io
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, Literal

import aiohttp
import discord

from bot.render.pages import Message
from bot.table_state import Trouble

log = logging.getLogger(__name__)

Outcome = Trouble | Literal["later", "rejected"]


class EmbedsDropped(Exception):
    """Without Embed Links, Discord takes a message that has other content, and leaves out its embeds."""


FAILURES = (EmbedsDropped, discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

UNKNOWN_MESSAGE = 10008
NO_ACCESS = 50001
NO_PERMISSION = 50013
ARCHIVED = 50083
UPLOADS_LIMITED = 400001

_CODES: dict[int, Outcome] = {
    10003: "gone",
    10004: "access",
    NO_ACCESS: "access",
    NO_PERMISSION: "permissions",
    160005: "locked",
    160006: "later",  # Too many active threads.
    20028: "later",
    20029: "later",
    30046: "later",
    40004: "later",  # Sending is switched off for a while.
    160007: "later",
    ARCHIVED: "locked",  # By the time that this is asked, waking the thread has not helped.
    200000: "rejected",  # AutoMod and the link filter answer 403 or 400, but the next post may be fine.
    240000: "rejected",
    UPLOADS_LIMITED: "rejected",
}
_CLOCK_SLACK = 600
_MOST_HISTORY = 2000
_MOST_MENTIONS = 100


def outcome(error: BaseException) -> Outcome:
    if isinstance(error, EmbedsDropped):
        return "permissions"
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


def _allowed(users: list[int]) -> discord.AllowedMentions:
    allowed = [discord.Object(user) for user in users[:_MOST_MENTIONS]]
    return discord.AllowedMentions(everyone=False, roles=False, users=allowed or False, replied_user=False)


def arguments(message: Message) -> dict[str, Any]:
    """Give the arguments for any of discord.py's sends. Only the users in `pings` are notified.

    A mention that is not allowed can show as @unknown-user, so a message with no pings allows its own, silently.
    """
    people = message.pings or message.people()
    given = {
        "content": message.full_content(),
        "embeds": message.embeds,
        "view": message.buttons,
        "files": files_of(message),
        "silent": bool(people and not message.pings),
    }
    return {name: value for name, value in given.items() if value} | {"allowed_mentions": _allowed(people)}


def edit_arguments(message: Message) -> dict[str, Any]:
    """Give the arguments for any of discord.py's edits, which notify nobody."""
    content, allowed = message.full_content(), _allowed(message.people())
    return {"content": content, "embeds": message.embeds, "view": message.buttons, "allowed_mentions": allowed}


async def own_messages(
    client: discord.Client, channel: discord.PartialMessageable, since: int, after: int | None = None
) -> list[discord.Message]:
    """Fetch what the bot has sent to a channel since a time, and after a message."""
    start = discord.utils.time_snowflake(datetime.fromtimestamp(since - _CLOCK_SLACK, UTC))
    history = channel.history(limit=_MOST_HISTORY, after=discord.Object(max(start, after or 0)))
    return [message async for message in history if message.author == client.user]


async def _show(
    client: discord.Client, channel: int, message: Message, request: Callable[[], Awaitable[discord.Message]]
) -> int:
    """Make a request, once more if its thread has to be unarchived, and check that all of the message is shown."""
    try:
        shown = await request()
    except discord.HTTPException as error:
        if error.code != ARCHIVED:
            raise
        if isinstance(thread := await client.fetch_channel(channel), discord.Thread):
            await thread.edit(archived=False)
        shown = await request()
    if message.embeds and not (shown.embeds or shown.flags.suppress_embeds):
        raise EmbedsDropped("Discord left out a message's embeds, as it does without Embed Links")
    return shown.id


async def send(client: discord.Client, channel: discord.PartialMessageable, message: Message, nonce: str) -> int:
    # The arguments are made for each try, since a file can be read only once.
    return await _show(client, channel.id, message, lambda: channel.send(**arguments(message), nonce=nonce))


async def edit(client: discord.Client, channel: discord.PartialMessageable, target: int, message: Message) -> bool:
    """Edit a message, and give False if it has been deleted."""
    try:
        request = partial(channel.get_partial_message(target).edit, **edit_arguments(message))
        await _show(client, channel.id, message, request)
    except discord.HTTPException as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return False
    return True


async def offer(
    client: discord.Client, channel: discord.PartialMessageable, message: Message, nonce: str
) -> int | Literal["refused"] | None:
    """Send a message that Discord may never take. Give its id, or None if it was sent before and is deleted."""
    try:
        return await send(client, channel, message, nonce)
    except discord.HTTPException as error:
        if error.code == UNKNOWN_MESSAGE:
            return None
        if message.files and (error.code == NO_PERMISSION or outcome(error) == "rejected"):
            log.warning("Discord refused a message with files in channel %s: %s", channel.id, error)
        elif outcome(error) == "rejected":
            log.error("Discord rejected a message in channel %s: %s", channel.id, error)
        else:
            raise
        return "refused"
