"""Sending a channel the posts that it is owed, in order, and each once."""

import asyncio
import logging

import discord

from bot.delivery import wire
from bot.delivery.logs import closing_files
from bot.render import posts as render
from bot.render.ink import Ink
from bot.render.pages import File, Message
from bot.render.timeline import draw_timeline
from bot.service import posts
from bot.service.context import Context
from bot.service.posts import Post

log = logging.getLogger(__name__)

DRAWING_SECONDS = 5


def _fingerprint(message: Message | discord.Message) -> list[str]:
    texts = [message.content, *(text for embed in message.embeds for text in (embed.title, embed.description))]
    return ["".join((text or "").split()) for text in texts]


async def _illustrate(message: Message, post: Post) -> None:
    schedule = render.schedule_of(post.bulletin)
    if schedule is None or message.picture_in is None:
        return
    try:
        picture = await asyncio.wait_for(asyncio.to_thread(draw_timeline, schedule), DRAWING_SECONDS)
    except Exception:
        log.exception("The timeline of post %s could not be drawn", post.id)
        return
    if picture:
        message.files.append(File("timeline.png", picture.png, picture.alt))
        message.embeds[message.picture_in].set_image(url="attachment://timeline.png")


class Outbox:
    def __init__(self, client: discord.Client, context: Context, ink: Ink) -> None:
        self.client, self.context, self.ink = client, context, ink

    async def drain(self, channel: discord.PartialMessageable, *, in_doubt: bool) -> None:
        """`in_doubt` says that the first message may have gone out already, before a crash or a lost answer."""
        while post := await posts.first_owed(self.context, channel.id):
            await self._deliver(channel, post, in_doubt=in_doubt)
            in_doubt = False

    def _render(self, post: Post) -> list[Message]:
        try:
            return render.post(self.ink, post.bulletin)
        except Exception:
            log.exception("Post %s could not be rendered", post.id)
            return render.stand_in(self.ink, post.bulletin)

    async def _deliver(self, channel: discord.PartialMessageable, post: Post, *, in_doubt: bool) -> None:
        messages = self._render(post)
        for part in range(min(post.parts_sent, len(messages) - 1), len(messages)):
            message, last = messages[part], part == len(messages) - 1
            sent = await self._find(channel, post, message) if in_doubt else None
            in_doubt = False
            if sent is None:
                await _illustrate(message, post)
                if last and post.bulletin.seed:
                    message.files += [file async for file in closing_files(self.context, post.bulletin.view.encounter)]
                sent = await self._send(channel, post, message, part, last=last)
            await posts.mark_sent(self.context, post, None if last else part + 1, sent)

    async def _find(self, channel: discord.PartialMessageable, post: Post, message: Message) -> int | None:
        """Discord remembers a nonce only for minutes, and its history does not show one."""
        wanted = [_fingerprint(message), _fingerprint(render.stand_in(self.ink, post.bulletin)[0])]
        sent = await wire.own_messages(self.client, channel, post.at, post.last_message)
        return next((each.id for each in sent if _fingerprint(each) in wanted), None)

    async def _send(
        self, channel: discord.PartialMessageable, post: Post, message: Message, part: int, *, last: bool
    ) -> int | None:
        """The id of the message, or None if Discord will never take it or it has since been deleted."""
        stand_in = render.stand_in(self.ink, post.bulletin)[0]
        if not last:
            stand_in = Message(embeds=stand_in.embeds)
        for attempt, mark in ((message, ""), (stand_in, "s")):
            nonce = f"{post.id}.{part}{mark}.{post.at % 10_000}"
            try:
                return await self._send_awake(channel, attempt, nonce)
            except discord.HTTPException as error:
                if error.code == wire.UNKNOWN_MESSAGE:
                    return None
                if wire.outcome(error) != "rejected":
                    raise
                log.error("Discord rejected post %s: %s", post.id, error)
        return None

    async def _send_awake(self, channel: discord.PartialMessageable, message: Message, nonce: str) -> int:
        # The arguments are made for each try, since a file can be read only once.
        sent = await wire.waking(self.client, channel.id, lambda: channel.send(**wire.arguments(message), nonce=nonce))
        return sent.id
