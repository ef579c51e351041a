"""A bot that answers in every way that the stand-in knows, for the stand-in's own tests."""

import asyncio
import io
import os

import discord
from discord import app_commands
from discord.ext import commands


class Probe(commands.AutoShardedBot):
    async def setup_hook(self):
        await self.tree.sync()
        print("commands:", len(await self.tree.fetch_commands()))


class Form(discord.ui.Modal, title="Form"):
    answer = discord.ui.Label(text="Answer", component=discord.ui.TextInput(custom_id="answer"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(self.answer.component.value)


class Buttons(discord.ui.View):
    @discord.ui.button(label="Update")
    async def update(self, interaction, button):
        await interaction.response.edit_message(content="updated")

    @discord.ui.button(label="Form")
    async def form(self, interaction, button):
        await interaction.response.send_modal(Form())


group = app_commands.Group(name="probe", description="Probe")


@group.command()
async def echo(interaction: discord.Interaction, text: str, number: int = 0, flag: bool = False, delay: float = 0.0):
    await asyncio.sleep(delay)
    await interaction.response.send_message(f"{text} {number!r} {flag!r} {os.getpid()}", view=Buttons())


@echo.autocomplete("text")
async def complete(interaction, typed):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@group.command()
async def slow(interaction: discord.Interaction, delay: float = 0.0, followup: bool = False):
    await interaction.response.defer(ephemeral=True)
    await asyncio.sleep(delay)
    embed, file = discord.Embed(title="Title", description="Body"), discord.File(io.BytesIO(b"\0\xff"), "log.bin")
    if followup:
        await interaction.followup.send(embed=embed, file=file)
    else:
        await interaction.edit_original_response(embed=embed, attachments=[file])


if __name__ == "__main__":
    if not discord.http.Route.BASE.startswith("http://127.0.0.1:"):
        raise SystemExit("The probe runs only against the stand-in.")
    bot = Probe(
        command_prefix=commands.when_mentioned,
        intents=discord.Intents(guilds=True),
        shard_count=int(os.environ.get("SHARD_COUNT", "1")),
        shard_ids=[int(os.environ.get("SHARD", "0"))],
    )
    bot.tree.add_command(group)
    bot.run(os.environ["DISCORD_TOKEN"])
