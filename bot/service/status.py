"""Where a fight stands."""

from bot.service.context import Caller, Context
from bot.service.sitting import looking
from bot.views.replies import Status


async def status(context: Context, caller: Caller) -> Status:
    async with looking(context, caller) as sitting:
        return Status(sitting.view(), sitting.receipt(done=False))
