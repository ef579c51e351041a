"""The one way from an interaction to the service and back: in time, privately, and with every error answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord.ext import commands

from bot.delivery import discord_api
from bot.delivery.dispatcher import Dispatcher
from bot.render import panels, replies
from bot.render.ink import Ink
from bot.render.pages import Message
from bot.service.context import Caller, Context, Repeat, Unavailable
from bot.text import Refusal
from bot.views.replies import Panel, Receipt, Status
from cogs.flood import FloodGate

log = logging.getLogger(__name__)

Answer = Receipt | Status | Panel | list[Message]
Work = Callable[..., Awaitable[Answer]]

# Discord allows 3 seconds from the command to the first answer, and a busy process needs room to get one out.
DEFER_AFTER = 1.5
# Behind this many commands, one is deferred at once. Thousands of deferrals that all fell due together would be late.
CROWD = 200

UNEXPECTED = "Something went wrong on my side, and it is logged. See ⟦init status⟧, and try again."
_UNAVAILABLE = (
    "I could not reach my database or save to it, so nothing has changed. Its disk may be full. "
    "Tell whoever hosts me, then try again."
)


def caller_of(interaction: discord.Interaction) -> Caller:
    channel = interaction.channel
    return Caller(
        user=interaction.user.id,
        guild=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        now=discord_api.now(),
        interaction=interaction.id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        manager=interaction.permissions.manage_guild or interaction.permissions.administrator,
    )


class _Deferral:
    """Tells Discord to wait, if the work is not done in time."""

    def __init__(self, interaction: discord.Interaction, *, update: bool, at_once: bool) -> None:
        self.interaction, self.update = interaction, update
        self.task: asyncio.Task[Any] | None = None
        age = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        wait = 0 if at_once else DEFER_AFTER - min(max(age, 0), 1.45)
        self._alarm = asyncio.get_running_loop().call_later(wait, self._defer)

    def _defer(self) -> None:
        self.task = asyncio.create_task(self.interaction.response.defer(ephemeral=True, thinking=not self.update))

    async def finish(self) -> bool:
        """Whether the answer was deferred."""
        self._alarm.cancel()
        if self.task:
            await self.task
        return self.task is not None


class Responder:
    def __init__(self, context: Context, dispatcher: Dispatcher, ink: Ink, flood: FloodGate) -> None:
        self.context, self.dispatcher, self.ink, self.flood = context, dispatcher, ink, flood
        self.closing = False
        self._in_hand: set[asyncio.Future[None]] = set()

    async def __call__(self, interaction: discord.Interaction, work: Work, *args: Any, **options: Any) -> None:
        """Run `work(context, caller, ...)` and answer with what it gives."""
        # A button on one of our private messages changes that message, rather than adding another.
        update = options.pop("in_place", False) and bool(interaction.message and interaction.message.flags.ephemeral)
        deferral = _Deferral(interaction, update=update, at_once=len(self._in_hand) >= CROWD)
        answered = asyncio.Future[None]()
        self._in_hand.add(answered)
        try:
            messages, refused = await self._outcome(interaction, work, args, options)
            await self._send(interaction, messages, await deferral.finish(), update=update, replace=not refused)
        except discord_api.FAILURES as error:
            log.warning("Interaction %s could not be answered: %r", interaction.id, error)
        finally:
            self.dispatcher.catch_up()
            self._in_hand.remove(answered)
            answered.set_result(None)

    async def _outcome(
        self, interaction: discord.Interaction, work: Work, args: tuple[Any, ...], options: dict[str, Any]
    ) -> tuple[list[Message], bool]:
        try:
            caller = caller_of(interaction)
            self._admit(caller)
            await self.dispatcher.probe(caller.channel)
            async with self.flood.turn(caller.user):
                return self._rendered(await work(self.context, caller, *args, **options)), False
        except Repeat:
            return self._rendered(Receipt(["That was done already."], "⟦init status⟧")), False
        except Refusal as refusal:
            cause = str(refusal)
        except Unavailable as error:
            log.error("The database is unavailable: %s", error)
            cause = _UNAVAILABLE
        except Exception:
            log.exception("Interaction %s failed", interaction.id)
            cause = UNEXPECTED
        return [replies.refusal(self.ink, cause)], True

    def _admit(self, caller: Caller) -> None:
        if not caller.guild:
            raise Refusal("Fights are run in a server's channels. Use the command there.")
        if self.closing:
            raise Refusal("I am restarting, and nothing has changed. Try again in a minute.")
        if not self.flood.admits(caller.user, caller.now):
            raise Refusal(f"That is over {self.flood.per_minute} commands in a minute. Wait a minute, then try again.")

    def _rendered(self, answer: Answer) -> list[Message]:
        match answer:
            case Receipt():
                return replies.receipt(self.ink, answer)
            case Status():
                return replies.status(self.ink, answer)
            case Panel():
                return [panels.panel_message(self.ink, answer)]
        return answer

    async def _send(
        self, interaction: discord.Interaction, messages: list[Message], deferred: bool, *, update: bool, replace: bool
    ) -> None:
        first, *rest = messages
        if deferred and first.public:
            # The placeholder is private for good, so a public answer has to follow it.
            first, rest = Message("Done."), messages
        if update and not replace and deferred:
            rest = messages
        elif deferred or (update and replace):
            edit = interaction.edit_original_response if deferred else interaction.response.edit_message
            await edit(**discord_api.edit_arguments(first), attachments=discord_api.files_of(first))
        else:
            await interaction.response.send_message(**discord_api.arguments(first), ephemeral=not first.public)
        for message in rest:
            await interaction.followup.send(**discord_api.arguments(message), ephemeral=not message.public)

    async def close(self, seconds: float) -> None:
        self.closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=seconds)


class Answering(commands.Cog):
    """A cog whose commands answer through the responder."""

    def __init__(self, answer: Responder) -> None:
        self.answer = answer


class AnsweringGroup(Answering, commands.GroupCog):
    """The same, with its commands under one name."""
