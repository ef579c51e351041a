"""A reply gets an interaction's answer to Discord in time, or says why Discord would not take it."""

import asyncio
import logging
from typing import Any

import discord

from bot.delivery import discord_api
from bot.render import replies
from bot.render.markup import Markup
from bot.render.pages import Message

log = logging.getLogger(__name__)

# Discord allows 3 seconds from the command to the first answer, and a busy process needs room to get one out.
DEFER_AFTER = 1.5
QUICK_UPLOAD = 256 * 1024  # More than this might not arrive within those seconds.

_UPLOADS_LIMITED = 400001
_BAD_CONTENT = (50035, 200000, 240000)  # A malformed message, AutoMod and the link filter.


def _why_rejected(error: discord.HTTPException) -> str | None:
    """Say why Discord refused the answer, or give None if a plainer message would fare no better."""
    if error.code == _UPLOADS_LIMITED:
        return (
            "Discord has limited uploads in this server, so I could not send the file. Nothing is lost. "
            "Ask again once the limit is lifted."
        )
    if error.status == 413:
        return (
            "Discord refused my answer as too large, so I could not send it. Nothing is lost. "
            "Try again, and if it goes on, tell whoever hosts me."
        )
    if error.code in _BAD_CONTENT:
        return "Discord would not take the text of my answer. ⟦init status⟧ shows where the fight stands."
    return None


class Reply:
    """This tells Discord to wait if nothing is sent in time. With `update`, it replaces the pressed message."""

    def __init__(self, interaction: discord.Interaction, markup: Markup, *, update: bool, at_once: bool) -> None:
        self._interaction, self._markup, self._update = interaction, markup, update
        self._deferral: asyncio.Task[Any] | None = None
        self._begun = False
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        wait = 0 if at_once else DEFER_AFTER - min(max(age, 0), 1.45)
        self._alarm = asyncio.get_running_loop().call_later(wait, self._defer)

    def _defer(self) -> None:
        if not (self._deferral or self._begun):
            deferring = self._interaction.response.defer(ephemeral=True, thinking=not self._update)
            self._deferral = asyncio.create_task(deferring)

    async def send(self, messages: list[Message], *, refusal: bool = False) -> bool:
        """Send the messages, and say whether Discord took them all. If it did not, the user has been told."""
        self._alarm.cancel()
        if sum(len(file.data) for file in messages[0].files) > QUICK_UPLOAD:
            self._defer()
        if self._deferral:
            await self._deferral
        try:
            for message in messages:
                await self._send_one(message, refusal=refusal)
        except discord.HTTPException as error:
            if (cause := _why_rejected(error)) is None:
                raise
            log.warning("Discord rejected the answer to interaction %s: %r", self._interaction.id, error)
            await self._send_one(replies.refusal(self._markup, cause), refusal=True)
            return False
        return True

    async def _send_one(self, message: Message, *, refusal: bool) -> None:
        interaction, deferred = self._interaction, self._deferral is not None
        if deferred and message.public and not self._begun:
            # The placeholder is private for good, so a public answer has to follow it.
            await self._send_one(Message("Done."), refusal=refusal)
        # A refusal leaves the message that was pressed as it is, to be used again.
        replaces = not refusal if self._update else deferred
        if replaces and not self._begun:
            edit = interaction.edit_original_response if deferred else interaction.response.edit_message
            await edit(**discord_api.edit_arguments(message), attachments=discord_api.files_of(message))
        else:
            send = interaction.followup.send if deferred or self._begun else interaction.response.send_message
            await send(**discord_api.arguments(message), ephemeral=not message.public)
        self._begun = True
