"""The bot's leaving a server, and the deletion of what is stored of it."""

from collections.abc import Collection

from bot.rules.table import DAY
from bot.service.context import Context
from bot.storage import erasure, timers

KEEP_AFTER_LEAVING = 30 * DAY


async def guilds_changed(
    context: Context, now: int, *, present: Collection[int] = (), gone: Collection[int] = ()
) -> None:
    """Start the count to deletion for servers that the bot has left, and stop it for those that it is in."""
    async with context.db.writing() as connection:
        counting = await timers.subjects(connection, "purge")
        for guild in counting.intersection(present):
            await timers.put(connection, "purge", guild, guild, None)
        for guild in set(gone) - counting:
            await timers.put(connection, "purge", guild, guild, now + KEEP_AFTER_LEAVING)


async def stored_guilds(context: Context) -> set[int]:
    async with context.db.reading() as connection:
        return await erasure.guilds(connection, context.db.shards)


async def purge(context: Context, guild: int) -> None:
    async with context.db.writing() as connection:
        await erasure.delete_guild(connection, guild)
