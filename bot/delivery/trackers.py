"""Keeping each fight's pinned tracker current."""

import hashlib
import json
import logging
from collections.abc import Awaitable
from functools import partial

import discord

from bot.delivery import wire
from bot.render import tracker as render
from bot.render.ink import Ink
from bot.render.pages import Message
from bot.service import posts
from bot.service.context import Context
from bot.service.posts import Tracker

log = logging.getLogger(__name__)


def _digest(message: Message) -> str:
    shown = [[embed.to_dict() for embed in message.embeds], message.buttons and message.buttons.to_components()]
    return hashlib.sha256(json.dumps([message.content, shown]).encode()).hexdigest()[:16]


def _is_tracker(message: discord.Message, encounter: int) -> bool:
    items = (item for row in message.components if isinstance(row, discord.ActionRow) for item in row.children)
    return any(item.custom_id == render.status_id(encounter) for item in items)


async def _if_allowed(pinning: Awaitable[None]) -> None:
    """A fight carries on unpinned without the right to pin, or with the pins full."""
    try:
        await pinning
    except discord.HTTPException as error:
        if wire.outcome(error) == "later":
            raise


class Trackers:
    def __init__(self, client: discord.Client, context: Context, ink: Ink) -> None:
        self.client, self.context, self.ink = client, context, ink

    async def refresh(self, channel: discord.PartialMessageable, *, in_doubt: bool) -> None:
        """After a failure the tracker is edited even if it looks the same, to learn whether the way is clear."""
        for tracker in await posts.stale_trackers(self.context, channel.id):
            message, shown = render.tracker(self.ink, tracker.view), tracker.message
            digest = _digest(message)
            try:
                if in_doubt or digest != tracker.digest or shown is None:
                    shown = await self._show(channel, tracker, message, in_doubt=in_doubt)
            except discord.HTTPException as error:
                if wire.outcome(error) != "rejected":
                    raise
                log.error("Discord rejected the tracker of encounter %s: %s", tracker.view.encounter, error)
            await posts.mark_shown(self.context, tracker, shown, digest)

    async def _show(
        self, channel: discord.PartialMessageable, tracker: Tracker, message: Message, *, in_doubt: bool
    ) -> int | None:
        ended = tracker.view.phase == "ended"
        if tracker.message and await self._edit(channel.get_partial_message(tracker.message), message):
            if ended:
                await _if_allowed(channel.get_partial_message(tracker.message).unpin())
            return tracker.message
        earlier = await wire.own_messages(self.client, channel, tracker.started_at, tracker.message) if in_doubt else []
        found = next((each for each in earlier if _is_tracker(each, tracker.view.encounter)), None)
        if found:
            await self._edit(found, message)
        elif ended:
            return None
        else:
            nonce = f"t{tracker.view.encounter}.{tracker.version}.{tracker.started_at % 10_000}"
            found = await channel.send(**wire.arguments(message), nonce=nonce)
        await _if_allowed(found.unpin() if ended else found.pin())
        return found.id

    async def _edit(self, target: discord.PartialMessage, message: Message) -> bool:
        """False if the message has been deleted."""
        edit = partial(
            target.edit,
            content=message.content,
            embeds=message.embeds,
            view=message.buttons,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        try:
            await wire.waking(self.client, target.channel.id, edit)
        except discord.HTTPException as error:
            if error.code != wire.UNKNOWN_MESSAGE:
                raise
            return False
        return True
