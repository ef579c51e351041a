"""The gateway says which servers the bot is in, and the database is brought into line with that."""

from dataclasses import replace

from bot.delivery import discord_api
from bot.service.core.context import Context
from bot.service.upkeep import servers


class Membership:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._present: set[int] = set()
        self._changed: set[int] = set()
        self._check_all = False

    @property
    def stored(self) -> bool:
        return not (self._changed or self._check_all)

    def note(self, guild: int, *, present: bool) -> None:
        (self._present.add if present else self._present.discard)(guild)
        self._changed.add(guild)

    def logging_in(self, shard: int) -> None:
        """A login names the shard's servers anew. No event tells of those that removed the bot while it was away."""
        shards = replace(self.context.db.shards, ids=(shard,))
        self._present = {guild for guild in self._present if not shards.serves(guild)}
        self._check_all = True

    async def store(self) -> None:
        """Store what has changed. Call this only while no shard is logging in."""
        changed, check_all, present = self._changed, self._check_all, self._present.copy()
        self._changed, self._check_all = set(), False
        try:
            if check_all:
                changed |= await servers.stored_guilds(self.context)
            # Read again, since a server may have been joined and stored in the meantime.
            gone = changed - present - self._present
            await servers.guilds_changed(self.context, discord_api.now(), present=changed & present, gone=gone)
        except Exception:
            self._changed, self._check_all = self._changed | changed, True
            raise
