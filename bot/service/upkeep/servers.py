"""When the bot leaves a server, its fights halt, and what is stored of it is later deleted."""

from bot.service.core.context import Context
from bot.service.upkeep import posts
from bot.storage import erasure, outbox, timers
from bot.table_state import DAY

KEEP_AFTER_LEAVING = 30 * DAY


async def _set_removed(context: Context, guild: int, now: int, *, removed: bool) -> None:
    """Any other trouble stays, for delivery to lift."""
    async with context.db.reading() as connection:
        channels = await outbox.channels_in_play(connection, guild)
    for channel in channels:
        if removed:
            await posts.set_trouble(context, channel, "removed", now, only_from=[None])
        else:
            await posts.set_trouble(context, channel, None, now, only_from=["removed"])


async def guilds_changed(context: Context, now: int, *, present: set[int], gone: set[int]) -> None:
    """Halt the fights of servers that the bot has left and start the count to deletion; undo both where it is back."""
    async with context.db.reading() as connection:
        counting = await timers.subjects(connection, "purge")
    # A server has its timer for as long as any fight of its is halted, so a crash here is made good at the next start.
    for guild in gone:
        if guild not in counting:
            async with context.db.writing() as connection:
                await timers.put(connection, "purge", guild, guild, now + KEEP_AFTER_LEAVING)
        await _set_removed(context, guild, now, removed=True)
    for guild in counting & present:
        await _set_removed(context, guild, now, removed=False)
        async with context.db.writing() as connection:
            await timers.put(connection, "purge", guild, guild, None)


async def stored_guilds(context: Context) -> set[int]:
    async with context.db.reading() as connection:
        return await erasure.guilds(connection, context.db.shards)


async def purge(context: Context, guild: int) -> None:
    async with context.db.writing() as connection:
        await erasure.delete_guild(connection, guild)
