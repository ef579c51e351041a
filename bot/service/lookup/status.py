"""Anyone can ask where a fight stands."""

from dataclasses import replace

from bot.service.core.context import Caller, Context
from bot.service.core.next_step import status_offers
from bot.service.core.open_fight import looking
from bot.views.replies import Status


async def status(context: Context, caller: Caller) -> Status:
    async with looking(context, caller) as opened:
        receipt, more = opened.receipt(done=False), status_offers(opened.fight, opened.viewer, opened.draft())
        return Status(opened.view(), replace(receipt, offers=[*receipt.offers, *more]))
