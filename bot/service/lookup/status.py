"""Anyone can ask where a fight stands."""

from bot.service.core.context import Caller, Context
from bot.service.core.open_fight import looking
from bot.views.replies import Status


async def status(context: Context, caller: Caller) -> Status:
    async with looking(context, caller) as opened:
        return Status(opened.view(), opened.receipt(done=False))
