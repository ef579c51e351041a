"""A channel is sent the posts that it is owed, in order, and each once."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import discord

from bot.delivery import discord_api
from bot.render import posts as render
from bot.render.markup import Markup
from bot.render.pages import File, Message
from bot.service.core.context import Context
from bot.service.upkeep import posts
from bot.service.upkeep.posts import Post

log = logging.getLogger(__name__)

DRAWING_SECONDS = 1  # After this, a round is posted without its timeline.
# A thread of its own, so that a timeline waits for no other work. More would only take turns with the event loop.
_drawing = ThreadPoolExecutor(1, "timeline")


def _fingerprint(message: Message | discord.Message) -> list[str]:
    content = message.full_content() if isinstance(message, Message) else message.content
    texts = [content, *(text for embed in message.embeds for text in (embed.title, embed.description))]
    return ["".join((text or "").split()) for text in texts]


async def _illustrated(message: Message, post: Post) -> Message | None:
    """Make a copy of the message with the round's timeline, if it has one."""
    schedule, draw = render.schedule_of(post.bulletin), post.bulletin.view.rules.draw
    if schedule is None or draw is None or message.picture_in is None:
        return None
    try:
        async with asyncio.timeout(DRAWING_SECONDS):
            picture = await asyncio.get_running_loop().run_in_executor(_drawing, draw, schedule)
    except TimeoutError:
        log.warning("Post %s goes without its timeline, which was not drawn in time", post.id)
        return None
    except Exception:
        log.exception("The timeline of post %s could not be drawn", post.id)
        return None
    if picture is None:
        return None
    embeds = [embed.copy() for embed in message.embeds]
    embeds[message.picture_in].set_image(url="attachment://timeline.png")
    return replace(message, embeds=embeds, files=[File("timeline.png", picture.png, picture.alt)])


class Outbox:
    def __init__(self, client: discord.Client, context: Context, markup: Markup) -> None:
        self.client, self.context, self.markup = client, context, markup

    def _render(self, post: Post) -> list[Message]:
        try:
            return render.post(self.markup, post.bulletin)
        except Exception:
            log.exception("Post %s could not be rendered", post.id)
            return render.stand_in(self.markup, post.bulletin)

    async def deliver(self, channel: discord.PartialMessageable, post: Post, *, in_doubt: bool) -> None:
        """`in_doubt` says that its next message may have gone out already, before a crash or a lost answer."""
        messages = self._render(post)
        for part in range(min(post.parts_sent, len(messages) - 1), len(messages)):
            message, last = messages[part], part == len(messages) - 1
            sent = await self._find(channel, post, message, last=last) if in_doubt else None
            in_doubt = False
            if sent is None:
                sent = await self._send(channel, post, message, part, last=last)
            await posts.mark_sent(self.context, post, None if last else part + 1, sent)

    def _stand_in(self, post: Post, *, last: bool) -> Message:
        first, *_ = render.stand_in(self.markup, post.bulletin)
        return first if last else Message(embeds=first.embeds)

    async def _find(
        self, channel: discord.PartialMessageable, post: Post, message: Message, *, last: bool
    ) -> int | None:
        """Discord remembers a nonce only for minutes, and its history does not show one."""
        wanted = [_fingerprint(message), _fingerprint(self._stand_in(post, last=last))]
        without_embeds = _fingerprint(message)[:1]
        for each in await discord_api.own_messages(self.client, channel, post.at, post.last_message):
            if _fingerprint(each) in wanted:
                return each.id
            if _fingerprint(each) == without_embeds:
                return await self._restore_embeds(channel, each.id, message)
        return None

    async def _restore_embeds(self, channel: discord.PartialMessageable, sent: int, message: Message) -> int | None:
        """Complete a message that went out without Embed Links. A new one would ping everyone again."""
        try:
            return sent if await discord_api.edit(self.client, channel, sent, message) else None
        except discord.HTTPException as error:
            if discord_api.outcome(error) != "rejected":
                raise
            return None

    async def _send(
        self, channel: discord.PartialMessageable, post: Post, message: Message, part: int, *, last: bool
    ) -> int | None:
        """Send the message and give its id, or None if Discord will never take it or it has since been deleted."""
        attempts = [(await _illustrated(message, post), ""), (message, ""), (self._stand_in(post, last=last), "s")]
        for attempt, mark in attempts:
            if attempt:
                sent = await discord_api.offer(
                    self.client, channel, attempt, f"{post.id}.{part}{mark}.{post.at % 10_000}"
                )
                if sent != "refused":
                    return sent
        return None
