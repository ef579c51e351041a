"""An ended fight's log follows its closing post in messages of its own, so that no post waits for it."""

import logging
from collections.abc import AsyncIterator

import discord

from bot.delivery import discord_api, logs
from bot.render.markup import Markup
from bot.render.pages import File, Message
from bot.service.core.context import Context, Unavailable
from bot.service.upkeep import posts
from bot.service.upkeep.posts import OwedLog

log = logging.getLogger(__name__)

MOST_FILES, MOST_BYTES = 10, 8 * 2**20  # In one message. A single file may be larger.
MOST_BUILDS = 5  # A build that ends the process, as by using all its memory, is begun again at each start.


class _Failed(Exception):
    """The channel will not be getting the log."""


class ClosingLogs:
    def __init__(self, client: discord.Client, context: Context, markup: Markup) -> None:
        self.client, self.context, self.markup = client, context, markup

    async def drain(self, channel: discord.PartialMessageable, guild: int, *, in_doubt: bool) -> None:
        """`in_doubt` says that the first message may have gone out already, before a crash or a lost answer."""
        for owed in await posts.logs_owed(self.context, guild, channel.id):
            sent = await discord_api.own_messages(self.client, channel, owed.at, owed.last_message) if in_doubt else []
            await self._deliver(channel, owed, sent)
            await posts.mark_log(self.context, owed, done=True)
            in_doubt = False

    async def _deliver(self, channel: discord.PartialMessageable, owed: OwedLog, sent: list[discord.Message]) -> None:
        # The seed tells two fights apart. A name may not, and AutoMod may object to it.
        fight = f"the fight whose seed begins `{owed.seed[:8]}`"
        caption, apology = (
            f"The log of {fight}.",
            f"I could not attach the log of {fight}. Use {self.markup('⟦init log⟧')}.",
        )
        if any(each.content == apology for each in sent):
            return
        for each in sent:
            if each.content == caption:
                owed.files_sent, owed.last_message = owed.files_sent + len(each.attachments), each.id
        nonce = f"f{owed.encounter}.{owed.at % 10_000}."
        try:
            async for files in self._batches(owed):
                owed.builds = 0
                await posts.mark_log(self.context, owed)
                message = await discord_api.offer(
                    self.client, channel, Message(caption, files=files), f"{nonce}{owed.files_sent}"
                )
                if message == "refused":
                    raise _Failed
                owed.files_sent, owed.last_message = owed.files_sent + len(files), message or owed.last_message
                await posts.mark_log(self.context, owed)
        except _Failed:
            await discord_api.offer(self.client, channel, Message(apology), nonce)

    async def _batches(self, owed: OwedLog) -> AsyncIterator[list[File]]:
        """Yield the files that are still to send, a message's worth at a time."""
        if owed.builds >= MOST_BUILDS:
            log.error("The log of encounter %s is given up, after %d tries to build it", owed.encounter, owed.builds)
            raise _Failed
        owed.builds += 1
        await posts.mark_log(self.context, owed)
        batch: list[File] = []
        skip = owed.files_sent
        try:
            async for file in logs.closing_files(self.context, owed.encounter):
                if skip:
                    skip -= 1
                    continue
                if batch and (len(batch) == MOST_FILES or sum(len(each.data) for each in (*batch, file)) > MOST_BYTES):
                    yield batch
                    batch = []
                batch.append(file)
        except Unavailable:
            raise
        except Exception:
            log.exception("The log of encounter %s could not be built", owed.encounter)
            raise _Failed from None
        if batch:
            yield batch
