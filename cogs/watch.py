"""What the gateway tells us of channels, servers and our own connection."""

import discord
from discord.ext import commands

from bot.delivery.dispatcher import Dispatcher

listener = commands.Cog.listener


class Watch(commands.Cog):
    def __init__(self, client: discord.Client, dispatcher: Dispatcher) -> None:
        self.client, self.dispatcher = client, dispatcher
        self._seen: dict[int, discord.Guild] = {}

    def _present(self, guild: discord.Guild) -> None:
        self._seen[guild.id] = guild
        self.dispatcher.timers.membership.note(guild.id, present=True)

    @listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.dispatcher.timers.shard_down(shard)

    @listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self.dispatcher.timers.shard_up(shard)

    @listener()
    async def on_shard_connect(self, shard: int) -> None:
        self.dispatcher.timers.shard_logging_in(shard)

    @listener()
    async def on_shard_ready(self, shard: int) -> None:
        """A login replaces the cached object of each server that it lists, even in an outage, and leaves the rest."""
        for guild in self.client.guilds:
            if guild.shard_id == shard and guild is not self._seen.get(guild.id):
                self._present(guild)
        self.dispatcher.timers.shard_ready(shard)
        self.dispatcher.access_changed(*self._seen)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")
    async def access_changed(self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self.dispatcher.access_changed(after.guild.id)

    @listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        self.dispatcher.access_changed(update.guild_id)

    @listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.dispatcher.access_changed(thread.guild.id)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.dispatcher.channel_deleted(channel.guild.id, channel.id)

    @listener()
    async def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        await self.dispatcher.channel_deleted(deletion.guild_id, deletion.thread_id)

    @listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._present(guild)
        self.dispatcher.timers.check()
        self.dispatcher.access_changed(guild.id)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._seen.pop(guild.id, None)
        self.dispatcher.timers.membership.note(guild.id, present=False)
        self.dispatcher.timers.check()
