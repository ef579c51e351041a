"""A fight's log, as files for Discord."""

import asyncio
from collections.abc import AsyncIterator

from bot.render.pages import File, Message
from bot.render.transcript import Format, log_file
from bot.service import record
from bot.service.context import Caller, Context


async def log_reply(context: Context, caller: Caller, form: Format, fight: str | None) -> list[Message]:
    log = await record.log(context, caller, fight)
    copy = "the GM's copy, with every secret" if log.view.viewer.gm else "the log as you may see it"
    return [Message(f"Here is {copy}.", files=[await asyncio.to_thread(log_file, log, form)])]


async def closing_files(context: Context, encounter: int) -> AsyncIterator[File]:
    """The transcript and the JSON log of an ended fight, as the channel may see them."""
    log = await record.public_log(context, encounter)
    for form in ("markdown", "json"):
        yield await asyncio.to_thread(log_file, log, form)
