"""The benchmark's floor: the least that a bot can do to keep an order safe and answer it.

It reads DISCORD_TOKEN and FLOOR_DATABASE, a file's path or a PostgreSQL URL. Run it only through the stand-in's
launcher.
"""

import os
import sqlite3

import asyncpg
import discord
from discord import app_commands
from discord.ext import commands

COLUMNS = "channel BIGINT, player BIGINT, action TEXT, target TEXT, who TEXT"
INSERT = "INSERT INTO orders (channel, player, action, target, who) VALUES ({})"


def on_sqlite(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("PRAGMA journal_mode=WAL")
    database.execute("PRAGMA synchronous=FULL")
    database.execute(f"CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, {COLUMNS})")

    async def store(*order):
        # On the event loop, since a thread would add a cost that the floor should not have.
        database.execute(INSERT.format("?, ?, ?, ?, ?"), order)

    return store


async def on_postgres(url):
    async def no_reset(connection):
        """The default would cost a second trip to the server."""

    pool = await asyncpg.create_pool(url, reset=no_reset)
    await pool.execute(f"CREATE TABLE IF NOT EXISTS orders (id BIGSERIAL PRIMARY KEY, {COLUMNS})")
    return lambda *order: pool.execute(INSERT.format("$1, $2, $3, $4, $5"), *order)


class Floor(commands.AutoShardedBot):
    async def setup_hook(self):
        place = os.environ["FLOOR_DATABASE"]
        self.store = await on_postgres(place.replace("+asyncpg", "", 1)) if "://" in place else on_sqlite(place)
        await self.tree.sync()


def create_floor():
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
        await bot.store(interaction.channel_id, interaction.user.id, action, target, who)
        await interaction.response.send_message(f"Order taken: {action}", ephemeral=True)

    bot.tree.add_command(group)
    return bot


if __name__ == "__main__":
    if "STANDIN_PORT" not in os.environ or not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("The floor runs only against the stand-in.")
    create_floor().run(os.environ["DISCORD_TOKEN"])
