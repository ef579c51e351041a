"""`/bestiary` keeps a GM's saved monsters and prepared encounters."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.engine.commands.edit import SetField
from bot.engine.commands.sheet import Sheet
from bot.engine.state.stats import Tactic
from bot.odds.questions import Question
from bot.service.core import reading
from bot.service.core.context import Caller, Context
from bot.service.saved import bestiary, encounter_plans
from bot.views.replies import Receipt
from cogs import forms, stats_form
from cogs.gm import FIELD, download
from cogs.odds import ABOUT, ask
from cogs.options import MONSTER_STATS, options
from cogs.responder import AnsweringGroup


async def _import(context: Context, caller: Caller, name: str | None, file: discord.Attachment) -> Receipt:
    reading.require_small(file.size)
    if name is None:
        return await bestiary.import_list(context, caller, file.filename, await download(file))
    return await bestiary.import_roster(context, caller, name, file.filename, await download(file))


class Bestiary(AnsweringGroup, group_name="bestiary", group_description="Your own saved monsters and encounters"):
    @app_commands.command(description="Save or change a monster, or a group of a prepared encounter")
    @options(
        {"name": "prepared", "encounter": "prepared"},
        MONSTER_STATS,
        name="The monster's name",
        line="Its stat line from a book",
        encounter="Add it to this prepared encounter, or change it there",
    )
    async def save(
        self, interaction: Interaction, name: str, line: str | None = None, encounter: str | None = None, **stats: Any
    ) -> None:
        await self.answer(interaction, bestiary.save, Sheet(name=name, **stats), line, encounter)

    @app_commands.command(description="Save or change a monster in a form, which takes any stat by name")
    @options(
        {"name": "prepared", "encounter": "prepared"},
        name="The monster's name",
        encounter="Add it to this prepared encounter, or change it there",
    )
    async def edit(self, interaction: Interaction, name: str, encounter: str | None = None) -> None:
        await forms.show(interaction, stats_form.form("monster", name=name, encounter=encounter))

    @app_commands.command(name="import", description="Save a spreadsheet as a list of monsters, or an encounter")
    @options(
        file="A CSV or xlsx file, with a monster or group on each row",
        name="Save it as one prepared encounter of this name. Default: each row is a monster",
    )
    async def import_(self, interaction: Interaction, file: discord.Attachment, name: str | None = None) -> None:
        await self.answer(interaction, _import, name, file)

    @app_commands.command(description="Save your figures in this fight as a prepared encounter")
    @options(name="What to call the encounter")
    async def keep(self, interaction: Interaction, name: str) -> None:
        await self.answer(interaction, encounter_plans.keep, name)

    @app_commands.command(description="Set a prepared encounter's field and tactics")
    @options(
        {"name": "prepared", "group": "group"},
        name="One of your encounters",
        tactic="melee closes and strikes, shoot shoots until engaged, none waits for your orders",
        group="Give the tactic to this group alone",
        **FIELD,
    )
    async def plan(
        self,
        interaction: Interaction,
        name: str,
        distance: int | None = None,
        width: int | None = None,
        off: bool = False,
        tactic: Tactic | None = None,
        group: str | None = None,
    ) -> None:
        await self.answer(interaction, encounter_plans.plan, name, SetField(distance, width, off), tactic, group)

    @app_commands.command(name="list", description="List your monsters and encounters")
    async def listing(self, interaction: Interaction) -> None:
        await self.answer(interaction, bestiary.listing)

    @app_commands.command(description="See a monster's stats, or each group of an encounter")
    @options({"name": "monster"}, name="One of yours, or a standard monster")
    async def show(self, interaction: Interaction, name: str) -> None:
        await self.answer(interaction, bestiary.show, name)

    @app_commands.command(description="Delete a monster, an encounter, or one group of an encounter")
    @options({"name": "prepared", "group": "group"}, name="One of yours", group="Delete only this group of it")
    async def delete(self, interaction: Interaction, name: str, group: str | None = None) -> None:
        await self.answer(interaction, bestiary.delete, name, group)

    @app_commands.command(description="See how deadly an encounter is for this channel's party")
    @options({"name": "prepared", "who": "group", "target": None}, name="One of yours", **ABOUT)
    async def odds(
        self,
        interaction: Interaction,
        name: str,
        fights: int | None = None,
        who: str | None = None,
        count: int | None = None,
        target: int | None = None,
    ) -> None:
        await self.answer(interaction, ask, self.answer.markup, Question(fights, who, count, target), name)
