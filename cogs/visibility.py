"""Whether a member can see a channel other than the one that their command came from."""

import asyncio

import discord

from bot.delivery import discord_api

PATIENCE = 10  # Seconds for one question to Discord.
# Discord bans a host for too many forbidden requests in ten minutes, so one is not repeated within that time.
FORBIDDEN_FOR = 600


class Visibility:
    def __init__(self) -> None:
        self._asking = asyncio.Lock()  # One request at a time leaves the rate limit to the tables' posts.
        self._forbidden: dict[int, int] = {}  # When each channel may be asked about again.

    async def sees(self, member: discord.Member, channel_id: int) -> bool | None:
        """Give None if Discord will not say."""
        channel = member.guild.get_channel_or_thread(channel_id)
        if channel and (known := _by_permissions(member, channel)) is not None:
            return known
        async with self._asking:
            now = discord_api.now()
            self._forbidden = {key: until for key, until in self._forbidden.items() if until > now}
            if channel_id in self._forbidden:
                return None
            try:
                async with asyncio.timeout(PATIENCE):
                    # An archived thread is in no cache.
                    return await _by_asking(member, channel or await member.guild.fetch_channel(channel_id))
            except discord.NotFound:
                return False
            except discord.Forbidden:
                self._forbidden[channel_id] = now + FORBIDDEN_FOR
                return None
            except discord_api.FAILURES:
                return None


def _by_permissions(member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread) -> bool | None:
    """Give None for a private thread that the member sees only if they are in it."""
    if not isinstance(channel, discord.Thread):
        return channel.permissions_for(member).view_channel
    held = channel.parent.permissions_for(member) if channel.parent else discord.Permissions.none()
    return None if held.view_channel and channel.is_private() and not held.manage_threads else held.view_channel


async def _by_asking(member: discord.Member, channel: discord.abc.GuildChannel | discord.Thread) -> bool:
    known = _by_permissions(member, channel)
    if known is None and isinstance(channel, discord.Thread):
        await channel.fetch_member(member.id)  # It raises NotFound for one who is not in the thread.
        return True
    return bool(known)
