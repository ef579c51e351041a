"""`/fights` lists a person's open fights."""

import discord
from discord import Interaction, app_commands

from bot.render.fights import listing
from bot.render.pages import Message
from bot.service.core.context import Caller, Context
from bot.service.lookup import fights
from cogs.responder import Answering, Responder
from cogs.visibility import Visibility


class Fights(Answering):
    def __init__(self, answer: Responder) -> None:
        super().__init__(answer)
        self._visibility = Visibility()

    async def _listing(self, context: Context, caller: Caller, member: discord.Member) -> list[Message]:
        found = await fights.of_caller(context, caller)
        sees = [
            each.channel == caller.channel or await self._visibility.sees(member, each.channel) for each in found.fights
        ]
        seen = [each for each, visible in zip(found.fights, sees, strict=True) if visible]
        return listing(self.answer.markup, seen, cut_at=found.cut_at, unsure=None in sees)

    @app_commands.command(description="List your open fights in this server, with those that wait for you first")
    async def fights(self, interaction: Interaction) -> None:
        await self.answer(interaction, self._listing, interaction.user)
