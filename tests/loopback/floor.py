"""The benchmark's floor: the least that a bot can do to keep an order safe and answer it.

It reads DISCORD_TOKEN and FLOOR_DATABASE. Run it only through the stand-in's launcher.
"""

import os
import sqlite3

import discord
from discord import app_commands
from discord.ext import commands


def open_database(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA journal_mode=WAL")
    database.execute("PRAGMA synchronous=FULL")
    database.execute(
        "CREATE TABLE IF NOT EXISTS orders"
        " (id INTEGER PRIMARY KEY, channel INTEGER, user INTEGER, action TEXT, target TEXT, who TEXT)"
    )
    return database


class Floor(commands.AutoShardedBot):
    async def setup_hook(self):
        await self.tree.sync()


def create_floor(database):
    bot = Floor(
        command_prefix=commands.when_mentioned,
        intents=discord.Intents(guilds=True),
        max_messages=None,
        member_cache_flags=discord.MemberCacheFlags.none(),
        chunk_guilds_at_startup=False,
    )
    group = app_commands.Group(name="init", description="Combat")

    @group.command(description="Give an order")
    async def declare(interaction: discord.Interaction, action: str, target: str | None = None, who: str | None = None):
        # On the event loop, since a thread would add a cost that the floor should not have.
        database.execute(
            "INSERT INTO orders (channel, user, action, target, who) VALUES (?, ?, ?, ?, ?)",
            (interaction.channel_id, interaction.user.id, action, target, who),
        )
        await interaction.response.send_message(f"Order taken: {action}", ephemeral=True)

    bot.tree.add_command(group)
    return bot


if __name__ == "__main__":
    if "STANDIN_PORT" not in os.environ or not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("The floor runs only against the stand-in.")
    create_floor(open_database(os.environ["FLOOR_DATABASE"])).run(os.environ["DISCORD_TOKEN"])
