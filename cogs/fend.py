"""`/fend` is a short way to give the order to fend."""

from discord import Interaction, app_commands

from bot.service.playing import orders
from bot.service.playing.orders import Request
from cogs.options import options
from cogs.responder import Answering


class FendCommand(Answering):
    @app_commands.command(description="Keep foes at bay with a long weapon, as this round's order")
    @options(targets="The foes, with commas, or their group", weapon="Default: the one in hand")
    async def fend(
        self, interaction: Interaction, targets: str, weapon: str | None = None, who: str | None = None, rounds: int = 1
    ) -> None:
        await self.answer(interaction, orders.declare, Request("fend", who, targets, weapon, rounds=rounds))
