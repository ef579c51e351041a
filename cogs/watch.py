"""What the gateway tells us of channels, servers and our own connection."""

import discord
from discord.ext import commands

from bot.delivery import wire
from bot.delivery.courier import Courier
from bot.service import servers

listener = commands.Cog.listener


class Watch(commands.Cog):
    def __init__(self, client: discord.Client, courier: Courier) -> None:
        self.client, self.courier, self.context = client, courier, courier.context

    @listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.courier.timers.shard_down(shard)

    @listener("on_shard_connect")
    @listener("on_shard_resumed")
    async def shard_up(self, shard: int) -> None:
        self.courier.timers.shard_up(shard)

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")
    async def access_changed(self, _: object, after: discord.abc.GuildChannel | discord.Role | discord.Member) -> None:
        self.courier.access_changed(after.guild.id)

    @listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        self.courier.access_changed(update.guild_id)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.courier.channel_deleted(channel.id)

    @listener()
    async def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        await self.courier.channel_deleted(deletion.thread_id)

    async def _guilds_changed(self, present: set[int], gone: set[int]) -> None:
        await servers.guilds_changed(self.context, wire.now(), present=present, gone=gone)
        self.courier.timers.check()

    @listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._guilds_changed({guild.id}, set())
        self.courier.access_changed(guild.id)

    @listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._guilds_changed(set(), {guild.id})

    @listener()
    async def on_ready(self) -> None:
        """Catch up on servers that were left or joined while the bot was down. Those in an outage count as present."""
        stored = await servers.stored_guilds(self.context)
        present = {guild.id for guild in self.client.guilds}
        await self._guilds_changed(present, stored - present)
