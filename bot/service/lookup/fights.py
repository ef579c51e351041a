"""A person can list their open fights in a server."""

from math import inf
from typing import NamedTuple

from bot.service.core.context import Caller, Context
from bot.service.core.pacing import Pace
from bot.storage import encounters
from bot.views.summary import Summary, view_summary
from bot.views.viewer import Viewer

MOST_FIGHTS = 100


class Found(NamedTuple):
    fights: list[Summary]
    cut_at: int | None  # How many were read, if older ones were not.


async def of_caller(context: Context, caller: Caller) -> Found:
    """Give those that wait for the caller first, and then by deadline. They may not be able to see every channel."""
    async with context.db.reading() as connection:
        numbers = await encounters.open_with(connection, caller.guild, caller.user, MOST_FIGHTS + 1)
    pace, fights = Pace(context), []
    for number in numbers[:MOST_FIGHTS]:
        await pace.pause()
        async with context.db.reading() as connection:
            found = await encounters.by_id(connection, number)
        if found is None or found.fight.phase == "ended":
            continue
        if summary := view_summary(found.channel, found.fight, found.table, Viewer.at(found.table, caller.user)):
            fights.append(summary)
    fights.sort(key=lambda each: (not each.awaited, each.due or inf))
    return Found(fights, MOST_FIGHTS if numbers[MOST_FIGHTS:] else None)
